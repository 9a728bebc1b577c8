// Ranges, element by element. They repeat, so a table with one range for each column keeps only those.
import type { Interval } from '../../formats/common/values.ts';
import { hullOf } from '../interval.ts';
import type { Ranges, Shape, Values } from './model.ts';

/** Past this many, one range stands for all. */
const MOST_RANGES = 2 ** 18;

export function uniform([low, high]: Interval): Ranges {
  return { low: Float64Array.of(low), high: Float64Array.of(high) };
}

export function rangeAt({ low, high }: Ranges, element: number): Interval {
  return [low[element % low.length] ?? NaN, high[element % low.length] ?? NaN];
}

const hulls = new WeakMap<Ranges, Interval>();

export function hullOfRanges(ranges: Ranges): Interval {
  const hull = hulls.get(ranges) ?? [hullOf(ranges.low)[0], hullOf(ranges.high)[1]];
  hulls.set(ranges, hull);
  return hull;
}

export function repeatsAfter(values: ArrayLike<unknown>, period: number): boolean {
  if (values.length % period !== 0) return false;
  for (let index = period; index < values.length; index += 1)
    if (values[index] !== values[index - period]) return false;
  return true;
}

/** The sizes of an array's last axes together, from none of them to all. */
export function periodsOf(shape: Shape): number[] {
  return shape.reduceRight((periods, size) => [...periods, size * (periods.at(-1) ?? 1)], [1]);
}

/** The shortest lists that say the same. */
export function shortened(ranges: Ranges, shape: Shape): Ranges {
  const { low, high } = ranges;
  const period = periodsOf(shape).find((each) => repeatsAfter(low, each) && repeatsAfter(high, each));
  if ((period ?? low.length) > MOST_RANGES) return uniform(hullOfRanges(ranges));
  return period && period < low.length ? { low: low.slice(0, period), high: high.slice(0, period) } : ranges;
}

export function rangesBy(count: number, at: (element: number) => Interval): Ranges {
  const ranges = { low: new Float64Array(count), high: new Float64Array(count) };
  for (let element = 0; element < count; element += 1) {
    const range = at(element);
    ranges.low[element] = range[0];
    ranges.high[element] = range[1];
  }
  return ranges;
}

export function rangesOfValues(values: Values, shape: Shape): Ranges {
  const points = new Float64Array(values.length);
  for (let index = 0; index < values.length; index += 1) points[index] = Number(values[index]);
  return shortened({ low: points, high: points }, shape);
}

function greatestDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestDivisor(b, a % b);
}

/** After how many elements two repeating lists repeat together. */
export function commonPeriod(a: number, b: number): number {
  return (a / greatestDivisor(a, b)) * b;
}

export function pairRanges(a: Ranges, b: Ranges, combine: (a: Interval, b: Interval) => Interval): Ranges {
  return rangesBy(commonPeriod(a.low.length, b.low.length), (element) =>
    combine(rangeAt(a, element), rangeAt(b, element)),
  );
}

export function mapRanges(ranges: Ranges, change: (range: Interval) => Interval): Ranges {
  return rangesBy(ranges.low.length, (element) => change(rangeAt(ranges, element)));
}

/** The first element that lies outside its range, or -1. A little slack forgives rounding. */
export function firstOutside(values: Values, { low, high }: Ranges): number {
  for (let element = 0; element < values.length; element += 1) {
    const [from = 0, to = 0] = [low[element % low.length], high[element % low.length]];
    const value = values[element];
    const slack = typeof value === 'bigint' ? 0 : 1e-12 * Math.max(Math.abs(from), Math.abs(to));
    if (Number(value) < from - slack || Number(value) > to + slack) return element;
  }
  return -1;
}
