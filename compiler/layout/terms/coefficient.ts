import type { Interval, Scalar } from '../../../formats/common/values.ts';
import { present } from '../../../formats/parameters/integers.ts';
import type { Parameters } from '../../../formats/parameters/model.ts';
import { add, multiply, type Reduce } from '../../clear/scalar.ts';
import { itemAt } from '../../graph/nodes.ts';
import { hull, hullOf, point, ZERO } from '../../interval.ts';
import type { Data } from '../../program.ts';

/** Cleartext in a formula: one number for every slot, or a list for the first slots and zero after them. */
export type Coefficient = Scalar | Scalar[];

export function isNothing(coefficient: Coefficient): boolean {
  return Array.isArray(coefficient) ? coefficient.every(isNothing) : Number(coefficient) === 0;
}

/** The one value that a list repeats, or the list itself. */
export function simplest(coefficient: Coefficient): Coefficient {
  if (!Array.isArray(coefficient)) return coefficient;
  const first = itemAt(coefficient, 0);
  return coefficient.every((value) => value === first) ? first : coefficient;
}

export function repeated(value: Scalar, length: number): Scalar[] {
  const values: Scalar[] = [];
  while (values.length < length) values.push(value);
  return values;
}

export function widthOf(coefficient: Coefficient): number {
  return Array.isArray(coefficient) ? coefficient.length : Infinity;
}

function valueAt(coefficient: Coefficient, index: number): Scalar {
  return Array.isArray(coefficient) ? (coefficient[index] ?? 0n) : coefficient;
}

function combined(
  a: Coefficient,
  b: Coefficient,
  length: number,
  combine: (a: Scalar, b: Scalar) => Scalar,
): Coefficient {
  const at = (index: number): Scalar => combine(valueAt(a, index), valueAt(b, index));
  return length === Infinity ? at(0) : Array.from({ length }, (_, index) => at(index));
}

export function coefficientProduct(a: Coefficient, b: Coefficient, reduce: Reduce): Coefficient {
  if (!Array.isArray(a) && Number(a) === 1) return b;
  if (!Array.isArray(b) && Number(b) === 1) return a;
  return combined(a, b, Math.min(widthOf(a), widthOf(b)), (x, y) => reduce(multiply(x, y)));
}

/** A sum only counts over its shortest list, so the result is no longer than that. */
export function coefficientSum(a: Coefficient, b: Coefficient, reduce: Reduce): Coefficient {
  if (!Array.isArray(a) && isNothing(a)) return b;
  return combined(a, b, Math.min(widthOf(a), widthOf(b)), (x, y) => reduce(add(x, y)));
}

/** Where it lies in the first `width` slots, and in the others. */
export function coefficientRanges(coefficient: Coefficient, width: number): [Interval, Interval] {
  if (!Array.isArray(coefficient)) return [point(coefficient), point(coefficient)];
  const range = hullOf(coefficient);
  return [range, coefficient.length > width ? hull(range, ZERO) : ZERO];
}

const lists = new WeakMap<Scalar[], Data>();

/** As a script would write it. A list belongs to one plain modulus, so its data is kept for the next parameters tried. */
export function dataOf(coefficient: Coefficient, rules: Pick<Parameters, 'plainModulus' | 'integers'>): Data {
  if (!Array.isArray(coefficient)) return { kind: 'number', value: present(coefficient, rules) };
  const data = lists.get(coefficient) ?? listData(coefficient, (value) => present(value, rules));
  lists.set(coefficient, data);
  return data;
}

function listData(coefficient: Scalar[], convert: (value: Scalar) => Scalar): Data {
  const values = coefficient
    .slice(0, Math.max(1, coefficient.findLastIndex((value) => !isNothing(value)) + 1))
    .map(convert);
  return values.length > 1 && !Array.isArray(simplest(values))
    ? { kind: 'list', values, origin: { kind: 'fill' } }
    : { kind: 'list', values };
}
