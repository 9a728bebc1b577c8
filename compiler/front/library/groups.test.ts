import { compile } from '../../compile.ts';
import { expect, test } from 'vitest';
import { compiled, largestGap, onCleartext, programOf } from '../../testing/compiled.ts';

const messages = (group) =>
  compiled(`x = encrypt([10, 20, 30]) | g = ${group} | output y = group_sum(x, g, 3)`).diagnostics.map(
    ({ message }) => message,
  );

test.each(['[1, 2, 3]', 'encrypt([1, 2, 3])'])('a row of %s that no total counts is noted', (group) => {
  expect(messages(group)).toEqual([expect.stringContaining('1 row whose group, such as 3,')]);
});

test.each(['[0, 2, 2]', 'encrypt([1, 2, 3]) - 1'])('the groups %s are all counted', (group) => {
  expect(messages(group)).toEqual([]);
});

test.each([
  ['sums', ['a', 'b']],
  ['reveal(sums) / 2', ['a', 'b']],
  ['sums[::-1]', undefined],
  ['rotate_vector(sums, 1)', undefined],
])('%s goes by the names %j', (formula, names) => {
  const text = `x = encrypt([1.5, 2, 3])
g = column("t.csv", "team", categories: ["a", "b"])
sums = group_sum(x, g, 2)
output y = ${formula}`;
  const { program } = compile(text, new Map([['t.csv', Buffer.from('team\nb\na\nb\n')]]));
  expect(program.values.at(-1).view?.names).toEqual(names);
});

test.each([2, 3, 8, 9])('under CKKS, %i encrypted groups get their own totals', (count) => {
  const groups = Array.from({ length: 20 }, (_, row) => (row * 7) % count);
  const program = programOf(
    `precision: 0.01 | x = encrypt(arange(20) + 0.5) | g = encrypt([${groups.join()}]) | output y = group_sum(x, g, ${count})`,
  );
  const totals = Array.from({ length: count }, (_, group) =>
    groups.reduce((total, own, row) => total + (own === group ? row + 0.5 : 0), 0),
  );
  expect(largestGap(onCleartext(program).y, totals)).toBeLessThan(0.01);
});
