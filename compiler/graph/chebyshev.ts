import type { Interval } from '../../formats/common/values.ts';

/** Clenshaw's rule. */
export function chebyshevAt(coefficients: readonly number[], x: number): number {
  let [next, after] = [0, 0];
  for (let index = coefficients.length - 1; index > 0; index -= 1) {
    const value = (coefficients[index] ?? 0) + 2 * x * next - after;
    after = next;
    next = value;
  }
  return (coefficients[0] ?? 0) + x * next - after;
}

export function toUnit([low, high]: Interval, x: number): number {
  return (2 * x - low - high) / (high - low);
}
