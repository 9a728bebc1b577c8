import { expect, it } from 'vitest';
import { valueText } from '../packing/readings.ts';
import { briefly, pooled } from './paint.ts';
import { sheetOf } from './sheet.ts';

it.each([[[7]], [[1000]], [[1, 5]], [[3, 4]], [[5, 1, 3, 2]], [[2, 3, 4, 5]]])(
  'each element of %j has a cell of its own',
  (shape) => {
    const sheet = sheetOf(shape);
    const elements = Array.from({ length: shape.reduce((size, axis) => size * axis) }, (_, index) => index);
    const cells = Array.from({ length: sheet.width * sheet.height }, (_, at) =>
      sheet.indexAt(at % sheet.width, Math.floor(at / sheet.width)),
    );
    expect(cells.filter((index) => index >= 0).toSorted((a, b) => a - b)).toEqual(elements);
    expect(elements.map((index) => sheet.indexAt(sheet.xOf(index), sheet.yOf(index)))).toEqual(elements);
  },
);

it('keeps a lone spike among a million values', () => {
  expect(pooled(sheetOf([1000, 1000]), 50, 50, (index) => Number(index === 123_457))).toContain(123_457);
});

it.each([
  [0.256, 4, '0.26'],
  [-0.256, 3, '-.3'],
  [1e-9, 4, '0'],
  [12_345n, 3, '12K'],
  [499_220.6, 6, '499221'],
  [-499_220.6, 5, '-499K'],
  [1_234_567, 5, '1.23M'],
  [499_220, 3, '5e5'],
  [3e20, 4, '3e20'],
  [7.00001, 2, '7'],
  [7.4, 2, ''],
  [12_345n, 2, ''],
])('writes %s in %i characters as "%s", and never a part of a number', (value, room, text) => {
  expect(briefly(value, room)).toBe(text);
});

it('has the same whole digits in a cell and in the sentence beside it', () => {
  expect(valueText(499_220.6)).toBe(briefly(499_220.6, 6));
});
