import type { NamedValue } from '../../compiler/program.ts';
import { differs } from '../../engine/checks/accuracy.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { elementName } from '../../formats/common/words.ts';

const LONGEST_NAME = 20;

/** Decrypted values beside what they should be. */
export interface Series {
  name: string;
  values: readonly Scalar[];
  expected: readonly Scalar[] | null;
  /** Set where the values are an array's elements, row by row, wherever they lie. */
  shape?: readonly number[];
  /** The number of the first slot. */
  from: number;
  unit: 'slot' | 'coefficient';
  /** A larger gap than this marks a value as wrong. */
  tolerance: number;
  /** A smaller gap marks a value too, if it is over this and over 1% of the value. */
  aim?: number;
  /** CKKS: the largest gap. */
  error: number | null;
  /** Positions that are not judged. */
  blurred?: ReadonlySet<number>;
  view: NamedValue['view'];
}

/** An index into `shape`, as in "2, 0". A group goes by its name. */
export function indexText({ view }: Series, shape: readonly number[], index: number): string {
  const text = elementName('', shape, index).slice(1, -1);
  if (view?.kind !== 'groups') return text;
  return text.replace(/^\d+/, (first) => shortened(view.names[Number(first)] ?? first));
}

function shortened(name: string): string {
  return name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;
}

export function gapAt({ values, expected }: Series, index: number): number | null {
  const [value, wanted] = [values[index], expected?.[index]];
  if (value === undefined || wanted === undefined) return null;
  return Math.abs(
    typeof value === 'bigint' && typeof wanted === 'bigint'
      ? Number(value - wanted)
      : Number(value) - Number(wanted),
  );
}

export function isWrongAt(series: Series, index: number): boolean {
  const gap = gapAt(series, index);
  return gap !== null && !(gap <= series.tolerance) && !series.blurred?.has(index);
}

/** Wrong, or allowed but far from the aim. */
export function differsAt(series: Series, index: number): boolean {
  const { expected, tolerance, aim = tolerance, blurred } = series;
  const gap = gapAt(series, index);
  return gap !== null && differs(gap, expected?.[index] ?? 0, { aim, tolerance }) && !blurred?.has(index);
}

export function differingPositions(series: Series): number[] {
  return [...series.values.keys()].filter((index) => differsAt(series, index));
}

/** What is no printable character shows as a dot. Zeros at the end are unused slots. */
export function asText(values: readonly Scalar[]): string {
  const codes = values.map((value) => Math.round(Number(value)));
  const used = codes.slice(0, codes.findLastIndex((code) => code !== 0) + 1);
  return used
    .map((code) =>
      code >= 0 && code <= 0x10ffff ? String.fromCodePoint(code).replace(/[^\P{C}\n]/u, '·') : '·',
    )
    .join('');
}

/** Pictures keep their own levels. Anything else is stretched from black to white. */
export function greyLevels(values: readonly Scalar[], isImage: boolean): number[] {
  const numbers = values.map(Number);
  const [low, high] = extremesOf(numbers);
  if ((isImage && low > -1 && high < 256) || high === low) return numbers;
  return numbers.map((value) => (255 * (value - low)) / (high - low));
}

/** Of the finite ones. */
export function extremesOf(values: ArrayLike<Scalar>): [low: number, high: number] {
  let [low, high] = [Infinity, -Infinity];
  for (let index = 0; index < values.length; index += 1) {
    const value = Number(values[index]);
    if (!Number.isFinite(value)) continue;
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  return low > high ? [0, 0] : [low, high];
}
