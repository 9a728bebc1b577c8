import { expect, test } from 'vitest';
import { compiled, errorsOf, programOf } from '../testing/compiled.ts';

const messageOf = (text: string) =>
  compiled(text).diagnostics.find(({ code }) => code === 'too-deep')!.message;

test.each([
  ['ckks', 'precision: 1e-3 | x = encrypt([0.5], range: [0, 1])', 'x = x * x'],
  ['bfv', 'scheme: bfv | x = encrypt([1, 0], range: [0, 1])', 'x = assume(1 - x * x, range: [0, 1])'],
])('a loop under %s says how many rounds fit, and one more does not', (_, head, body) => {
  const loop = (rounds: number) => `${head} | for i in range(${rounds}): |     ${body} | output x`;
  const most = Number(/Of the 60 rounds of the loop at line 3, (\d+) fit/.exec(messageOf(loop(60)))![1]);
  expect(errorsOf(compiled(loop(most)))).toEqual([]);
  expect(compiled(loop(most + 2)).diagnostics.map(({ code }) => code)).toContain('too-deep');
});

test('the precision that is offered is reached, and half of it is not', () => {
  const script = (precision: number) =>
    `precision: ${precision} | x = encrypt([5], range: [0, 10]) | output y = sqrt(x)`;
  const offered = Number(/A precision of (\S+) can be reached/.exec(messageOf(script(1e-9)))![1]);
  expect(errorsOf(compiled(script(offered)))).toEqual([]);
  expect(errorsOf(compiled(script(offered / 2.01)))).toEqual(['too-deep@3']);
});

test('the levels that are said to fit do', () => {
  const script = (squares: number) =>
    `degree: 8192 | precision: 1e-3 | x = encrypt([0.5], range: [0, 1]) | ${'x = x * x | '.repeat(squares)}output x`;
  const most = Number(/room for (\d+) levels/.exec(messageOf(script(7)))![1]);
  expect(errorsOf(compiled(script(most)))).toEqual([]);
  expect(errorsOf(compiled(script(most + 2)))).toHaveLength(1);
});

test('a chain of activations is refused at the first line that cannot fit', () => {
  const text = `x = encrypt([0.5], range: [-1, 1]) | ${'x = relu(x - 0.01) | '.repeat(50)}output x`;
  expect(errorsOf(compiled(text))).toEqual(['too-deep@4']);
});

test('quick primes are taken for much work, and not for little', () => {
  const largest = (length: number) =>
    Math.max(
      ...programOf(
        `precision: 1e-5 | x = encrypt(linspace(0, 1, ${length})) | output y = sum(x^4)`,
      ).parameters.primes.map((prime) => prime.toString(2).length),
    );
  expect(largest(2)).toBeGreaterThan(50);
  expect(largest(20_000)).toBeLessThanOrEqual(50);
});
