import type { Interval } from '../../../formats/common/values.ts';

export const MOST_DEGREE = 1023;

export interface Fit {
  /** Of the Chebyshev polynomials, over the range brought to [-1, 1]. */
  coefficients: number[];
  error: number;
}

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

/** The error between samples can be a little over the error at them. */
const BETWEEN_SAMPLES = 1.1;

/** Takes terms of the Chebyshev series until the error at `count` points, and at zero, where curves bend, is small enough. */
function fitOn(
  curve: (x: number) => number,
  range: Interval,
  tolerance: number,
  count: number,
  most: number,
): Fit {
  const [low, high] = range;
  const points = Float64Array.from({ length: count + 2 }, (_, index) => Math.cos((Math.PI * index) / count));
  points[count + 1] = Math.max(-1, Math.min(1, toUnit(range, 0)));
  const exact = points.map((u) => curve(Math.max(low, Math.min(high, (low * (1 - u) + high * (1 + u)) / 2))));
  const weighted = exact.map((value, index) =>
    index > count ? 0 : (value * (index % count === 0 ? 1 : 2)) / count,
  );
  const left = Float64Array.from(exact);
  let [current, before] = [points.map(() => 1), Float64Array.from(points)];
  const fit: Fit = { coefficients: [], error: Infinity };
  while (fit.error > tolerance && fit.coefficients.length <= most) {
    const found = dot(weighted, current) / (fit.coefficients.length === 0 ? 2 : 1);
    const coefficient = Math.abs(found) < tolerance * 1e-4 ? 0 : found;
    fit.coefficients.push(coefficient);
    let worst = 0;
    for (let index = 0; index < left.length; index += 1) {
      const basis = current[index] ?? 0;
      worst = Math.max(worst, Math.abs((left[index] = (left[index] ?? 0) - coefficient * basis)));
      before[index] = 2 * (points[index] ?? 0) * basis - (before[index] ?? 0);
    }
    fit.error = worst * BETWEEN_SAMPLES;
    [current, before] = [before, current];
  }
  return fit;
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index += 1) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return sum;
}

/** The lowest degree that keeps within the tolerance; failing that, the fit of degree `most`, with its larger error. */
export function fitCurve(
  curve: (x: number) => number,
  range: Interval,
  tolerance: number,
  most = MOST_DEGREE,
): Fit {
  const rough = fitOn(curve, range, tolerance, 1024, Math.min(most, 127));
  return rough.error <= tolerance || most <= 127 ? rough : fitOn(curve, range, tolerance, 4096, most);
}
