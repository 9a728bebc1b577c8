import { expect, test } from 'vitest';
import { BFV, BGV, CKKS, compiled, largestGap, onCleartext } from '../../compiler/testing/compiled.ts';
import { applyEdits, isError } from '../../formats/common/diagnostic.ts';
import { withFixes } from './index.ts';
import { Verifier } from './verify.ts';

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

function fixesOf(script: string) {
  const compilation = compiled(script);
  return withFixes(compilation, compilation.diagnostics.filter(isError))[0].fixes;
}

test.each([
  ['encode(0.003, scale: 2)', 'encode(0.003, scale: 2^40)', [0.006, 0.009]],
  ['encode(1e-13)', 'encode(1e-13, scale: 2^64)', [2e-13, 3e-13]],
])('a constant that rounds to zero gets a scale, not a zero: %s', (constant, words, wanted) => {
  const { program, script } = mended(`${CKKS}${X} | w = ${constant} | y = multiply_plain(x, w) | output y`);
  expect(script.text).toContain(words);
  expect(onCleartext(program!)['y']).toEqual(wanted.map((value) => expect.closeTo(value, 15)));
});

test('a named constant is encoded anew where it stands, and never copied', () => {
  const script = `${CKKS}${X}\nw = encode([7.25])\ny = add_plain(${SQUARE}, w)\noutput y`;
  const texts = fixesOf(script).map(({ edits }) => applyEdits(script, edits));
  expect(texts[0]).toContain('w = encode([7.25], scale: ');
  for (const text of texts) expect(text.match(/7\.25/g)).toHaveLength(1);
});

test('scales that differ at the last level are matched in one step, on the same chain', () => {
  const lines = `a = rescale_to_next(multiply_plain(${SQUARE}, encode(1.5, level: 1))) | b = mod_switch_to_next(rescale_to_next(multiply_plain(x, encode(0.25))))`;
  const script = `${CKKS}${X} | ${lines} | y = add(a, b) | output y`.replaceAll(' | ', '\n');
  const { program, diagnostics } = compiled(applyEdits(script, fixesOf(script)[0].edits));
  expect(diagnostics).toEqual([]);
  expect(program!.parameters.primes).toHaveLength(4);
  expect(onCleartext(program!)['y']).toEqual([6.5, 14.25]);
});

test('the modulus of modular integers is kept, or the fix says that it is not and is never applied unasked', () => {
  expect(
    fixesOf('degree: 2048 | plain_modulus: 3 | integers: modular | y = encrypt([1, 2]) + 2 | output y'),
  ).toMatchObject([{ weakens: true, title: expect.stringContaining('no longer modulo 3') }]);
  const script =
    'degree: 4096 | coeff_modulus: [60, 60] | plain_modulus: 17 bits | integers: modular | y = encrypt([300])^16 | output y';
  expect(mended(script).program!.parameters.plainModulus).toBe(114689n);
});

test('a title names the primes too, where the degree changes with them', () => {
  expect(fixesOf(`${CKKS}${X} | y = x^32 | output y`)[0].title).toMatch(/degree 16384.* primes/);
});

test('a precision that no parameters reach gets the finest that some do', () => {
  const compilation = compiled(`precision: 1e-14 | ${CKKS}${X} | y = x * x | output y`);
  const { id, span } = compilation.program!.steps.at(-1)!;
  const [{ fixes }] = withFixes(compilation, [
    { code: 'precision-lost', severity: 'error', span, step: id, message: '', fixes: [] },
  ]);
  expect(fixes).toMatchObject([
    { weakens: true, title: expect.stringMatching(/precision of 1e-1[12], and use/) },
  ]);
});

test.each([
  ['the error stays', 'rotate_rows(square(x), 1)', 'square(x)', 'square(x) ', null],
  [
    'this data agrees by chance',
    'rotate_rows(square(x), 1)',
    'square(x)',
    'relinearize(multiply(x, z))',
    true,
  ],
  ['it is right', 'rotate_rows(square(x), 1)', 'square(x)', 'relinearize(multiply(x, x))', undefined],
])('a proposed fix is tried: %s', (_, line, old, text, weakens) => {
  const compilation = compiled(`${BFV}${X} | z = encrypt([2, 3]) | y = ${line} | output y`);
  const start = compilation.script.text.indexOf(old);
  const proposed = { title: 'Try', edits: [{ start, end: start + old.length, text }] };
  const offered = new Verifier(compilation).ranked(compilation.diagnostics[0], [proposed]);
  expect(offered.map((fix) => fix.weakens)).toEqual(weakens === null ? [] : [weakens]);
});

test('a call that stands in the way of any parameters is mended together with them', () => {
  const [fix] = fixesOf(`${CKKS}${X} | z = rescale_to_next(x) | y = x^8 | output y, z`);
  expect(fix.title).toMatch(/^Switch the modulus in place of rescaling.*; then use /);
});

test('more errors than there are trials all get their fix', () => {
  const lines = Array.from({ length: 120 }, (_, index) => `y${index} = rotate_rows(square(x), 1)`);
  const compilation = compiled(`${BFV}${X} | ${lines.join(' | ')} | output y0, y119`);
  const fixed = withFixes(compilation, compilation.diagnostics).filter(({ fixes }) => fixes.length === 1);
  expect(fixed).toHaveLength(120);
});
