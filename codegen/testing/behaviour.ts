import {
  copyFileSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { beforeAll, describe, expect, test } from 'vitest';
import type { TargetName } from '../index.ts';
import { disagreements } from './answers.ts';
import {
  projectOf,
  type ExportRunner,
  type ProcessResult,
  succeeded,
  temporaryFolder,
  writeProject,
} from './projects.ts';
import { type SampleScript } from './samples.ts';

export function exportSample({ name, script, files }: SampleScript, target: TargetName, split = false) {
  return projectOf(script, { target, split, name, includeSecretKey: true }, files);
}

export function expectAnswers(printed: string, { answers }: SampleScript) {
  for (const each of answers) expect(disagreements(printed, each)).toEqual([]);
}

const SCRIPT = `degree: 4096
coeff_modulus: [54, 55]
plain_modulus: 2^20
λ = encrypt(polynomial([1, 2, 3]), range: [-10, 10])
n = encrypt(4, range: [0, 9])
y = add(λ, n)
output y
`;

const REFUSED = [
  ['{"λ": [1, 11, 3], "n": 4}', 'λ[1] is 11, and must be an integer in the range [-10, 10]'],
  ['{"λ": [1, 2, 3], "n": -1}', 'n[0] is -1, and must be an integer in the range [0, 9]'],
  ['{"λ": [1, 2.5, 3], "n": 4}', 'must be an integer'],
  ['{"λ": [1, "two", 3], "n": 4}', 'must be an integer'],
  ['{"λ": [[1, 2], [3]], "n": 4}', 'the rows of λ differ in length'],
  ['{"λ": [1, 2, 18446744073709551617], "n": 4}', 'must be an integer in the range'],
  ['{"λ": [1, 2], "n": 4}', 'the shape of λ is [2], and must be [3]. Give lists of that shape'],
  ['{"λ": [[1, 2, 3], [1, 2, 3]], "n": 4}', 'the shape of λ is [2, 3], and must be [3]'],
  ['{"λ": [], "n": 4}', 'the shape of λ is [0], and must be [3]'],
  ['{"λ": [1, 2, 3], "n": [[4, 4]]}', 'the shape of n is [1, 2], and must be ['],
  ['{"λ": [1, 2, 3]}', 'the input n is missing'],
  ['{"λ": [1, 2, 3], "n": 4, "m": 1}', 'there is no input named m'],
  ['{"λ": [1, 2', 'not JSON'],
];

/** A project's own test passes as it is exported, and fails where a result is not the expected one. */
export function expectOwnTest(folder: string, run: () => ProcessResult) {
  expect(run()).toMatchObject({ status: 0 });
  const path = join(folder, 'expected.json');
  const [first, ...others] = JSON.parse(readFileSync(path, 'utf8'));
  const values = first.values.map((value) => Number(value) + 1);
  writeFileSync(path, JSON.stringify([{ ...first, values }, ...others]));
  expect(run().status).toBeGreaterThan(0);
}

export function failure(message: string) {
  return { status: 1, stdout: '', stderr: expect.stringContaining(message) };
}

/** What a client and a server must do in every language. `prepare` makes a folder's program ready to run. */
export function describeClientAndServer(target: TargetName, prepare: (folder: string) => ExportRunner) {
  describe(`a ${target} client and server`, () => {
    let [folder, client, server] = ['', null, null];
    beforeAll(() => {
      folder = writeProject(projectOf(SCRIPT, { target, split: true }));
      [client, server] = [prepare(join(folder, 'client')), prepare(join(folder, 'server'))];
    });
    const encrypt = (json: string, exchange: string) => {
      writeFileSync(join(folder, 'mine.json'), json);
      return client('encrypt', exchange, join(folder, 'mine.json'));
    };

    test('take other inputs from a file, and keep the secret key private', () => {
      const exchange = join(folder, 'exchange');
      succeeded(encrypt('\ufeff{"n": 9.0, "\\u03bb": [-10, "0", 10]}', exchange));
      succeeded(server());
      expect(succeeded(client('decrypt'))).toBe('y = [-1, 0, 10]\n');
      expect(readdirSync(exchange).join()).not.toContain('secret');
      expect(statSync(join(folder, 'client/private/secret_key.seal')).mode & 0o777).toBe(0o600);
    });

    test.each(REFUSED)('refuse %s', (json, message) => {
      const exchange = temporaryFolder();
      const { status, stderr } = encrypt(json, exchange);
      expect([status, stderr, readdirSync(exchange)]).toEqual([1, expect.stringContaining(message), []]);
    });

    test('make the keys once, so that requests can overlap', () => {
      const [first, second] = [temporaryFolder(), temporaryFolder()];
      succeeded(encrypt('{"λ": [1, 1, 1], "n": 1}', first));
      succeeded(encrypt('{"λ": [[2, 2, 2]], "n": [2]}', second));
      expect(client('keygen')).toMatchObject({ status: 1, stderr: expect.stringContaining('--force') });
      succeeded(server(second));
      succeeded(server(first));
      expect([succeeded(client('decrypt', first)), succeeded(client('decrypt', second))]).toEqual([
        'y = [2, 1, 1]\n',
        'y = [4, 2, 2]\n',
      ]);

      succeeded(client('keygen', '--force'));
      expect(client('decrypt', first)).toEqual(failure('the reply is for other keys'));
      // An input under the old keys, in a request under the new.
      succeeded(client('encrypt', second));
      copyFileSync(join(first, 'input-n.seal'), join(second, 'input-n.seal'));
      succeeded(server(second));
      expect(client('decrypt', second)).toEqual(failure('only noise'));
    });

    test('answer and decrypt what release 0.1 wrote', () => {
      const stored = temporaryFolder();
      for (const [path, bytes] of Object.entries(
        unzipSync(readFileSync(join(import.meta.dirname, 'exchange-1.zip'))),
      )) {
        mkdirSync(dirname(join(stored, path)), { recursive: true });
        writeFileSync(join(stored, path), bytes);
      }
      rmSync(join(folder, 'client/private'), { recursive: true });
      cpSync(join(stored, 'private'), join(folder, 'client/private'), { recursive: true });
      const exchange = join(stored, 'exchange');
      expect(succeeded(client('decrypt', exchange))).toBe('y = [5, 2, 3]\n');
      rmSync(join(exchange, 'output-y.seal'));
      succeeded(server(exchange));
      expect(succeeded(client('decrypt', exchange))).toBe('y = [5, 2, 3]\n');
    });

    test('refuse an old reply, a damaged file and the request of another program', () => {
      const exchange = temporaryFolder();
      succeeded(client('encrypt', exchange));
      succeeded(server(exchange));
      succeeded(client('encrypt', exchange));
      expect(client('decrypt', exchange)).toEqual(failure('the reply answers another request'));
      writeFileSync(join(exchange, 'input-n.seal'), 'cut short');
      expect(server(exchange)).toEqual(failure('input-n.seal'));
      writeFileSync(join(exchange, 'request.txt'), 'ringside-exchange/1 0123456789abcdef 1\n');
      expect(server(exchange)).toEqual(failure('another program'));
    });
  });
}
