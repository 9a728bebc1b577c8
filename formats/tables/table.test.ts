import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { problemOf } from '../bytes/testing/damage.ts';
import { applyEdits } from '../common/diagnostic.ts';
import { readColumn } from './column.ts';
import { offeringSkip } from './missing.ts';
import { readTable } from './table.ts';

const read = (text, options) => readTable(Buffer.from(text), 't.csv', options);
const column = (text, header, options) => readColumn(Buffer.from(text), 't.csv', header, options);

test.each([
  ['a header', 'a,b\n1.5,2\n3,-4\n'],
  ['a title and a total', 'Report\n\na;b\n1,5;2\n3;-4\n;\n'],
  ['no header', '1.5,2\n3,-4'],
  ['no header, with decimal commas', '1,5;2\n3;-4'],
  ['a title and no header', 'My points\n1.5,2\n3,-4'],
  ['np.savetxt', '1.500000000000000000e+00 2.000000000000000000e+00\n3.0e+00 -4.0e+00\n'],
  ['np.savetxt with a header', '# a b\n 1.5   2\n 3    -4\n'],
  ["pandas' index", ',a,b\n0,1.5,2\n7,3,-4'],
  ["pandas' index and unnamed columns", ',0,1\n0,1.5,2\n1,3,-4'],
  ["pandas' unnamed columns", '0,1\n1.5,2.0\n3.0,-4.0'],
  ["R's row names", '"","a","b"\n"x",1.5,2\n"y",3,-4'],
  ['trailing commas', 'a,b,\n1.5,2,\n3,-4,'],
])('every column of a table with %s', (_, text) => {
  expect(read(text)).toMatchObject({ shape: [2, 2], values: Float64Array.of(1.5, 2, 3, -4), whole: false });
});

test('named columns come in the order given', () => {
  expect(read('name,Age,pay\nA,31,100\nB,45,200', { columns: ['pay', 'age'] })).toEqual({
    shape: [2, 2],
    values: Float64Array.of(100, 31, 200, 45),
    whole: true,
    columns: ['pay', 'Age'],
    skipped: [],
  });
});

test('integers are exact beyond 2^53, and 2.0 is not written as one', () => {
  expect(read('a,b\n9007199254740993,1')).toMatchObject({ values: [9007199254740993n, 1n], whole: true });
  expect(read('a\n2.0\n3').whole).toBe(false);
  expect(read('a;b\n1.000,00;1').whole).toBe(false);
});

test('the sheet is the one that has all the columns', () => {
  const payroll = readFileSync(new URL('fixtures/payroll.xlsx', import.meta.url));
  expect(readTable(payroll, 'p', { columns: ['age', 'pay'] }).values).toEqual(
    Float64Array.of(30, 1250.5, 40, 980, 50, -12.25),
  );
  expect(problemOf(() => readTable(payroll, 'p')).message).toContain('table(…, ["March!Team"])');
});

test.each([
  [
    'name,age,pay\nA,31,100',
    'no numbers in the column "name". Name the columns that you want: table(…, ["age", "pay"])',
  ],
  ['1,2\n3,x\n5,6\n7,8', 'row 2, column "B" holds "x"'],
  ['1,2\n3,4,5\n6,7', '3 cells in row 2'],
  ['1,2,\n3,4,5\n6,7,8', 'row 1, column "C" is empty'],
  ['1,2\n3\n6,7', 'row 2, column "B" is empty'],
  ['100 200\n300 400', 'ambiguous'],
  ['1,05\n2,50', 'ambiguous'],
  ['a,b\n', 'no numbers'],
])('%j says %s', (text, words) => {
  expect(problemOf(() => read(text))).toMatchObject({
    code: 'bad-data',
    message: expect.stringContaining(words),
  });
});

test.each([
  'name,pay,age\nA,100,31\nB,200,45\nTotal,300,',
  'name,pay,age\nA,100,31\nB,200,45\nTotal,300,38',
  'name,pay,age\nA,100,31\nB,200,45\nTotal,300,\nAverage,150,',
])('a total under one column is no row of another: %j', (text) => {
  expect(column(text, 'age').values).toEqual([31n, 45n]);
});

describe('missing cells', () => {
  const gaps = 'id,a,b\n1,70,1\n2,NA,2\n3,90,\n4,null,n/a\n5,80,5\n';
  const notes = 'a,b\n1,2\n3,4\n\n* estimated\nSource: census, 2024\n';

  test('are counted, and skipped where the script says so', () => {
    expect(problemOf(() => column(gaps, 'a')).message).toMatch(/row 3, .* in 2 of 5 rows.*missing: "skip"/);
    expect(column(gaps, 'a', { missing: 'skip' })).toEqual({ values: [70n, 90n, 80n], skipped: [3, 5] });
    expect(read(gaps, { missing: 'skip' })).toMatchObject({ shape: [2, 3], skipped: [3, 4, 5] });
    expect(column('a\n1\n\n\n2\n3', 'a', { missing: 'skip' }).skipped).toEqual([3, 4]);
  });

  test('include the notes under a table, in every column', () => {
    expect(problemOf(() => column(notes, 'b')).message).toContain(
      '2 rows of notes under the table, from row 5',
    );
    expect(column(notes, 'a', { missing: 'skip' })).toEqual({ values: [1n, 3n], skipped: [5, 6] });
    expect(column(notes, 'b', { missing: 'skip' })).toEqual({ values: [2n, 4n], skipped: [5, 6] });
  });

  test.each(['a\n1\n2\noops', 'n,a\nx,1\ny,oops', 'a\nNA\nNA'])('do not excuse %j', (text) => {
    expect(problemOf(() => column(text, 'a', { missing: 'skip' })).code).toBe('bad-data');
  });

  test('come with a fix, which is never applied unasked', () => {
    const { fixes } = problemOf(() => offeringSkip({ start: 7, end: 10 }, () => column(gaps, 'a'))).details;
    expect(applyEdits('f("t", "a")', fixes[0].edits)).toBe('f("t", "a", missing: "skip")');
    expect(fixes[0]).toMatchObject({ title: expect.stringContaining('2 rows'), weakens: true });
  });
});
