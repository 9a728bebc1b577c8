import { expect, it } from 'vitest';
import { shownExpected, splitDigits, trustedDigits } from './digits.ts';
import { asText, greyLevels, type Series, differingPositions } from './series.ts';

it.each([
  [4.541592, 3e-5, ['4.5415', '92']],
  [-0.00004, 3e-3, ['-0.00', '00']],
  [12.345, 0.3, ['12', '.35']],
  [12345.6, 40, ['123', '46']],
  [7.5, 4e6, ['', '8']],
  [1e30, 1e30, ['', '1e30']],
  [8.0000004, 4e-7, ['8.000000', '40']],
  [1.234e-12, 3e-15, ['1.23e-12', '']],
  [2704052000.25, 0, ['2704052000.250', '']],
  [2n ** 60n, null, ['1152921504606846976', '']],
])('splits %s with an error of %s', (value, error, expected) => {
  expect(splitDigits(value, error)).toEqual(expected);
});

it('counts the digits of the largest value that the error leaves', () => {
  expect([trustedDigits([0.1, -123.4], 2e-3), trustedDigits([1], 9), trustedDigits([1], NaN)]).toEqual([
    5, 0, 0,
  ]);
});

it('finds wrong values exactly, also beyond 2^53, and spares those too close to call', () => {
  const base = { name: 'y', from: 0, unit: 'slot', error: null, view: null } satisfies Partial<Series>;
  expect(
    differingPositions({ ...base, tolerance: 0, values: [1n, 2n ** 59n], expected: [1n, 2n ** 59n + 1n] }),
  ).toEqual([1]);
  expect(
    differingPositions({
      ...base,
      tolerance: 0.1,
      values: [1.05, NaN, 3, 3],
      expected: [1, 2, 0, 0],
      blurred: new Set([2]),
    }),
  ).toEqual([1, 3]);
});

it('marks a small value that is off by more than the aim and 1%, and shows what it should be', () => {
  const series = { tolerance: 1e6, aim: 1e-3, values: [1e9 + 3, 8.5, 1e-4], expected: [1e9, 8, 0] } as Series;
  expect(differingPositions(series)).toEqual([1]);
  expect([0.0009, 8, 100, 1e-12, 1e30, 20n].map(shownExpected)).toEqual([
    '0.0009',
    '8',
    '100',
    '1e-12',
    '1e30',
    '20',
  ]);
});

it('shows any numbers as text and as grey', () => {
  expect(asText([72.0001, 105n, -4, 7, 0xd800, 2e9, 0, 0])).toBe('Hi····');
  expect([greyLevels([10, 20], true), greyLevels([-10, 10], true)]).toEqual([
    [10, 20],
    [0, 255],
  ]);
});
