import { expect, test } from 'vitest';
import { readColumn } from './column.ts';
import { previewTable } from './preview.ts';
import { trimTable } from './trim.ts';

const categories = ['EU', 'NA', 'West, "far" Coast'];
const FAR = '"West, ""far"" Coast"';
const ORDERS = `region,pay\nNA,1\nEU,2\nNA,3\n${FAR},4\n`;
const read = (text, options = {}) =>
  readColumn(Buffer.from(text), 't.csv', 'region', { categories, ...options }).values;

test.each([
  ['plain', ORDERS],
  ['with a row of totals', `${ORDERS}Total,10\n`],
  ['with a BOM, CRLF and spaces', `\uFEFF${ORDERS.replaceAll('\n', '\r\n').replace('EU', ' EU ')}`],
  ['alone, ending in what looks like a note', `region\nNA\nEU\nNA\n${FAR}\n`],
])('texts are read as their positions: %s', (_, text) => {
  expect(read(text)).toEqual([1n, 0n, 1n, 2n]);
});

test('an unlisted text and an empty cell are refused with their rows', () => {
  expect(() => read(`${ORDERS}Asia,5\n`)).toThrow(/row 6, column "region" holds "Asia"/);
  expect(() => read(`${ORDERS},5\n`)).toThrow(/row 6, column "region" is empty/);
  expect(read(`${ORDERS},5\n`, { missing: 'skip' })).toHaveLength(4);
});

test('words that recur are offered, and dates and damaged numbers are not', () => {
  const offered = (text) => previewTable('t.csv', Buffer.from(text))[0].columns[0].categories;
  expect(offered(ORDERS)).toEqual(categories);
  expect(offered('day,pay\n2024-01-01,1\n2024-01-01,2\n')).toBeUndefined();
  expect(offered('age,pay\n4,1\nold,2\nold,3\n')).toBeUndefined();
});

test('a table cut down for a link keeps the texts', () => {
  const trimmed = trimTable(Buffer.from(ORDERS), 't.csv', [{ columns: ['region'], categories }]);
  expect(read(trimmed)).toEqual([1n, 0n, 1n, 2n]);
});
