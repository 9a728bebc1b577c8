import { expect, test } from 'vitest';
import { compile } from '../compiler/compile.ts';
import { estimate } from './estimate.ts';
import { KEPT_BYTES } from '../compiler/memory/results.ts';
import { Bench } from './testing/harness.ts';

const SETTINGS = 'scheme: bfv\ndegree: 8192\ncoeff_modulus: default\nplain_modulus: 20 bits\n';
const chain = (line: string, count: number) =>
  `${SETTINGS}x = encrypt([0, 0])\n${`${line}\n`.repeat(count)}output x`;
const estimateOf = (text: string, pace?: number) => estimate(compile(text, new Map()).program!, pace);

test('the memory is within a factor of two of what SEAL takes', async () => {
  const text = chain('x = negate(x)', 150).replace('output', 'x = rotate_rows(x, 1)\noutput');
  const bench = new Bench();
  await bench.run(text, { checks: false });
  expect(Math.abs(Math.log2(estimateOf(text).bytes / bench.engine.memoryBytes))).toBeLessThan(1);
});

test('a long script takes time in proportion, and bounded memory', () => {
  const [short, long] = [estimateOf(chain('x = negate(x)', 1000)), estimateOf(chain('x = negate(x)', 4000))];
  expect(long.parts.checks / short.parts.checks).toBeCloseTo(4, 1);
  expect(long.bytes).toBe(short.bytes);
  expect(long.bytes).toBeLessThan(1.5 * KEPT_BYTES);
});

test('the pace of earlier runs scales the time only', () => {
  const text = chain('x = negate(x)', 3);
  expect(estimateOf(text, 3)).toMatchObject({
    ms: expect.closeTo(3 * estimateOf(text).ms),
    bytes: estimateOf(text).bytes,
  });
});
