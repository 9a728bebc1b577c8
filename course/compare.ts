import type { Scalar } from '../formats/common/values.ts';
import { measures, readMeasure } from './measures.ts';
import type { FigureBound, LessonReport } from './model.ts';

const SHOWN = 8;

export function showNumber(value: Scalar): string {
  return typeof value === 'bigint' || Number.isInteger(value) ? String(value) : String(+value.toPrecision(8));
}

export function showList(values: readonly Scalar[]): string {
  return `[${values.slice(0, SHOWN).map(showNumber).join(', ')}${values.length > SHOWN ? ', …' : ''}]`;
}

function isClose(got: Scalar, wanted: Scalar, within: number): boolean {
  const gap =
    typeof got === 'bigint' && typeof wanted === 'bigint' ? got - wanted : Number(got) - Number(wanted);
  return Math.abs(Number(gap)) <= within;
}

export interface Wanted {
  name: string;
  values: readonly Scalar[];
  within: number;
  /** Positions that are not judged. */
  blurred?: readonly number[];
}

/** Says how the values differ from the wanted ones, or gives null. */
export function difference(got: readonly Scalar[], { name, values, within, blurred }: Wanted): string | null {
  if (got.length !== values.length)
    return `${name} has ${got.length} ${got.length === 1 ? 'value' : 'values'}, and should have ${values.length}.`;
  const skipped = new Set(blurred);
  const at = got.findIndex((value, i) => !skipped.has(i) && !isClose(value, values[i] ?? NaN, within));
  if (at < 0) return null;
  const margin = within > 0 ? `, to within ${+within.toPrecision(2)}` : '';
  if (at < SHOWN) return `${name} is ${showList(got)}, and should be ${showList(values)}${margin}.`;
  return `${name}[${at}] is ${showNumber(got[at] ?? NaN)}, and should be ${showNumber(values[at] ?? NaN)}${margin}.`;
}

function showLimits({ low, high }: FigureBound): string {
  if (low === -Infinity) return `at most ${high}`;
  if (high === Infinity) return `at least ${low}`;
  return low === high ? String(low) : `${low} to ${high}`;
}

/** Says how a figure misses its bound, or gives null. */
export function missedBound(outcome: LessonReport, bound: FigureBound): string | null {
  const value = readMeasure(outcome, bound.measure, bound.of);
  if (value !== null && value >= bound.low && value <= bound.high) return null;
  const { label, unit = '' } = measures[bound.measure];
  const subject = bound.of === null ? label : `${label} of ${bound.of}`;
  const found = value === null ? 'not known' : showNumber(value) + unit;
  return `${subject} is ${found}, and should be ${showLimits(bound)}${unit}.`;
}
