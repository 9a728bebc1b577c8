import { expect, test } from 'vitest';
import { compile } from '../compiler/compile.ts';
import { createEngine } from './engine.ts';

const numbers = (rows: number, columns: number) =>
  `reshape(sin(arange(${rows * columns})^2), [${rows}, ${columns}]) / ${rows}^0.5`;
const network = (settings: string, activation: string) => `${settings}
precision: 0.02
rows = ${numbers(20, 40)}
x = encrypt(rows[:1], samples: rows)
h = x @ (${numbers(40, 128)})
output y = ((${activation}) @ (${numbers(128, 32)}))^2 @ (${numbers(32, 4)})`;

const SHARED = 'degree: 8192\ncoeff_modulus: [60, 25, 50, 25, 50]\nscale: 2^25';

test.each(['h^2', 'h^2 + h'])(
  '%s and the weights after it run over one prime, with no warning',
  async (activation) => {
    const text = network(SHARED, activation);
    expect(compile(text, new Map()).diagnostics).toEqual([]);
    const { outputs, diagnostics } = await createEngine().run({ text, files: new Map(), keys: null });
    expect(diagnostics).toEqual([]);
    expect(outputs[0].status).toBe('correct');
  },
);

test('a product that is rescaled alone by such a prime still gets the warning', () => {
  const text = `${SHARED}
x = mod_switch_to_next(encrypt([1.5]))
output y = rescale_to_next(relinearize(square(x)))`;
  const messages = compile(text, new Map()).diagnostics.map(({ message }) => message);
  expect(messages).toContainEqual(expect.stringContaining('rescales divide by primes of 50 bits'));
});
