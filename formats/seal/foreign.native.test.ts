import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { referencedFiles } from '../../compiler/references.ts';
import { createEngine } from '../../engine/engine.ts';
import { tool } from '../../scripts/native/toolchain.ts';
import { describeFile } from './describe.ts';
import { CONSUMERS } from './write.ts';

const folder = mkdtempSync(join(tmpdir(), 'ringside-foreign-'));
const engine = createEngine();
afterAll(() => {
  engine.dispose();
  rmSync(folder, { recursive: true });
});

const helper = (name) => join(import.meta.dirname, 'testing', name);
const python = (...args) =>
  execFileSync(tool('python'), [helper('foreign.py'), ...args], { encoding: 'utf8' });
const file = (name) => readFileSync(join(folder, name));
const run = (text) =>
  engine.run({ text, files: new Map(referencedFiles(text).map((name) => [name, file(name)])), keys: null });
const loadSeal5 = () => createRequire(import.meta.url)(tool('nodeSeal5'))();

async function expectOutput(text, values) {
  const { outputs, diagnostics } = await run(text);
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(outputs[0].values.map(Number)).toEqual(values.map((value) => expect.closeTo(value, 1)));
}

/** Needs all seven kinds of file: x * x + p, turned by one. With 1, -2, 3, 40 in both, that begins 2, 12, 1640. */
function scriptOver(prefix, scheme) {
  const keys = ['secret_key', 'public_key', 'relin_keys', 'galois_keys'].map(
    (key) => `${key}: "${prefix}${key.split('_')[0]}"`,
  );
  const sum = `add(relinearize(square(x)), ${scheme === 'ckks' ? 'multiply_plain(p, encode(1, scale: 2^28))' : 'p'})`;
  const lines = [
    `x = load("${prefix}ciphertext")`,
    `p = encrypt(load("${prefix}plaintext"))`,
    `y = ${scheme === 'ckks' ? 'rotate_vector' : 'rotate_rows'}(${sum}, 1)`,
  ];
  return [`parameters: "${prefix}parameters"`, ...keys, ...lines, 'output y[0:3]'].join('\n');
}
const RESULT = [2, 12, 1640];

describe('files from other libraries', () => {
  beforeAll(() => {
    python('write', 'seal-python', folder);
    python('write', 'tenseal', folder);
  });

  test.each(['bfv', 'bgv', 'ckks'])('seal-python, %s', async (scheme) => {
    expect(describeFile('g', file(`${scheme}-galois`)).objects).toMatchObject([
      { kind: 'galois', version: '4.4', galoisSteps: [1] },
    ]);
    await expectOutput(scriptOver(`${scheme}-`, scheme), RESULT);
  });

  test.each(['bfv', 'ckks'])('TenSEAL, %s', async (scheme) => {
    const text = `parameters: "${scheme}-context"\nsecret_key: "${scheme}-context"\ny = load("${scheme}-vector") + 1\noutput y`;
    await expectOutput(text, [2, -1, 4, 41]);
  });

  test("TenSEAL's public context serves an evaluator, and says how to get a secret key", async () => {
    const context = '"bfv-public-context"';
    const body = 'x = load("bfv-vector")\ny = x * x\noutput y';
    await expectOutput(
      `parameters: ${context}\nrelin_keys: ${context}\nsecret_key: "bfv-context"\n${body}`,
      [1, 4, 9, 1600],
    );
    const { diagnostics } = await run(`parameters: ${context}\nsecret_key: ${context}\n${body}`);
    expect(diagnostics[0]).toMatchObject({
      code: 'bad-file',
      message: expect.stringContaining('save_secret_key=True'),
    });
  });

  test.each([
    ['bfv-batch', [1n, -2n, 3n, 40n]],
    ['bfv-rows', [5n, 5n, 5n]],
  ])('a batched TenSEAL tensor is as long as its batch: %s', async (file, values) => {
    const { outputs } = await run(
      `parameters: "bfv-context"\nsecret_key: "bfv-context"\ny = load("${file}")\noutput y`,
    );
    expect(outputs[0].values).toEqual(values);
  });

  test('a TenSEAL tensor is not taken for its first element', async () => {
    const { diagnostics } = await run('parameters: "ckks-context"\ny = load("ckks-tensor")\noutput y');
    expect(diagnostics[0]).toMatchObject({
      code: 'bad-file',
      message: expect.stringContaining('4 ciphertexts'),
    });
  });

  test('node-seal 5, in base64 and seeded', async () => {
    const seal = await loadSeal5();
    const parameters = seal.EncryptionParameters(seal.SchemeType.bfv);
    parameters.setPolyModulusDegree(4096);
    parameters.setCoeffModulus(seal.CoeffModulus.BFVDefault(4096));
    parameters.setPlainModulus(seal.PlainModulus.Batching(4096, 17));
    const context = seal.Context(parameters);
    const generator = seal.KeyGenerator(context);
    const plaintext = seal.BatchEncoder(context).encode(Int32Array.of(1, -2, 3, 40));
    const objects = {
      parameters,
      secret: generator.secretKey(),
      public: generator.createPublicKeySerializable(),
      relin: generator.createRelinKeysSerializable(),
      galois: generator.createGaloisKeysSerializable(Int32Array.of(1)),
      plaintext,
      ciphertext: seal
        .Encryptor(context, generator.createPublicKey(), generator.secretKey())
        .encryptSymmetricSerializable(plaintext),
    };
    for (const [kind, object] of Object.entries(objects))
      writeFileSync(join(folder, `five-${kind}`), object.save());
    await expectOutput(scriptOver('five-', 'bfv'), RESULT);
  });
});

describe('downloads in other libraries', () => {
  /** Every compression that the consumer is offered, and one seeded set. Returns the prefix of each. */
  async function download(consumer) {
    const { program } = await run(
      'degree: 4096\ncoeff_modulus: default\nplain_modulus: 17 bits\np = encode([1, -2, 3, 40])\nx = encrypt_symmetric(p)\ny = rotate_rows(relinearize(square(x)), 1)\noutput y',
    );
    const stepOf = (name) => ({
      kind: 'value',
      step: program.values.find((value) => value.name === name).step,
    });
    const keys = ['secret', 'public', 'relin', 'galois'].map((key) => [key, { kind: 'key', key }]);
    const things = {
      parameters: { kind: 'parameters' },
      ...Object.fromEntries(keys),
      plaintext: stepOf('p'),
      ciphertext: stepOf('x'),
    };
    const { compressions } = CONSUMERS[consumer];
    const forms = [
      ...compressions.map((compression) => ({ compression, seeded: false })),
      { compression: compressions[0], seeded: true },
    ];
    const prefixes = forms.map((_, index) => join(folder, `${consumer}-${index}-`));
    for (const [index, form] of forms.entries())
      for (const [name, what] of Object.entries(things))
        writeFileSync(prefixes[index] + name, await engine.save(what, { consumer, ...form }));
    return prefixes;
  }

  test.each(['seal-python', 'tenseal'])('%s', async (consumer) => {
    const prefixes = await download(consumer);
    expect(JSON.parse(python('read', consumer, folder, ...prefixes))).toEqual(prefixes.map(() => RESULT));
  });

  test('SEAL C++', async () => {
    const [prefix, program] = [tool('sealPrefix'), join(folder, 'foreign')];
    const flags = [
      `-I${prefix}/include/SEAL-4.1`,
      `-L${prefix}/lib`,
      `-L${prefix}/lib64`,
      '-lseal-4.1',
      '-lz',
      '-lzstd',
      '-pthread',
    ];
    execFileSync('c++', ['-std=c++17', helper('foreign.cpp'), '-o', program, ...flags]);
    const prefixes = await download('seal-cpp');
    expect(JSON.parse(execFileSync(program, prefixes, { encoding: 'utf8' }))).toEqual(
      prefixes.map(() => RESULT),
    );
  });

  test('node-seal 5', async () => {
    const seal = await loadSeal5();
    for (const prefix of await download('node-seal')) {
      const base64 = (name) => readFileSync(prefix + name, 'base64');
      const parameters = seal.EncryptionParameters();
      parameters.load(base64('parameters'));
      const context = seal.Context(parameters);
      const load = (object, name) => {
        object.load(context, base64(name));
        return object;
      };
      const evaluator = seal.Evaluator(context);
      const square = evaluator.relinearize(
        evaluator.square(load(seal.CipherText(), 'ciphertext')),
        load(seal.RelinKeys(), 'relin'),
      );
      const fresh = seal
        .Encryptor(context, load(seal.PublicKey(), 'public'))
        .encrypt(load(seal.PlainText(), 'plaintext'));
      const turned = evaluator.rotateRows(evaluator.add(square, fresh), 1, load(seal.GaloisKeys(), 'galois'));
      const plain = seal.Decryptor(context, load(seal.SecretKey(), 'secret')).decrypt(turned);
      expect(Array.from(seal.BatchEncoder(context).decode(plain).subarray(0, 3))).toEqual(RESULT);
    }
  });
});
