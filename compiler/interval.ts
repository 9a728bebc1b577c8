import type { Interval, Scalar } from '../formats/common/values.ts';

export const ZERO: Interval = [0, 0];
export const ANYTHING: Interval = [-Infinity, Infinity];

export function point(value: Scalar): Interval {
  return [Number(value), Number(value)];
}

export function hull(a: Interval, b: Interval): Interval {
  return [Math.min(a[0], b[0]), Math.max(a[1], b[1])];
}

export function hullOf(values: readonly Scalar[] | Float64Array): Interval {
  let [low, high] = point(values[0] ?? 0);
  for (let index = 1; index < values.length; index += 1) {
    const value = Number(values[index]);
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  return [low, high];
}

/** An end that cannot be told (infinity less infinity) is unbounded. */
export function plus(a: Interval, b: Interval): Interval {
  const [low, high] = [a[0] + b[0], a[1] + b[1]];
  return [Number.isNaN(low) ? -Infinity : low, Number.isNaN(high) ? Infinity : high];
}

export function negated([low, high]: Interval): Interval {
  return [-high, -low];
}

export function minus(a: Interval, b: Interval): Interval {
  return plus(a, negated(b));
}

/** Zero times an unbounded value is zero. */
export function product(a: number, b: number): number {
  return a === 0 || b === 0 ? 0 : a * b;
}

export function times(a: Interval, b: Interval): Interval {
  const corners = [product(a[0], b[0]), product(a[0], b[1]), product(a[1], b[0]), product(a[1], b[1])];
  return [Math.min(...corners), Math.max(...corners)];
}

export function magnitude([low, high]: Interval): number {
  return Math.max(Math.abs(low), Math.abs(high));
}

export function absolute(range: Interval): Interval {
  return [Math.max(0, range[0], -range[1]), magnitude(range)];
}

export function raised(range: Interval, exponent: bigint): Interval {
  const power = (end: number): number =>
    Math.sign(end) * (Math.abs(end) === 1 ? 1 : Math.abs(end) ** Number(exponent));
  const [low, high] = exponent % 2n === 0n ? absolute(range) : range;
  return exponent === 0n ? [1, 1] : [power(low), power(high)];
}

/** The tighter of two bounds on the same values. */
export function overlap(a: Interval, b: Interval): Interval {
  const [low, high] = [Math.max(a[0], b[0]), Math.min(a[1], b[1])];
  return low <= high ? [low, high] : b;
}

export function contains(outer: Interval, inner: Interval): boolean {
  return outer[0] <= inner[0] && inner[1] <= outer[1];
}

export function isZero([low, high]: Interval): boolean {
  return low === 0 && high === 0;
}

export function isBounded(range: Interval): boolean {
  return Number.isFinite(magnitude(range));
}

const ROUND_FIGURES = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9, 10];

function roundUp(value: number): number {
  if (value === 0) return 0;
  const exponent = Math.floor(Math.log10(Math.abs(value)));
  const figures = ROUND_FIGURES.map((figure) => Math.sign(value) * Number(`${figure}e${exponent}`));
  const above = figures.filter((figure) => figure >= value && Number.isFinite(figure));
  return above.length > 0 ? Math.min(...above) : value;
}

/** Each end moves to a round figure of its own sign, so that the range never gains a pole at zero. */
export function roundedOutward([low, high]: Interval, whole: boolean): Interval {
  const [from, to] = low === high ? hull([low, high], point(low === 0 ? 1 : low / 2)) : [low, high];
  const ends: Interval = [0 - roundUp(-from), roundUp(to)];
  return whole ? [Math.floor(ends[0]), Math.ceil(ends[1])] : ends;
}
