import type { Interval, Scalar } from '../../../formats/common/values.ts';
import { present } from '../../../formats/parameters/integers.ts';
import type { Parameters } from '../../../formats/parameters/model.ts';
import { add, multiply, type Reduce } from '../../clear/scalar.ts';
import { hull, hullOf, point, ZERO } from '../../interval.ts';
import type { Data } from '../../program.ts';
import { EVERY_SLOT, has, intersection, isSubset, leading, type SlotSet } from './slot-set.ts';

/** Cleartext in a formula: one number for every slot, or a list for some slots, and zero in the others. */
export type Coefficient = Scalar | Scalar[];

const supports = new WeakMap<Scalar[], SlotSet>();

/** The slots that it is meant for. */
export function supportOf(coefficient: Coefficient): SlotSet {
  return Array.isArray(coefficient) ? (supports.get(coefficient) ?? leading(coefficient.length)) : EVERY_SLOT;
}

export function listOver(support: SlotSet, at: (slot: number) => Scalar, reduce: Reduce): Scalar[] {
  const [values, zero]: [Scalar[], Scalar] = [[], reduce(0n)];
  for (let slot = 0; slot < support.end; slot += 1) values.push(has(support, slot) ? reduce(at(slot)) : zero);
  if (support.flags) supports.set(values, support);
  return values;
}

export function isNothing(coefficient: Coefficient): boolean {
  return Array.isArray(coefficient) ? coefficient.every(isNothing) : Number(coefficient) === 0;
}

/** The one value that a list repeats, or the list itself. */
export function simplest(coefficient: Coefficient): Coefficient {
  if (!Array.isArray(coefficient)) return coefficient;
  const [support, last = 0] = [supportOf(coefficient), coefficient.at(-1)];
  return coefficient.every((value, slot) => value === last || !has(support, slot)) ? last : coefficient;
}

function valueAt(coefficient: Coefficient, index: number): Scalar {
  return Array.isArray(coefficient) ? (coefficient[index] ?? 0n) : coefficient;
}

/** The result only counts where both do. */
function combined(
  a: Coefficient,
  b: Coefficient,
  combine: (a: Scalar, b: Scalar) => Scalar,
  reduce: Reduce,
): Coefficient {
  const at = (slot: number): Scalar => combine(valueAt(a, slot), valueAt(b, slot));
  const support = intersection(supportOf(a), supportOf(b));
  return support.end === Infinity ? reduce(at(0)) : listOver(support, at, reduce);
}

export function coefficientProduct(a: Coefficient, b: Coefficient, reduce: Reduce): Coefficient {
  if (!Array.isArray(a) && Number(a) === 1) return b;
  if (!Array.isArray(b) && Number(b) === 1) return a;
  return combined(a, b, multiply, reduce);
}

export function coefficientSum(a: Coefficient, b: Coefficient, reduce: Reduce): Coefficient {
  return !Array.isArray(a) && isNothing(a) ? b : combined(a, b, add, reduce);
}

const hulls = new WeakMap<Scalar[], Interval>();

/** Where it lies in the slots that are used, and in the others. */
export function coefficientRanges(coefficient: Coefficient, used: SlotSet): [Interval, Interval] {
  if (!Array.isArray(coefficient)) return [point(coefficient), point(coefficient)];
  const support = supportOf(coefficient);
  const range =
    hulls.get(coefficient) ??
    hullOf(support.flags ? coefficient.filter((_, slot) => has(support, slot)) : coefficient);
  hulls.set(coefficient, range);
  return [range, isSubset(support, used) ? ZERO : hull(range, ZERO)];
}

const lists = new WeakMap<Scalar[], Data>();

/** As a script would write it. A list belongs to one plain modulus, so its data is kept for the next parameters tried. */
export function dataOf(coefficient: Coefficient, rules: Pick<Parameters, 'plainModulus' | 'integers'>): Data {
  if (!Array.isArray(coefficient)) return { kind: 'number', value: present(coefficient, rules) };
  const data = lists.get(coefficient) ?? listData(coefficient, rules);
  lists.set(coefficient, data);
  return data;
}

function listData(coefficient: Scalar[], rules: Pick<Parameters, 'plainModulus' | 'integers'>): Data {
  const end = Math.max(1, coefficient.findLastIndex((value) => Number(value) !== 0) + 1);
  const kept = end < coefficient.length ? coefficient.slice(0, end) : coefficient;
  const values = rules.plainModulus === null ? kept : kept.map((value) => present(value, rules));
  return end > 1 && values.every((value) => value === values[0])
    ? { kind: 'list', values, origin: { kind: 'fill' } }
    : { kind: 'list', values };
}
