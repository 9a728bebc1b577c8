import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import initialize from 'node-seal';
import { expect, test } from 'vitest';
import { batchingPrime, createPrimes } from '../../formats/parameters/primes.ts';
import { Context } from './context.ts';
import { DIVISION, withQuickDivision } from './division.ts';
import { loadSeal } from './load.ts';

/** The routine in a module of its own. */
function divider() {
  const sized = (bytes) => [(bytes.length & 127) | 128, bytes.length >> 7, ...bytes];
  const sections = [
    [1, [1, 0x60, 3, 0x7f, 0x7e, 0x7f, 0]],
    [3, [1, 0]],
    [5, [1, 0, 1]],
    [7, [2, 1, 0x66, 0, 0, 1, 0x6d, 2, 0]],
    [10, [1, ...sized([...DIVISION, 0x0b])]],
  ].flatMap(([id, bytes]) => [id, ...sized(bytes)]);
  const module = new WebAssembly.Module(Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, ...sections));
  const { f, m } = new WebAssembly.Instance(module).exports;
  const words = new BigUint64Array(m.buffer);
  return (numerator, divisor) => {
    words.set([numerator, numerator >> 64n]);
    f(0, divisor, 16);
    const [remainder, quotient] = [0, 2].map((at) => (words[at + 1] << 64n) | words[at]);
    return quotient === numerator / divisor && remainder === numerator % divisor;
  };
}

test('divides as BigInt does, at the edges of each digit and in between', () => {
  const agrees = divider();
  const digits = [0n, 1n, 0x7fffffffn, 0x80000000n, 0x80000001n, 0xfffffffen, 0xffffffffn];
  const edges = digits.flatMap((high) => digits.map((low) => (high << 32n) | low));
  const numerators = edges.flatMap((high) => edges.map((low) => (high << 64n) | low));
  expect(
    numerators.filter((numerator) => !edges.slice(1).every((divisor) => agrees(numerator, divisor))),
  ).toEqual([]);
  const word = fc.bigInt(0n, 2n ** 64n - 1n);
  fc.assert(
    fc.property(word, word, word, fc.bigInt(0n, 63n), (high, low, divisor, shift) =>
      agrees((high << 64n) | low, divisor >> shift || 1n),
    ),
    { seed: 1, numRuns: 20_000 },
  );
});

test('fits the installed node-seal, and nothing else', () => {
  const wasm = readFileSync(new URL('seal_throws.wasm', import.meta.resolve('node-seal')));
  expect(WebAssembly.validate(withQuickDivision(wasm))).toBe(true);
  expect(withQuickDivision(wasm.subarray(1))).toBeNull();
});

test('SEAL computes the same bytes with it as without', async () => {
  const parameters = {
    scheme: 'bfv',
    degree: 2048,
    primes: createPrimes(2048, [60, 30, 50]),
    plainModulus: batchingPrime(2048, 20),
  };
  let fresh;
  const results = [await initialize(), await loadSeal()].map((seal) => {
    const context = new Context(seal, parameters, true);
    const [plain, value] = [new seal.Plaintext(), new seal.Ciphertext()];
    context.batchEncoder.encode(BigInt64Array.of(1n, -2n, 3n), plain);
    new seal.Encryptor(context.handle, new seal.KeyGenerator(context.handle).createPublicKey()).encrypt(
      plain,
      value,
    );
    value.loadFromArray(context.handle, (fresh ??= context.save(value)));
    context.evaluator.addPlainInplace(value, plain);
    context.evaluator.squareInplace(value);
    context.evaluator.cipherModSwitchToNextInplace(value);
    return Buffer.from(context.save(value));
  });
  expect(results[1].equals(results[0])).toBe(true);
});
