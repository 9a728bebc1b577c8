import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { targetNames } from '../../codegen/index.ts';
import { attempt, removeFolders, temporaryFolder } from '../../codegen/testing/projects.ts';
import { withLoads } from '../../codegen/testing/samples.ts';

afterAll(removeFolders);

const SETTINGS = 'degree: 4096\ncoeff_modulus: [36, 36, 37]\nplain_modulus: 20 bits\n';
const START = `${SETTINGS}x = encrypt([1, 2, 3], range: [0, 3])\np = encode([1, 2, 3])\n`;

function workspace(script: string, files = new Map<string, Uint8Array>()) {
  const [folder, out] = [temporaryFolder(), temporaryFolder()];
  for (const [name, bytes] of files) writeFileSync(join(folder, name.replace('../', '')), bytes);
  writeFileSync(join(folder, 'My Model.he'), script.replace('../', ''));
  const main = join(import.meta.dirname, '../main.ts');
  const run = (...items: string[]) =>
    attempt(process.execPath, [main, 'export', 'My Model.he', '--out', out, ...items], folder);
  return { out, run };
}

test('writes into an empty folder, and replaces nothing without --force', () => {
  const { out, run } = workspace('x = encrypt([1, 2])\noutput x');
  expect(run('--lang', 'js')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^A request is \d+.* reply .* The first request, with/),
    stderr: expect.stringMatching(/^warning: The range of x/),
  });
  expect(JSON.parse(readFileSync(join(out, 'package.json'), 'utf8')).name).toBe('my-model');

  writeFileSync(join(out, 'compute.js'), 'mine');
  expect(run('--lang', 'js', '--no-check')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--force'),
  });
  expect(readFileSync(join(out, 'compute.js'), 'utf8')).toBe('mine');
  expect(run('--lang', 'js', '--no-check', '--force').status).toBe(0);
  expect(readFileSync(join(out, 'compute.js'), 'utf8')).toContain('function compute');
});

test('reports wrong results and refused steps, and exports the rest', () => {
  const { out, run } = workspace(`${START}y = square(square(x))\nzero = sub(x, x)\noutput y, zero`);
  const { status, stderr } = run('--lang', 'python');
  expect(status).toBe(1);
  for (const text of ['noise-exhausted', 'transparent', 'does not print zero'])
    expect(stderr).toContain(text);
  expect(readFileSync(join(out, 'compute.py'), 'utf8')).not.toContain('evaluator.sub');
});

test('writes nothing for a script without valid parameters, or for an unknown target', () => {
  const { out, run } = workspace('degree: 1000\nx = encrypt([1])');
  expect(run('--lang', 'js')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('invalid-parameters'),
  });
  expect(run('--lang', 'cobol')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(targetNames.join(', ')),
  });
  expect(readdirSync(out)).toEqual([]);
});

test('writes a secret key only when asked, and for its owner alone', async () => {
  const { script, files } = await withLoads(START);
  const { out, run } = workspace(script, files);
  const key = join(out, 'client/keys/secret_key.seal');
  expect(run('--lang', 'cpp', '--split').stderr).toContain('The secret key is left out');
  expect(existsSync(key)).toBe(false);
  expect(run('--lang', 'cpp', '--split', '--with-secret-key', '--force').status).toBe(0);
  expect(statSync(key).mode & 0o777).toBe(0o600);
});
