import { expect, test } from 'vitest';
import { BFV, compiled, errorsOf, onCleartext, programOf } from './testing/compiled.ts';

test('lists that differ by a large prime are two constants', () => {
  const program = programOf(
    'x = encrypt([1, 0]) | a = x + [5, 7] | b = x + [9007199254740886, 7] | output a, b',
  );
  expect(onCleartext(program)).toEqual({ a: [6, 7], b: [9007199254740887, 7] });
});

test.each([
  ['9007199254740995.0', 9007199254740995n],
  ['9.007199254740995e15', 9007199254740995n],
  ['3.0 * 9007199254740995', 27021597764222985n],
  ['1500e-2', 15n],
])('%s is exactly %s under BFV', (written, value) => {
  expect(programOf(`scheme: bfv | y = encrypt([${written}]) | output y`).outputs[0].expected).toEqual([
    value,
  ]);
});

test('a fraction that a float would hide is no integer, and 2.0 still asks for CKKS', () => {
  expect(errorsOf(compiled('scheme: bfv | y = encrypt([9007199254740995.5])'))).toEqual(['wrong-scheme@2']);
  expect(compiled('y = encrypt([2.0])').scheme).toBe('ckks');
});

test.each([
  ['multiply(p, encrypt(polynomial([1, 0, 5])))', [2, 3, 10, 15]],
  ['multiply_plain(p, polynomial([0, 1]))', [0, 2, 3]],
  ['multiply_plain(p, encode(2))', [4, 6]],
  ['square(p)', [4, 12, 9]],
  ['exponentiate(p, 3)', [8, 36, 54, 27]],
  ['multiply_many([p, p, p])', [8, 36, 54, 27]],
])('%s has all its coefficients', (call, wanted) => {
  expect(onCleartext(programOf(`p = encrypt(polynomial([2, 3])) | y = ${call} | output y`))['y']).toEqual(
    wanted,
  );
});

test('primes that nothing rescales by get no warning, and those that something does get one', () => {
  const start = 'degree: 8192 | coeff_modulus: [45, 45, 45, 45] | scale: 2^35 | y = square(encrypt([1.5]))';
  expect(compiled(start).diagnostics).toEqual([]);
  expect(compiled(`${start} | z = rescale_to_next(y)`).diagnostics).toMatchObject([{ code: 'thin-margin' }]);
});

test('no plain modulus over 60 bits is advised', () => {
  expect(compiled(`${BFV}y = encrypt([2^70])`).diagnostics[0].message).toContain(
    'No plain modulus holds that',
  );
  expect(compiled(`${BFV}y = encrypt([2^30])`).diagnostics[0].message).toContain('above 2147483648');
});
