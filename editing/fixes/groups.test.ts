import { expect, test } from 'vitest';
import { compiled, onCleartext } from '../../compiler/testing/compiled.ts';
import { applyEdits } from '../../formats/common/diagnostic.ts';
import { groupAdvice } from './groups.ts';

const script = (lines) => compiled(`x = encrypt([10, 20, 30, 40]) | ${lines}`);

test.each([
  'g = encrypt([0, 2, 2, 7], range: [0, 7]) | output y = group_sum(x, g, 8)[:3]',
  'output y = group_sum(x, encrypt([0, 2, 2, 7]), 8)[:3]',
])('encrypted groups are told what clear ones would save: %s', (lines) => {
  const before = script(lines);
  const { message, fix } = groupAdvice(before);
  const after = compiled(applyEdits(before.script.text, fix.edits));
  expect(fix.weakens).toBe(true);
  expect(message).toContain(`${after.program.steps.length} calls in place of ${before.program.steps.length}`);
  expect(onCleartext(after.program).y.map(Number)).toEqual([10, 0, 50]);
  expect(groupAdvice(after)).toBeNull();
});

test('the only secret is not given away', () => {
  expect(groupAdvice(compiled('output y = group_sum([1, 1, 1], encrypt([0, 1, 1]), 2)'))).toBeNull();
});
