import { expect, test } from 'vitest';
import { BGV, compiled } from '../../compiler/testing/compiled.ts';
import { applyEdits } from '../../formats/common/diagnostic.ts';
import { smallerParameters } from './advice.ts';

test('parameters that are larger than needed are pointed out, and small ones are not', () => {
  const roomy = compiled(`${BGV}x = encrypt([1, 2]) | y = x * x | output y`);
  const advice = smallerParameters(roomy)!;
  expect(advice.message).toContain('Degree 4096');
  expect(smallerParameters(compiled(applyEdits(roomy.script.text, advice.fix.edits)))).toBeNull();
});
