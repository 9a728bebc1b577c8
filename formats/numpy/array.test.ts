import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { damagedCopies, problemOf, resultOrProblem, SEED } from '../bytes/testing/damage.ts';
import { describeArrays, readArray } from './array.ts';

const fixture = (name) => Uint8Array.from(readFileSync(new URL(`fixtures/${name}`, import.meta.url)));
const [kinds, plain, single] = ['kinds.npz', 'plain.npy', 'single.npz'].map(fixture);

test('every type of number is read row by row, in either order and endianness', () => {
  const members = describeArrays(kinds, 'k').filter(({ member }) => /^[<>]/.test(member));
  expect(members).toHaveLength(22);
  for (const { member } of members)
    expect(readArray(kinds, 'k', member), member).toEqual({
      shape: [2, 3, 4],
      values: Float64Array.from({ length: 24 }, (_, index) => index - (member[1] === 'u' ? 0 : 5)),
      whole: member[1] !== 'f',
    });
});

test.each([
  ['long', [3], [0, -1.5, 1e300]],
  ['half', [3], [2 ** -24, 0.0999755859375, Infinity]],
  ['truth', [2], [1, 0]],
  ['large', [2], [2n ** 64n - 1n, 1n]],
  ['one', [], [2.5]],
])('%s', (member, shape, values) => {
  const array = readArray(kinds, 'k', member);
  expect([array.shape, [...array.values]]).toEqual([shape, values]);
});

test('a file with one array needs no name for it', () => {
  expect([...readArray(plain, 'p').values]).toEqual([0.5, 2, 1, 3]);
  expect([...readArray(single, 's').values]).toEqual([1, 2]);
});

test.each([
  ['bad-file', 'pickled Python objects', kinds, 'pickled'],
  ['bad-file', 'complex numbers', kinds, 'complex'],
  ['bad-file', 'text', kinds, 'words'],
  ['bad-file', 'named fields', kinds, 'records'],
  ['bad-data', 'has no array "w"', kinds, 'w'],
  ['bad-data', 'Name one', kinds, undefined],
  ['bad-data', 'Leave out "w"', plain, 'w'],
  ['bad-file', 'is cut short', plain.slice(0, -1), undefined],
  ['bad-file', 'is cut short', single.slice(0, -30), undefined],
  ['bad-file', 'not a NumPy file', Buffer.from('1,2,3'), undefined],
])('%s: %s', (code, words, bytes, member) => {
  expect(problemOf(() => readArray(bytes, 'f', member))).toMatchObject({
    code,
    message: expect.stringContaining(words),
  });
});

test('an array that is too large is refused by its header', () => {
  const huge = Buffer.from(
    Buffer.from(plain).toString('latin1').replace('(2, 2), }      ', '(99999, 9999),}'),
    'latin1',
  );
  for (const bytes of [huge, zipSync({ 'a.npy': huge })])
    expect(problemOf(() => readArray(bytes, 'f')).code).toBe('limit');
});

test('a damaged file gives an array of its stated shape, or a clear error', () => {
  const check = (copy) => {
    const array = resultOrProblem(() => readArray(copy, 'f'));
    if (array) expect(array.values).toHaveLength(array.shape.reduce((a, b) => a * b, 1));
  };
  fc.assert(fc.property(fc.oneof(damagedCopies(plain), damagedCopies(single)), check), {
    seed: SEED,
    numRuns: 300,
  });
});
