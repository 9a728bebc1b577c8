import { expect, test } from 'vitest';
import { compiled, errorsOf } from '../../compiler/testing/compiled.ts';
import { applyEdits } from '../../formats/common/diagnostic.ts';
import { withFixes } from './index.ts';

const LOOP = 'y = x | for i in range(3): y =';

test.each([
  [
    'bfv',
    'def f(v): return rotate_rows(square(v), 1) | output f(x)',
    'rotate_rows(relinearize(square(v)), 1)',
  ],
  ['bfv', 'output rotate_rows(square(x), 1)', 'rotate_rows(relinearize(square(x)), 1)'],
  ['ckks', `${LOOP} rescale_to_next(relinearize(multiply(y, x))) | output y`, ': y = y * x\n'],
  ['bgv', `${LOOP} 1 + mod_switch_to_next(relinearize(multiply(y, x))) | output y`, '1 + (y * x)\n'],
])('under %s, %j is mended for every round and call', (scheme, lines, mended) => {
  const compilation = compiled(`scheme: ${scheme} | x = encrypt([1, 2]) | ${lines}`);
  const [first] = withFixes(compilation, compilation.diagnostics)[0].fixes;
  const text = applyEdits(compilation.script.text, first.edits);
  expect([text, first.weakens]).toEqual([expect.stringContaining(mended), undefined]);
  expect(errorsOf(compiled(text))).toEqual([]);
});

test('the steps of several rounds are not replaced by one number', () => {
  const compilation = compiled(
    `degree: 4096 | x = encrypt([1, 2]) | ${LOOP} rotate_rows(y, 1500 * i) | output y`,
  );
  const [{ code, fixes }] = withFixes(compilation, compilation.diagnostics);
  expect([code, fixes]).toEqual(['bad-rotation', []]);
});
