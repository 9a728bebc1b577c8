import type { Interval } from '../../../formats/common/values.ts';
import { toUnit } from '../../graph/chebyshev.ts';
import { type Curve, isDefinedOn } from '../../graph/curves.ts';
import { remembering } from './memory.ts';

export const MOST_DEGREE = 1023;

/** One polynomial for |x| is shallower than a row of them. Past this degree its many terms cost more than that saves. */
export const MOST_DEGREE_FOR_A_BEND = 511;

export interface Fit {
  /** Of the Chebyshev polynomials, over the range brought to [-1, 1]. */
  coefficients: number[];
  error: number;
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

const fits = remembering<Fit>();

export function fitOf(
  { name, at }: Pick<Curve, 'name' | 'at'>,
  range: Interval,
  tolerance: number,
  most = MOST_DEGREE,
): Fit {
  return fits(`${name} ${range.join()} ${tolerance} ${most}`, () => fitCurve(at, range, tolerance, most));
}

/** With room for the error that earlier approximations may have left in a value, as far as the curve has values. */
export function widened([low, high]: Interval, slack: number, curve: Pick<Curve, 'domain'>): Interval {
  const margin = Math.max(slack, low === high ? 1e-3 * Math.max(1e-3, Math.abs(low)) : 0);
  const wider: Interval = [low - margin, high + margin];
  if (isDefinedOn(curve, wider)) return wider;
  return low >= 0 ? [low / 2, high + margin] : [low - margin, high / 2];
}
