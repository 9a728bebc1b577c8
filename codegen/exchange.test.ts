import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { compile } from '../compiler/compile.ts';
import { trafficOf } from '../engine/batch.ts';
import { createEngine } from '../engine/engine.ts';
import { ciphertextBytes, keyBytes, topLevel } from '../formats/parameters/facts.ts';
import type { KeyKind } from '../formats/parameters/model.ts';
import { readValue } from '../formats/seal/read.ts';
import { generate } from './index.ts';
import { engineAnswers } from './testing/answers.ts';
import { librariesOf } from './testing/libraries.ts';
import {
  nodeRunner,
  projectOf,
  removeFolders,
  runSplit,
  succeeded,
  temporaryFolder,
  textOf,
  writeProject,
} from './testing/projects.ts';
import { withLoads } from './testing/samples.ts';

afterAll(removeFolders);

const SETTINGS = 'degree: 4096\ncoeff_modulus: [36, 36, 37]\nplain_modulus: 20 bits\n';

test('a request is seeded, and a reply is at its lowest level', () => {
  const settings = 'degree: 4096\ncoeff_modulus: [50, 29, 30]\nplain_modulus: 65537\n';
  const script = `${settings}x = encrypt([1, 2], range: [0, 9])\ny = rotate_rows(x, 1)\noutput y`;
  const project = projectOf(script, { target: 'js', split: true });
  const [folder, exchange] = [writeProject(project), temporaryFolder()];
  expect(runSplit(nodeRunner(`${folder}/client`), nodeRunner(`${folder}/server`), exchange)).toBe(
    'y = [2, 0]\n',
  );

  const { parameters } = compile(script, new Map()).program!;
  const read = (name: string) => new Uint8Array(readFileSync(join(exchange, name)));
  expect(read('input-x.seal').length / ciphertextBytes(parameters)).toBeCloseTo(0.5, 1);
  expect(read('galois_keys.seal').length / keyBytes(parameters, 'galois')).toBeLessThan(0.55);
  expect([topLevel(parameters), readValue('y', read('output-y.seal'), parameters).level]).toEqual([1, 0]);
});

test.each([
  `${SETTINGS}x = encrypt([1, 2], range: [0, 9])\noutput y = sum(x * x)`,
  `${SETTINGS}x = encrypt([1, 2], range: [0, 9])\noutput y = add(x, encrypt_zero())`,
  'degree: 1024\nsecurity: none\nx = encrypt(linspace(0, 1, 1100))\noutput y = x[:9]^2, z = mean(x)',
])('an export and a run state the bytes that are really sent: %#', async (script) => {
  for (const split of [false, true]) {
    const project = projectOf(script, { target: 'js', split });
    using libraries = await librariesOf(project);
    const { client, server, session } = libraries;
    const request = client.encrypt(JSON.parse(textOf(project, `${split ? 'client/' : ''}inputs.json`)));
    const sent = {
      keys: client.evaluationKeys().length,
      request: request.length,
      reply: server.run(session, request).length,
    };
    expect(project.sizes).toEqual(sent);
    if (!split) continue;
    const ticket = request.indexOf(10) + 1;
    const { keys, ...others } = trafficOf(compile(script, new Map()).program!);
    expect(others).toEqual({ request: sent.request - ticket, reply: sent.reply - ticket });
    expect(keys).toBe(sent.keys - client.evaluationKeys().indexOf(10) - 1);
  }
});

describe('uploaded keys', async () => {
  const start = `${SETTINGS}x = encrypt([1, -2, 3], range: [-9, 9])\np = encode([5, -6, 7])\n`;
  const { script, files } = await withLoads(start);
  const pathsOf = (text: string, options = {}) =>
    projectOf(text, { target: 'js', ...options }, files)
      .files.filter(({ content }) => typeof content !== 'string')
      .map(({ path, secret }) => (secret ? `${path} (secret)` : path));

  test('a secret key travels only when asked, and only with the client', () => {
    expect(pathsOf(script)).toEqual(['files/p.seal', 'files/it-s-x.seal']);
    expect(pathsOf(script, { split: true, includeSecretKey: true })).toEqual([
      'server/files/p.seal',
      'client/keys/secret_key.seal (secret)',
      'client/files/it-s-x.seal',
    ]);
  });

  test('a secret key does not travel under the name of another file', () => {
    const misused = `${start}a = load("my key.bin")\nb = encrypt(column("my key.bin", "c"))`;
    const project = generate(compile(misused, files).program!, files, { target: 'js' });
    expect(project.files.filter(({ content }) => typeof content !== 'string')).toEqual([]);
  });

  test('a program that lacks its secret key says so, and runs once it is there', () => {
    const project = projectOf(script, { target: 'js' }, files);
    expect(project.warnings[0]).toContain('cannot be decrypted without it');
    const folder = writeProject(project);
    expect(nodeRunner(folder)()).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('secret_key.seal is missing'),
    });
    mkdirSync(join(folder, 'keys'));
    writeFileSync(join(folder, 'keys/secret_key.seal'), files.get('my key.bin')!);
    expect(succeeded(nodeRunner(folder)())).toBe('loaded = [6, -8, 10]\n');
  });

  test('without the secret key and without loads, the program makes new keys', () => {
    const project = projectOf(`secret_key: "my key.bin"\n${start}output x`, { target: 'js' }, files);
    expect(succeeded(nodeRunner(writeProject(project))())).toBe('x = [1, -2, 3]\n');
  });

  test('uploaded Galois keys serve rotations that they hold only in parts', async () => {
    const engine = createEngine();
    await engine.run({
      text: `${start}a = rotate_rows(rotate_rows(x, 4), -1)`,
      files,
      keys: null,
      checks: false,
    });
    const saved = (key: KeyKind) =>
      engine.save({ kind: 'key', key }, { compression: 'zstd', consumer: 'node-seal', seeded: false });
    const keys = { secret: await saved('secret'), galois: await saved('galois') };
    engine.dispose();

    const text = `${start}y = apply_galois(rotate_rows(x, -1), 27)\noutput y`;
    const project = projectOf(text, { target: 'js', keys, includeSecretKey: true });
    expect(textOf(project, 'client.js')).not.toContain('createGaloisKeys');
    expect(succeeded(nodeRunner(writeProject(project))())).toBe('y = [3, 0, 0]\n');
  });

  test('with a public key alone, outputs stay encrypted for the owner', async () => {
    const project = projectOf(
      `public_key: "public.bin"\n${start}y = add_plain(x, p)\noutput y`,
      { target: 'js' },
      files,
    );
    const folder = writeProject(project);
    expect(succeeded(nodeRunner(folder)())).toBe('y stays encrypted, in output-y.seal\n');

    const saved = new Map([...files, ['y', new Uint8Array(readFileSync(join(folder, 'output-y.seal')))]]);
    const [answer] = await engineAnswers(
      `secret_key: "my key.bin"\n${SETTINGS}y = load("y", length: 3)\noutput y`,
      saved,
    );
    expect(answer.values).toEqual([6n, -8n, 10n]);
  });
});
