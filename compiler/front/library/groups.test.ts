import { expect, test } from 'vitest';
import { compiled } from '../../testing/compiled.ts';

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
