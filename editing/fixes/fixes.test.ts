import { expect, test } from 'vitest';
import { BFV, BGV, CKKS, compiled, largestGap, onCleartext } from '../../compiler/testing/compiled.ts';
import { applyEdits, isError } from '../../formats/common/diagnostic.ts';
import { withFixes } from './index.ts';

/** Applies the first fix of the first error until none is left. */
function mended(script: string) {
  let compilation = compiled(script);
  for (let round = 0; round < 12; round += 1) {
    const [error] = withFixes(compilation, compilation.diagnostics.filter(isError));
    if (!error) return compilation;
    const [fix] = error.fixes;
    if (!fix || fix.weakens) throw new Error(`No fix for: ${error.message}`);
    compilation = compiled(applyEdits(compilation.script.text, fix.edits));
  }
  throw new Error(`The fixes do not settle:\n${compilation.script.text}`);
}

const X = 'x = encrypt([2, 3])';
const SQUARE = 'rescale_to_next(relinearize(square(x)))';

test.each([
  [`${BFV}${X} | y = rotate_rows(square(x), 1)`, [9, 0], 'rotate_rows(relinearize(square(x)), 1)'],
  [`${BGV}${X} | y = relinearize(multiply(square(x), x))`, [8, 27], 'multiply(relinearize(square(x)), x)'],
  [`${BGV}${X} | y = add(mod_switch_to(x, 1), x)`, [4, 6], 'mod_switch_to_next(mod_switch_to_next(x))'],
  [`${BFV}${X} | y = rotate_rows(x, 2049)`, [3, 0], 'rotate_rows(x, 1)'],
  [`${BFV}${X} | y = sub(x, x)`, [0, 0], 'encrypt_zero(length: 2)'],
  [`${BFV}${X} | y = sub(add_plain(x, encode(7)), x)`, [7, 7], 'encrypt_zero()'],
  [`${BFV}${X} | y = square(transform_to_ntt(x))`, [4, 9], 'transform_from_ntt('],
  [`${BFV}${X} | y = multiply(x, [5, 6])`, [10, 18], 'multiply_plain(x, encode([5, 6]))'],
  [`${BFV}${X} | y = rescale_to_next(x)`, [2, 3], 'y = x'],
  [`${BFV}y = encrypt([0.5])`, [0.5], 'scheme: ckks'],
  [`${BFV}y = encrypt([600000])`, [600000], 'plain_modulus: 21 bits'],
  [`${CKKS}${X} | y = square(relinearize(square(x)))`, [16, 81], 'square(rescale_to_next('],
  [`${CKKS}${X} | y = add(${SQUARE}, x)`, [6, 12], `y = ${SQUARE} + x`],
  [`${CKKS}${X} | y = add(square(x), ${SQUARE})`, [8, 18], 'add(rescale_to_next(square(x))'],
  [`${CKKS}${X} | y = add(${SQUARE}, encrypt([1]))`, [5, 9], 'multiply_plain(encrypt([1]), encode(1, scale:'],
  [`${CKKS}${X} | y = add_plain(${SQUARE}, encode([1]))`, [5, 9], 'encode([1], scale:'],
  [`${CKKS}${X} | y = multiply_plain(${SQUARE}, encode(2))`, [8, 18], 'mod_switch_to_next(encode(2))'],
  [
    `scheme: ckks | degree: 8192 | coeff_modulus: [60, 30, 30, 60] | scale: 2^40 | ${X} | x = ${SQUARE} | y = ${SQUARE}`,
    [16, 81],
    '[60, 40, 40, 60]',
  ],
  [`${CKKS}${X} | y = exponentiate(negate(x), 3)`, [-8, -27], 'y = negate(x)^3'],
  [`${CKKS}${X} | y = 2 * multiply_many([x, x + 1])`, [12, 24], '2 * (x * (x + 1))'],
  [`${CKKS}${X} | y = add(rescale_to_next(x), x)`, [4, 6], 'add(x, x)'],
  [`${CKKS}${X} | y = mod_switch_to(x, 5)`, [2, 3], 'y = x'],
  [
    `scheme: ckks | degree: 8192 | coeff_modulus: [60, 60] | scale: 2^40 | ${X} | y = rescale_to_next(x)`,
    [2, 3],
    'y = x',
  ],
  [
    '// squares | x = encrypt([2 3]) | y = 3x^2 + 2(x + 1)',
    [18, 35],
    '# squares\nx = encrypt([2, 3])\ny = 3*x^2 + 2*(x + 1)',
  ],
  [`${X} | y = x + 1 | print(x)`, [3, 4], 'output x'],
  [`${CKKS}${X} | y = x^8`, [256, 6561], 'scale: 2^40'],
  [`${CKKS}${X} | y = exponentiate(x, 3)`, [8, 27], 'x^3'],
  [
    `degree: 4096 | coeff_modulus: [50, 50, 50] | plain_modulus: 20 bits | security: 192 | ${X} | y = x*x`,
    [4, 9],
    'security: 192',
  ],
  [`degree: 5000 | ${X} | y = x*x`, [4, 9], 'degree: 4096'],
  [`price = encrypt([2, 3] | y = prise * 2`, [4, 6], 'y = price * 2'],
])('%j', (script, wanted, words) => {
  const {
    program,
    script: { text },
  } = mended(`${script} | output y`);
  expect(text).toContain(words);
  expect(largestGap(onCleartext(program!)['y'], wanted)).toBeLessThan(1e-9);
});

test.each([
  [`${CKKS}${X} | y = rescale_to_next(x)`, 'precision-lost', 'y = mod_switch_to_next(x)'],
  [`${CKKS}${X} | y = set_scale(square(x), 2^40)`, 'precision-lost', 'y = square(x)'],
  [`${CKKS}y = encrypt([1.5], scale: 2^10)`, 'precision-lost', 'y = encrypt([1.5], scale: 2^40)'],
  [`${BFV}${X} | y = mod_reduce_to_next(x)`, 'noise-exhausted', 'y = mod_switch_to_next(x)'],
  [`${BFV}integers: unsigned | ${X} | y = negate(x)`, 'plain-overflow', 'integers: signed'],
] as const)('a call that no parameters would save is mended itself: %j', (script, code, words) => {
  const compilation = compiled(`${script} | output y`);
  const { id, span } = compilation.program!.steps.at(-1)!;
  const [{ fixes }] = withFixes(compilation, [
    { code, severity: 'error', span, step: id, message: '', fixes: [] },
  ]);
  expect(applyEdits(compilation.script.text, fixes[0].edits)).toContain(words);
});

test('a coarser precision is offered, and never first', () => {
  const compilation = compiled('precision: 1e-16 | x = encrypt([0.5]) | y = x*x | output y');
  expect(withFixes(compilation, compilation.diagnostics)[0].fixes).toMatchObject([{ weakens: true }]);
});

test.each(['[1 2 -3]', '[12 500]'])('%s gets no commas, as they would be a guess', (list) => {
  expect(compiled(`y = encrypt(${list})`).diagnostics).toMatchObject([{ code: 'syntax', fixes: [] }]);
});
