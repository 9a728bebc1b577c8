import { expect, test } from 'vitest';
import { applyEdits } from '../formats/common/diagnostic.ts';
import { expand, expandLine } from './expand.ts';
import { compiled, largestGap, onCleartext, programOf } from './testing/compiled.ts';

const SCRIPTS = [
  '# Kept\nx = encrypt([1, 2, 3]) # too | y = 0.5*x^3 + sum(x) | output y',
  'x = encrypt([1, 2, 3]) | x_1 = x*x | x = x_1 + 1 | x = x*x + x_1 | y = x[1] | output x, y',
  'x = encrypt([1, 2, 3]) | y = (x == [1, 5, 3]) - 4 | output y',
  'integers: unsigned | x = encrypt([5, 6]) | y = x * [-1, 2] + 7 | output y',
  'x = encrypt([1, 2]) | m = mean(x) | s = sigmoid(m) | y = log(s + x) | output y',
  'y = dot(encrypt([1, 2]), encode([3, 4])) | z = y - y | output y, z',
];

function expectSameOutputs(text: string, original: string) {
  const [before, after] = [programOf(original), programOf(text)];
  const results = onCleartext(after);
  for (const [index, { name, expected, tolerance }] of before.outputs.entries()) {
    expect(largestGap(expected!, results[name])).toBeLessThanOrEqual(tolerance);
    expect(largestGap(after.outputs[index].expected!, expected!.map(Number))).toBeLessThanOrEqual(tolerance);
  }
}

test.each(SCRIPTS)('%j expands to the same steps, as calls with every setting', (script) => {
  const text = expand(compiled(script));
  const { program, choices } = compiled(text);
  expect(choices).toEqual([]);
  expect(program?.values.filter(({ kind }) => kind !== 'call')).toEqual([]);
  expect(program?.keys).toEqual(programOf(script).keys);
  expectSameOutputs(text, script);
});

test.each(SCRIPTS)('each line of %j expands alone', (script) => {
  const compilation = compiled(script);
  for (const index of compilation.program!.values.keys())
    expectSameOutputs(applyEdits(compilation.script.text, expandLine(compilation, index)), script);
});

test('comments stay, and the formula becomes one', () => {
  expect(expand(compiled(SCRIPTS[0]))).toMatch(
    /# Kept\nx = encrypt\(\[1, 2, 3\]\) # too\n# y = 0\.5\*x\^3 \+ sum\(x\)\n/,
  );
});
