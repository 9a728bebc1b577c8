import { expect, test } from 'vitest';
import { createPrimes } from '../../formats/parameters/primes.ts';
import { Context } from './context.ts';
import { encode } from './encoding.ts';
import { chooseArithmetic, loadSeal } from './load.ts';

test('a list encoded at a lower level is the one that stock node-seal switches down to it', async () => {
  const parameters = {
    scheme: 'ckks',
    degree: 1024,
    primes: createPrimes(1024, [50, 30, 60, 30, 50]),
    plainModulus: null,
  };
  const [stock, ours] = await Promise.all(
    [true, false].map(
      async (isStock) => new Context(await loadSeal(chooseArithmetic(isStock)), parameters, true),
    ),
  );
  // The last does not fit the lower levels, where SEAL would refuse to encode it.
  for (const values of [[], [1.5, -2n, 1e-3], [1e20, 3]]) {
    for (const level of [0, 1, 2, 3]) {
      const [expected, made] = [stock, ours].map((context) =>
        Buffer.from(context.save(encode(context, { kind: 'list', values }, { level, scale: 2 ** 30 }))),
      );
      expect(made.equals(expected)).toBe(true);
    }
  }
  expect(() => encode(ours, { kind: 'list', values: [1, NaN] }, { level: 0, scale: 1 })).toThrow(
    'NaN is beyond',
  );
});
