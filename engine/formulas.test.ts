import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compile } from '../compiler/compile.ts';
import { expand } from '../compiler/expand.ts';
import { largestGap, onCleartext } from '../compiler/testing/compiled.ts';
import { Bench, said } from './testing/harness.ts';
import { randomFormulas } from './testing/random-formulas.ts';

/** `RINGSIDE_FORMULAS=2000` makes that many scripts. */
const SCRIPTS = Number(process.env['RINGSIDE_FORMULAS'] ?? 60);

test(
  'random formulas mean the same on paper, as calls on plain slots, and encrypted',
  { timeout: 120_000 + 5000 * SCRIPTS },
  async () => {
    const bench = new Bench();
    const scripts = fc.gen().map((draw) => randomFormulas((min, max) => draw(fc.integer, { min, max })));
    const property = fc.asyncProperty(fc.noShrink(scripts), async ({ text, outputs }) => {
      const report = await bench.run(text);
      expect(said(report)).toEqual([]);
      const plain = onCleartext(report.program!);
      const expanded = onCleartext(compile(expand(compile(text, new Map())), new Map()).program!);
      for (const { name, status, values, expected, tolerance } of report.outputs) {
        expect(largestGap(expected!, outputs[name])).toBeLessThan(1e-7);
        for (const found of [plain[name], expanded[name], values!])
          expect(largestGap(found, outputs[name])).toBeLessThanOrEqual(tolerance);
        expect(status).toBe('correct');
      }
    });
    await fc.assert(property, {
      seed: Number(process.env['RINGSIDE_SEED'] ?? 4),
      numRuns: SCRIPTS,
      unbiased: true,
    });
  },
);

const POWERS = [1, 65536, 4, 0].map((base) => Number(BigInt(base) ** 1024n % 65537n));

test.each([
  ['scheme: bgv\nintegers: modular\nplain_modulus: 65537\nx = encrypt([1, 65536, 4, 0])\ny = x^1024', POWERS],
  ['scheme: bgv\nx = encrypt([2, -3])\ny = x^8 + 5*x^3 - x', [294, 6429]],
  ['x = encrypt([1, 2])\ny = x^16', [1, 65536]],
  ['degree: 1024\nsecurity: none\nx = encrypt([300, 2], range: [0, 30000])\ny = x == 300', [1, 0]],
  [
    'degree: 1024\nsecurity: none\nx = encrypt([0.9999, -1], range: [-1, 1])\ny = x^(2^14)',
    [0.9999 ** 16384, 1],
  ],
  ['x = encrypt([1, 2, 3])\ny = x * decrypt(x) + decode(decrypt(x))', [2, 6, 12]],
  ['x = encrypt([4, 5])\ns = x + x*x\ny = s - x - x*x + 1', [1, 1]],
  ['x = encrypt([4.5, 5])\ny = 1e-30*x + x', [4.5, 5]],
])('%j is right under the parameters chosen for it', async (lines, wanted) => {
  const report = await new Bench().run(`${lines}\noutput y`);
  expect(said(report)).toEqual([]);
  expect(largestGap(report.outputs[0].values!, wanted)).toBeLessThanOrEqual(report.outputs[0].tolerance);
});
