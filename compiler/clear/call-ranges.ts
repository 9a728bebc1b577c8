import type { Interval } from '../../formats/common/values.ts';
import { minus, negated, plus, raised, times, ZERO } from '../interval.ts';

/** Where a call's result lies, given where its operands do. */
export type RangeRule = (operands: readonly Interval[], argument: number) => Interval;

export const sum: RangeRule = (operands) => operands.reduce(plus);
export const product: RangeRule = (operands) => operands.reduce(times);
export const difference: RangeRule = ([a = ZERO, b = ZERO]) => minus(a, b);
export const negation: RangeRule = ([a = ZERO]) => negated(a);
export const square: RangeRule = ([a = ZERO]) => raised(a, 2n);
export const power: RangeRule = ([a = ZERO], exponent) => raised(a, BigInt(exponent));
