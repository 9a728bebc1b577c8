import { expect, it } from 'vitest';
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

it('writes as many digits as fit, and never a part of a number', () => {
  expect([briefly(0.256, 4), briefly(-0.256, 3), briefly(1e-9, 4), briefly(12_345n, 3)]).toEqual([
    '0.26',
    '-.3',
    '0',
    '…',
  ]);
});
