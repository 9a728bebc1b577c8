import { expect, test } from 'vitest';
import { compile } from '../../compiler/compile.ts';
import { createEngine } from '../../engine/engine.ts';
import { WRITTEN_DIGITS } from './hands.ts';
import { pictureOf, SIDE } from './picture.ts';
import { DIGIT_SCRIPT, digitFiles, readingOf, settledScript } from './reading.ts';

test('a picture does not depend on where the digit was drawn, or how large', () => {
  const small = WRITTEN_DIGITS[4].map((stroke) => stroke.map(([x, y]) => [7 + x / 5, 60 + y / 5]));
  const usual = pictureOf(WRITTEN_DIGITS[4]);
  pictureOf(small).forEach((ink, pixel) => expect(ink).toBeCloseTo(usual[pixel]));
});

test('nothing is a blank picture, and a tap a dot in the middle', () => {
  expect(new Set(pictureOf([]))).toEqual(new Set([0]));
  expect(pictureOf([[[3, 90]]])[14 * SIDE + 14]).toBe(1);
});

test('the network reads each written digit, within the ranges of its samples', async () => {
  const text = settledScript(compile(DIGIT_SCRIPT, await digitFiles(pictureOf([]))));
  for (const [digit, strokes] of WRITTEN_DIGITS.entries()) {
    const { program, diagnostics } = compile(text, await digitFiles(pictureOf(strokes)));
    expect(diagnostics).toEqual([]);
    expect(program.outputs[0].expected).toEqual([digit]);
  }
});

test('an encrypted run gives the digit and its stages, and doubts a picture unlike any sample', async () => {
  const engine = createEngine();
  const run = async (text, picture, keys) =>
    engine.run({ text, files: await digitFiles(picture), keys, checks: false });
  const report = await run(DIGIT_SCRIPT, pictureOf(WRITTEN_DIGITS[3]), null);
  const { digit, doubt, error, stages } = readingOf(report);
  expect({ digit, doubt }).toEqual({ digit: 3, doubt: null });
  expect(error).toBeGreaterThan(0);
  expect(report.program.parameters.security).toBe(128);
  expect(stages.map(({ name }) => name).join()).toBe(
    'Encrypt,Convolution,Square,Dense layer,Square,Dense layer,Decrypt',
  );
  const measured = report.steps.reduce((total, { ms }) => total + ms, report.ms.checks);
  expect(stages.reduce((total, { ms }) => total + ms, 0)).toBeCloseTo(measured);

  const black = await run(settledScript(report), Array(SIDE ** 2).fill(1), report.keySet);
  expect(black.program.parameters).toEqual(report.program.parameters);
  expect(readingOf(black).doubt).toContain('the range that the samples give');
  engine.dispose();
});
