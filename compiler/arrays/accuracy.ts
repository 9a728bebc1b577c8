import type { Scalar } from '../../formats/common/values.ts';

/** How near to its cleartext an output should be. Both are `precision` where that is set, and 0 for integers. */
export interface Accuracy {
  /** What chosen parameters and approximations try to reach. */
  aim: number;
  /** Past this the output is wrong. */
  limit: number;
}

const THOUSANDTH = 1e-3;

export function largestOf(values: Iterable<Scalar>): number {
  let largest = 0;
  for (const value of values) {
    const size = Math.abs(Number(value));
    if (size > largest && size < Infinity) largest = size;
  }
  return largest;
}

/** With no `precision`: three decimals, or three digits of the largest value. The aim is the finer of the two. */
export function defaultAccuracy(largest: number): Accuracy {
  return { aim: THOUSANDTH * Math.min(1, largest || 1), limit: THOUSANDTH * Math.max(1, largest) };
}
