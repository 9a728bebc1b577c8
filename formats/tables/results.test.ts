import { expect, test } from 'vitest';
import { readColumn } from './column.ts';
import { arrayToCsv, resultsToCsv, resultsToJson } from './results.ts';

const y = { name: 'y', from: 2, status: 'wrong', values: [-3n, 2n ** 60n], expected: [-3n, 4n] };
const hidden = { name: '=HYPERLINK("x")', from: 0, status: 'encrypted', values: null, expected: null };

test('CSV keeps text as text, and numbers as numbers', () => {
  expect(resultsToCsv([y, hidden]).split('\r\n')).toEqual([
    '\uFEFFoutput,slot,value,expected,status',
    'y,2,-3,-3,wrong',
    'y,3,1152921504606846976,4,wrong',
    `"'=HYPERLINK(""x"")",,,,encrypted`,
    '',
  ]);
});

test('column() reads the CSV back exactly', () => {
  const values = [1.234, -1e-9, 0.1 + 0.2];
  expect(readColumn(Buffer.from(resultsToCsv([{ ...y, values }])), 'r', 'value').values).toEqual(values);
});

test('JSON holds large integers as strings', () => {
  expect(JSON.parse(resultsToJson([y, hidden])).outputs).toEqual([
    { name: 'y', status: 'wrong', first_slot: 2, values: [-3, '1152921504606846976'], expected: [-3, 4] },
    { name: hidden.name, status: 'encrypted', first_slot: 0, values: null, expected: null },
  ]);
});

test('an array keeps its shape in JSON and in its own CSV', () => {
  const [shape, values] = [
    [2, 1, 3],
    [1, 2, 3, 4, 5, 6.5],
  ];
  expect(JSON.parse(resultsToJson([y])).version).toBe(1);
  expect(JSON.parse(resultsToJson([{ ...y, from: 0, shape, values, expected: null }]))).toEqual({
    format: 'ringside-results',
    version: 2,
    outputs: [{ name: 'y', status: 'wrong', shape, first_slot: 0, values, expected: null }],
  });
  expect(arrayToCsv(shape, values)).toBe('1,2,3\r\n4,5,6.5\r\n');
  expect(arrayToCsv([2], [1n, 2n])).toBe('1\r\n2\r\n');
});
