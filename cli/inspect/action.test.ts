import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const ROOT = join(import.meta.dirname, '../..');
const options = { cwd: join(ROOT, 'formats/seal/fixtures/pyfhel'), encoding: 'utf8' };
const inspect = (...args) =>
  spawnSync(process.execPath, [join(ROOT, 'bin/ringside.js'), 'inspect', ...args], options);

test('files are held against the parameters among them, and a bad one does not hide the others', () => {
  const request = join(ROOT, 'engine/exchange/fixtures/request-1.zip');
  const { status, stdout, stderr } = inspect(
    'bfv-x.bin',
    'make.py',
    'bfv-context.bin',
    'ckks-x.bin',
    request,
  );
  expect([status, stderr]).toEqual([1, expect.stringContaining('"make.py" is not a SEAL file')]);
  expect(stdout).toMatch(/bfv-x.bin: a ciphertext\n.*\n +fits +yes/);
  expect(stdout).toMatch(/ckks-x.bin: a ciphertext\n +made under +CKKS, degree 2048.*\n +fits +NO/);
  expect(stdout).toContain('a two-party request');
});

test('--json has an object for each file', () => {
  const { status, stdout } = inspect('--json', 'ckks-secret.bin', 'missing.bin');
  expect(status).toBe(2);
  expect(JSON.parse(stdout)).toMatchObject([
    {
      objects: [
        {
          kind: 'secret',
          compression: 'zstd',
          parameters: { scheme: 'ckks', coeff_bits: [27, 27], complete: true },
        },
      ],
    },
    { file: 'missing.bin', error: { message: expect.stringContaining('no such file') } },
  ]);
});

test('a model lists its layers, and an archive of arrays its members', () => {
  const files = [
    'onnx/fixtures/pictures-dynamo.onnx',
    'onnx/fixtures/max-pool.onnx',
    'numpy/fixtures/kinds.npz',
  ];
  const { status, stdout } = inspect(...files.map((file) => join(ROOT, 'formats', file)));
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /Conv +\[1, 2, 6, 6\] +encrypted[^]*LogSoftmax +\[1, 16\] +on the client\n +Every layer can run/,
  );
  expect(stdout).toMatch(/MaxPool +\[1, 1, 2, 2\] +cannot run[^]*average pooling/);
  expect(stdout).toMatch(/>f4 F +\[2, 3, 4\] of float32[^]*pickled +It holds pickled/);
});
