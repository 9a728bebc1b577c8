import { expect, test } from 'vitest';
import { bitsOfLink } from './form.ts';
import { typedNumber, typedPlainModulus, typedPrimes, typedScale } from './typed.ts';

test.each([
  ['50', { coeff_modulus: '[36, 50, 37]' }],
  ['', { coeff_modulus: '[36, 37]' }],
  ['60,40,40,60', { coeff_modulus: '[60, 40, 40, 60]' }],
  ['[60, 40 60]', { coeff_modulus: '[60, 40, 60]' }],
  ['68719403009', { coeff_modulus: '[36, 68719403009, 37]' }],
  ['64', 'A prime has 2 to 60 bits in SEAL, not 64.'],
  ['60, 0', 'A prime has 2 to 60 bits in SEAL, not 0.'],
  ['4.5', expect.stringContaining('“4.5” is no size of a prime')],
])('%j in the box of a prime', (text, expected) => {
  expect(typedPrimes([36n, 36n, 37n], 1, text)).toEqual(expected);
});

test('a size over 60 in the script is shown as written, and a prime by its bits', () => {
  expect([64n, 12289n].map(bitsOfLink)).toEqual([64, 14]);
});

test.each([
  ['20', 'bits', '20 bits'],
  ['20', 'value', '20'],
  ['20 bits', 'value', '20 bits'],
  ['65537', 'bits', '65537'],
  ['2^16 + 1', 'bits', '2^16 + 1'],
  ['Auto', 'bits', null],
])('a plain modulus of %s, given as %s', (text, unit, expected) => {
  expect(typedPlainModulus(text, unit)).toEqual({ plain_modulus: expected });
});

test('only a number gets into a setting', () => {
  expect([typedScale('40'), typedNumber('precision', '1e-6')]).toEqual([
    { scale: '2^40' },
    { precision: '1e-6' },
  ]);
  for (const text of ['abc', '2^', '1 # 2', '1\nx = 2', '[1', '[1]', '"2"'])
    expect(typedScale(text)).toContain('Write one such as 2^40');
});
