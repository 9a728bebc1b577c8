import { expect, test } from 'vitest';
import { programOf } from '../../testing/compiled.ts';
import { routesWithin } from './routes.ts';

const ROW = 4096;
const uses = new Map([1, 2, 4, 8, 16, 32, 64, -3, -1024].map((step) => [step, step === 8 ? 50 : 1]));

test.each([9, 6, 4])('%i keys still make every turn', (most) => {
  const routes = routesWithin(most, uses, ROW);
  expect(uses.size - routes.size).toBe(most);
  expect(routes.has(8)).toBe(false);
  for (const [step, route] of routes) {
    expect(route.filter((key) => routes.has(key) || !uses.has(key))).toEqual([]);
    expect(Math.abs((route.reduce((a, b) => a + b) - step) % ROW)).toBe(0);
  }
});

test('a long chain gets only the keys that fit in memory', () => {
  const chain = `[60, ${'45, '.repeat(16)}60]`;
  const { keys, steps } = programOf(
    `degree: 32768 | coeff_modulus: ${chain} | scale: 2^45 | x = encrypt(linspace(0, 1, 16000)) | output y = sum(x)`,
  );
  expect(keys.galoisSteps.length).toBeLessThan(8);
  expect(steps.some(({ reason }) => reason?.includes('spares a key'))).toBe(true);
});
