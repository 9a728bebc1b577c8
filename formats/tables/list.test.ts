import { expect, test } from 'vitest';
import { problemOf } from '../bytes/testing/damage.ts';
import { parseNumbers } from './list.ts';

test.each([
  ['', []],
  ['1, 2, 3,', [1n, 2n, 3n]],
  ['[ 1 -2 -3]', [1n, -2n, -3n]],
  ['[1.  0.5 2. ]', [1n, 0.5, 2n]],
  ['1 000, 2 500', [1000n, 2500n]],
  ['1 000\n980', [1000n, 980n]],
  ['1,2,3', [1n, 2n, 3n]],
  ['1,234', [1n, 234n]],
  ['[1 2  3]', [1n, 2n, 3n]],
  ['100 200\r\n300\n', [100n, 200n, 300n]],
  ['1,\n2,\n3', [1n, 2n, 3n]],
  ['1,2,3\n4,5,6', [1n, 2n, 3n, 4n, 5n, 6n]],
  ['−2, 1.250, .5, 1e-3', [-2n, 1.25, 0.5, 0.001]],
  ['1.250\n2', [1.25, 2n]],
  ['1,\u00a02', [1n, 2n]],
  ['9007199254740993', [9007199254740993n]],
  ['1,5; 2,5', [1.5, 2.5]],
  ['1\t2\n3\t4\n', [1n, 2n, 3n, 4n]],
  ['\t1\n\t2', [1n, 2n]],
  ['Pay\n1.250,50\n980,00\n-12,25', [1250.5, 980n, -12.25]],
  ['$1,250.50\n$980', [1250.5, 980n]],
  ['1\u00a0250\n980', [1250n, 980n]],
])('%j is %s', (text, values) => {
  expect(parseNumbers(text)).toEqual(values);
});

test.each([
  ['1, two, 3', 'Value 2 holds "two"'],
  ['1,,3', 'Value 2 is empty'],
  ['1\t\t3', 'Value 2 is empty'],
  ['1, NaN', 'not a number'],
  ['1 250, 2 500', 'ambiguous'],
  ['1 000 2 000', 'ambiguous'],
  ['1,000', 'ambiguous'],
  ['1,5 2,5', 'ambiguous'],
  ['1,250.50, 980', 'ambiguous'],
  ['1,5\n2,5', 'ambiguous'],
])('%j says %s', (text, words) => {
  expect(problemOf(() => parseNumbers(text))).toMatchObject({
    code: 'bad-data',
    message: expect.stringContaining(words),
  });
});
