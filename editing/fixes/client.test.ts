import { expect, test } from 'vitest';
import { parse } from '../../compiler/syntax/parser.ts';
import { compiled } from '../../compiler/testing/compiled.ts';
import { applyEdits } from '../../formats/common/diagnostic.ts';
import { clientPartOf } from './client-part.ts';
import { clientAdvice, clientFixes } from './client.ts';
import { withFixes } from './index.ts';

const INPUTS = 'x = encrypt([2, 4, 9], range: [1, 10]) | y = encrypt([3, 1, 2], range: [1, 10])';

test.each([
  ['output sum(x) / sum(y)', ['sum(x)', 'sum(y)']],
  ['a = sqrt(x) | output y / a + 1', ['x', 'y']],
  ['output 2 * max(x, 3), y / len(y)', ['x']],
  ['a = sqrt(x) | output sqrt(a * y)', ['a * y']],
  ['a = sqrt(x) | output a * y', undefined],
  ['a = sqrt(x) | for i in [1]: y = y + a | output y', undefined],
  ['output sqrt(reveal(x)), sqrt(2) * y', undefined],
])('%s reveals %j', (lines, revealed) => {
  const { script } = parse(`${INPUTS} | ${lines}`.replaceAll(' | ', '\n'));
  const operands = clientPartOf(script)?.operands;
  expect(operands?.map(({ span }) => script.text.slice(span.start, span.end))).toEqual(revealed);
});

test('a script that runs is told what the client would save, and what it would see', () => {
  const before = compiled(`${INPUTS} | output share = x / (sum(y) + 1)`);
  const { message, fix } = clientAdvice(before)!;
  expect(message).toMatch(/would take [01] levels? in place of \d+/);
  expect(fix.title).toBe('Leave the division to the client, which then sees x (all 3 values) and sum(y) + 1');
  const after = compiled(applyEdits(before.script.text, fix.edits));
  expect(after.script.text).toContain('share = reveal(x) / reveal(sum(y) + 1)');
  expect(after.program!.outputs[0].expected).toEqual(
    [2 / 7, 4 / 7, 9 / 7].map((value) => expect.closeTo(value)),
  );
  expect(clientAdvice(after)).toBeNull();
});

test.each([
  ['too-deep', `degree: 4096 | ${INPUTS} | output sqrt(sum(x))`],
  ['wrong-scheme', `scheme: bfv | ${INPUTS} | output sum(x) / sum(y)`],
])('%s gets the offer, but never as a fix to apply unasked', (code, lines) => {
  const compilation = compiled(lines);
  const [diagnostic] = withFixes(compilation, compilation.diagnostics);
  expect(diagnostic.code).toBe(code);
  expect(diagnostic.fixes.at(-1)).toMatchObject({
    title: expect.stringContaining('then sees sum(x)'),
    weakens: true,
  });
});

test.each(['std(x)', 'x.std()', 'np.std(x, axis=0)'])(
  '%s gives the client no more than the variance',
  (formula) => {
    const before = compiled(`${INPUTS} | output s = ${formula}`);
    const { program } = compiled(applyEdits(before.script.text, clientFixes(before)[0].edits));
    expect(program.revealed.map(({ shape }) => shape)).toEqual([[]]);
    expect(program.outputs[0].expected).toEqual([expect.closeTo(Math.sqrt(26 / 3))]);
  },
);

test('a search among too many values is offered to the client', () => {
  const compilation = compiled('x = encrypt(linspace(0, 1, 100)) | output argmin(x)');
  expect(withFixes(compilation, compilation.diagnostics)[0].fixes).toMatchObject([
    { title: expect.stringContaining('Leave the minimum'), weakens: true },
  ]);
});
