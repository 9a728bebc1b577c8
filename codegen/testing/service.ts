import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { connect } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { TargetName } from '../index.ts';
import { attempt, projectOf, writeProject } from './projects.ts';

const SCRIPT = `degree: 1024
coeff_modulus: [50, 50, 50]
plain_modulus: 20 bits
security: none
x = encrypt([1, 2, 3], range: [0, 20])
y = sum(x * x)
output y
`;

/** What a server must do over HTTP, on loopback. Most of its clients are those of the JavaScript library. */
export function describeService(target: TargetName, command: string, main: string) {
  describe(`a ${target} service`, () => {
    let [folder, url, clients] = ['', '', []];
    let service: ChildProcess;

    async function start(port: string, ...limits: string[]) {
      service = spawn(command, [main, 'serve', '--port', port, ...limits], { cwd: join(folder, 'server') });
      url = /http\S+/.exec(String(await once(service.stdout!, 'data')))![0];
    }
    async function restart(...limits: string[]) {
      service.kill();
      await once(service, 'exit');
      await start(new URL(url).port, ...limits);
    }
    const health = async () => (await fetch(`${url}/health`)).json();
    const digestOf = (bytes) => createHash('sha256').update(bytes).digest('hex');
    async function post(keys, request, id = digestOf(keys), withKeys = false) {
      const body = Buffer.concat(withKeys ? [keys, request] : [request]);
      const response = await fetch(`${url}/run/${id}?keys=${withKeys ? keys.length : 0}`, {
        method: 'POST',
        body,
      });
      return [response.status, response.ok ? 'reply' : await response.text()];
    }

    beforeAll(async () => {
      folder = writeProject(projectOf(SCRIPT, { target, split: true }));
      const library = join(
        writeProject(projectOf(SCRIPT, { target: 'js', split: true })),
        'client/client.js',
      );
      const { Client } = createRequire(library)(library);
      clients = await Promise.all(Array.from({ length: 8 }, () => Client.create()));
      await start('0', '--max-keys', '3');
    });
    afterAll(() => void service.kill());

    test('answers eight clients at once, though it keeps the keys of three', async () => {
      const asked = clients.flatMap((client, n) => [0, 1].map((m) => client.ask(url, { x: [n, m, 1] })));
      const wanted = clients.flatMap((_, n) => [0, 1].map((m) => BigInt(n * n + m + 1)));
      expect((await Promise.all(asked)).map(({ y }) => [y].flat()[0])).toEqual(wanted);

      const known = [];
      for (const client of clients)
        known.push((await post(client.evaluationKeys(), client.encrypt({ x: [1, 1, 1] })))[0]);
      expect(known.toSorted((a, b) => a - b)).toEqual([200, 200, 200, 428, 428, 428, 428, 428]);
    });

    test('refuses a bad request with its reason, and serves the next good one', async () => {
      const [keys, request] = [clients[0].evaluationKeys(), clients[0].encrypt({ x: [1, 2, 3] })];
      const start = request.indexOf(10) + 1;
      const changed = (at, ...bytes) =>
        Buffer.concat([request.subarray(0, at), Buffer.from(bytes), request.subarray(at + bytes.length)]);
      const refused = (text, status = 400) => [status, expect.stringContaining(text)];
      expect(await post(keys, request, undefined, true)).toEqual([200, 'reply']);

      expect(await post(keys, Buffer.from('hello'))).toEqual(refused('another program'));
      expect(await post(keys, request.subarray(0, -1))).toEqual(refused('input-x.seal'));
      expect(await post(keys, Buffer.concat([request, Buffer.alloc(1)]))).toEqual(refused('goes on'));
      expect(await post(keys, changed(start + 49, 16))).toEqual(refused('dimensions'));
      expect(await post(keys, request, 'abc', true)).toEqual(refused('digest'));
      expect(await post(keys, clients[1].encrypt({ x: [1, 2, 3] }))).toEqual(refused('other keys'));
      // Only SEAL finds a coefficient that is too large. More of these than node-seal would live through.
      const tooLarge = changed(start + 113, ...Buffer.alloc(8, 255));
      for (let count = 0; count < (target === 'js' ? 60 : 1); count += 1)
        expect(await post(keys, tooLarge, undefined, true)).toEqual(refused('SEAL cannot load'));
      expect(await clients[0].ask(url, { x: [1, 2, 3] })).toHaveProperty('y');
    });

    test('lives through a restart and cut uploads, and bounds its queue', async () => {
      await restart('--max-queue', '1');
      const upload = async (length: number) => {
        const socket = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
        socket.write(`POST /run/abc HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${length}\r\n\r\nring`);
        await once(socket, 'connect');
        return socket;
      };
      const stalled = await upload(1000);
      await expect.poll(health, { timeout: 20_000 }).toMatchObject({ status: 'ok', queued: 1 });
      expect(await post(Buffer.alloc(0), Buffer.from('hello'))).toEqual([503, 'the queue is full']);
      stalled.destroy();
      await expect.poll(health, { timeout: 20_000 }).toMatchObject({ queued: 0 });

      const huge = await upload(1e9);
      if (target !== 'js') huge.write(Buffer.alloc(2e6));
      expect(String(await once(huge, 'data'))).toContain('413');
      huge.destroy();

      expect(attempt(command, [main, 'ask', new URL(url).host], join(folder, 'client')).stderr).toContain(
        'must start with http://',
      );
      writeFileSync(join(folder, 'mine.json'), '{"x": [2, 0, 20]}');
      const asked = await promisify(execFile)(command, [main, 'ask', url, '../mine.json'], {
        cwd: join(folder, 'client'),
      });
      expect(asked).toEqual({ stdout: 'y = [404]\n', stderr: expect.stringContaining('secret key') });
    });
  });
}
