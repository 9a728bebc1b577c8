import { expect, test } from 'vitest';
import { differs, shownToError } from './accuracy.ts';

test.each([
  [8.0000004, 4e-7, '8'],
  [0.00090008, 8e-8, '0.0009'],
  [2704052000.25, 0, '2704052000.25'],
  [27000000123.4, 30, '27000000100'],
  [1.234e-12, 3e-15, '1.23e-12'],
  [0.1 + 0.2, 0, '0.3'],
  [1e30, Infinity, '1e+30'],
  [2n ** 60n, 0, '1152921504606846976'],
])('%s with an error of %s reads %s', (value, error, text) => {
  expect(shownToError(value, error)).toBe(text);
});

test('a value differs past the limit, or past both the aim and 1% of itself', () => {
  const at = (gap: number, value: number) => differs(gap, value, { aim: 1e-3, tolerance: 5 });
  expect([at(6, 5000), at(4, 5000), at(0.1, 8), at(0.05, 8), at(5e-4, 0), at(NaN, 1)]).toEqual([
    true,
    false,
    true,
    false,
    false,
    true,
  ]);
});
