import { expect, test } from 'vitest';
import { CKKS, compiled, largestGap, onCleartext, programOf } from '../../testing/compiled.ts';

test.each([
  ['y = encrypt([40000.5, 2])', 1e-3, 40.0005],
  ['y = encrypt([0.02, -0.05])', 5e-5, 1e-3],
  ['y = encrypt([0.0])', 1e-3, 1e-3],
  ['y = encrypt([0.1]) + 0.2 - 0.3', 1e-3, 1e-3],
  ['y = (encrypt([0.1]) + 0.2 - 0.3)^2', 1e-3, 1e-3],
  ['y = encrypt([0.5]) * 1e-9', 5e-13, 1e-3],
  ['precision: 0.25 | y = encrypt([0.001])', 0.25, 0.25],
])('%s has the aim %d and the limit %d', (lines, aim, limit) => {
  const [output] = programOf(`${lines} | output y`).outputs;
  expect(output.aim / aim).toBeCloseTo(1);
  expect(output.tolerance / limit).toBeCloseTo(1);
});

test.each(['y = mean(encrypt(linspace(30000, 90001, 1200)))', 'y = encrypt([800.0, 2])^3'])(
  'chosen parameters keep %s within 0.001',
  (line) => {
    const { steps, outputs } = programOf(`${line} | output y`);
    expect(steps[outputs[0].step!].forecast.error).toBeLessThan(1e-3);
  },
);

test.each(['', CKKS])('a function of small values keeps three digits under %j', (settings) => {
  const program = programOf(`${settings}y = tanh(encrypt([0.0002, 0.0006], range: [0, 0.0008])) | output y`);
  expect(largestGap(onCleartext(program)['y'], [0.0002, 0.0006].map(Math.tanh))).toBeLessThan(6e-7);
});

test('an aim that is out of reach costs a bounded degree, spares the other outputs, and is reported', () => {
  const { program, choices, diagnostics } = compiled(
    'x = encrypt([3e8, 1.5]) | y = x^3 | z = x * 1e-9 | output y, z',
  );
  expect(diagnostics).toEqual([]);
  expect(program!.parameters.degree).toBeLessThanOrEqual(16384);
  const reasons = choices.map(({ why }) => why).join();
  expect(reasons).toMatch(/aim is out of reach.* y to within/);
  expect(reasons).not.toMatch(/z to within/);
});

test('a chain that is too short for the aim still serves the limit', () => {
  const program = programOf(`${CKKS}y = 5000 * exp(encrypt([0.25], range: [0, 0.5])) | output y`);
  expect(largestGap(onCleartext(program)['y'], [5000 * Math.exp(0.25)])).toBeLessThan(6.5);
});
