import type { Interval } from '../../formats/common/values.ts';

export type Scale = (value: number) => number;

export function linear([low, high]: Interval, [from, to]: Interval): Scale {
  return (value) => (high === low ? (from + to) / 2 : from + ((value - low) / (high - low)) * (to - from));
}

/** Of the finite values; `[0, 1]` where there are none. */
export function extent(...lists: readonly (readonly number[])[]): Interval {
  let [low, high] = [Infinity, -Infinity];
  for (const list of lists)
    for (const value of list) {
      if (!Number.isFinite(value)) continue;
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
  return low <= high ? [low, high] : [0, 1];
}

/** Round numbers, about `count` of them, from at or below the interval to at or above it. */
export function ticks([low, high]: Interval, count: number, whole = false): number[] {
  const span = high - low > Math.abs(high) * 1e-9 ? high - low : Math.abs(high) || 1;
  const rough = Math.max(span / count, whole ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const last = Math.max(first + 1, Math.ceil(high / step));
  return Array.from({ length: last - first + 1 }, (_, index) =>
    Number(((first + index) * step).toPrecision(12)),
  );
}

export function tickText(value: number): string {
  const magnitude = Math.abs(value);
  return magnitude >= 1e5 || (magnitude > 0 && magnitude < 1e-3)
    ? Number(value.toPrecision(3)).toExponential().replace('+', '')
    : String(value);
}

/** The positions worth drawing: the lowest and highest of each bucket, so that no spike is lost. */
export function thinned(values: readonly number[], buckets: number): number[] {
  const finite = [...values.keys()].filter((index) => Number.isFinite(values[index]));
  if (finite.length <= 2 * buckets) return finite;
  const size = Math.ceil(finite.length / buckets);
  const at = (index: number): number => values[index] ?? 0;
  return Array.from({ length: Math.ceil(finite.length / size) }, (_, bucket) => {
    const members = finite.slice(bucket * size, (bucket + 1) * size);
    const lowest = members.reduce((best, index) => (at(index) < at(best) ? index : best));
    const highest = members.reduce((best, index) => (at(index) > at(best) ? index : best));
    return [Math.min(lowest, highest), Math.max(lowest, highest)];
  }).flat();
}

export type Point = readonly [x: number, y: number];

function at([x, y]: Point): string {
  return `${x.toFixed(1)} ${y.toFixed(1)}`;
}

export function linePath(points: readonly Point[]): string {
  return points.length > 0 ? `M${points.map(at).join('L')}` : '';
}

/** With round caps, each is a dot. One path draws thousands of them. */
export function dotsPath(points: readonly Point[]): string {
  return points.map((point) => `M${at(point)}h0`).join('');
}
