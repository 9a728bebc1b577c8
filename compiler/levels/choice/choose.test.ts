import { expect, test } from 'vitest';
import { applyEdits } from '../../../formats/common/diagnostic.ts';
import { modulusBits } from '../../../formats/parameters/facts.ts';
import { maxModulusBits } from '../../../formats/parameters/tables.ts';
import { setSettings } from '../../syntax/setting-edits.ts';
import { compiled, programOf } from '../../testing/compiled.ts';

const SCRIPTS: [string, number][] = [
  ['x = encrypt([3, 4]) | y = x + x', 2048],
  ['x = encrypt([3, 4]) | y = x * x', 4096],
  ['x = encrypt([1, 2]) | y = x^16', 8192],
  ['security: 256 | x = encrypt([1, 2]) | y = x^16', 16384],
  ['security: none | x = encrypt([1, 2]) | y = x^16', 8192],
  ['scheme: bgv | x = encrypt([1, 2]) | y = x^8', 8192],
  ['x = encrypt(fill(1, 9000)) | y = add(x, x)', 16384],
  ['x = encrypt(fill(1, 9000)) | y = x + 1', 4096],
  ['x = encrypt([1, 2]) | y = rotate_rows(x, 5000)', 16384],
  ['x = encrypt([0.5, 2]) | y = x * x', 4096],
  ['precision: 1e-9 | x = encrypt([0.5, 2]) | y = x * x', 8192],
  ['x = encrypt([1.5]) | y = square(square(x))', 8192],
  ['x = encrypt([1.5], level: 2) | y = mod_switch_to(x, 0)', 4096],
  ['coeff_modulus: [60, 40, 40, 60] | x = encrypt([1.5]) | y = x^4', 8192],
];

test.each(SCRIPTS)(
  '%s gets degree %i, within the security bound, and the same again once pinned',
  (lines, degree) => {
    const compilation = compiled(`${lines} | output y`);
    const { parameters, steps } = compilation.program!;
    expect(compilation.diagnostics).toEqual([]);
    expect(parameters.degree).toBe(degree);
    expect(modulusBits(parameters)).toBeLessThanOrEqual(
      maxModulusBits(degree, parameters.security === 256 ? 256 : 128),
    );
    const { script, choices } = compilation;
    const written = Object.fromEntries(choices.map(({ setting, text }) => [setting, text]));
    const pinned = compiled(applyEdits(script.text, setSettings(script, written)));
    expect(pinned.choices).toEqual([]);
    expect(pinned.program?.parameters).toEqual(parameters);
    expect(pinned.program?.steps.map(({ result }) => result)).toEqual(steps.map(({ result }) => result));
  },
);

test('the plain modulus holds the declared range, and not only the sample', () => {
  const { plainModulus } = programOf(
    'x = encrypt([2], range: [0, 1000000]) | y = x * x | output y',
  ).parameters;
  expect(plainModulus).toBeGreaterThan(2n * 10n ** 12n);
  expect(plainModulus).toBeLessThan(8n * 10n ** 12n);
});

test('ranges that no parameters serve give way to the data, with a warning, unless they were declared', () => {
  const lines = 'y = x^7 * (x - 1001) | output y';
  expect(compiled(`x = encrypt([1001]) | ${lines}`).diagnostics).toMatchObject([{ code: 'thin-margin' }]);
  expect(compiled(`x = encrypt([1001], range: [0, 1200]) | ${lines}`).diagnostics).toMatchObject([
    { code: 'too-deep' },
  ]);
});

test.each(['', 'scheme: ckks', 'y = encode([1])'])(
  'the reasons for %j hold no impossible figure',
  (script) => {
    expect(
      compiled(script)
        .choices.map(({ why }) => why)
        .join(),
    ).not.toMatch(/Infinity|NaN|about -/);
  },
);

test('a scheme set to auto is shown as chosen', () => {
  expect(compiled('scheme: auto | y = encrypt([1])').choices[0]).toMatchObject({
    setting: 'scheme',
    text: 'bfv',
  });
});
