import type { Interval, Scalar } from '../../../formats/common/values.ts';
import { add, divide, multiply, subtract } from '../../clear/scalar.ts';
import { hull, plus, point, times } from '../../interval.ts';
import type { TotalKind } from '../model.ts';
import { type FormulaOf, itemAt, rangeOf } from '../nodes.ts';
import { rangeAt, rangesBy } from '../ranges.ts';
import type { Rule } from './rule.ts';

type Total = FormulaOf<'total'>;

interface Reduction {
  of: (values: readonly Scalar[]) => Scalar;
  /** Joins the ranges of two of the values. */
  join: (a: Interval, b: Interval) => Interval;
  /** From the joined range of them all. */
  finish?: (range: Interval, count: number) => Interval;
  slope: (range: Interval, count: number) => number;
}

function sum(values: readonly Scalar[]): Scalar {
  return values.reduce(add, 0n);
}

function variance(values: readonly Scalar[]): Scalar {
  const count = BigInt(values.length);
  const mean = divide(sum(values), count);
  return divide(sum(values.map((value) => subtract(value, mean)).map((gap) => multiply(gap, gap))), count);
}

function best(sign: 1 | -1, what: 'value' | 'place'): Reduction {
  const choose = sign > 0 ? Math.max : Math.min;
  const of: Reduction['of'] = (values) => {
    if (values.some(Number.isNaN)) return NaN;
    const beats = (a: Scalar, b: Scalar): boolean => (sign > 0 ? a > b : a < b);
    const place = values.reduce<number>(
      (found, value, at) => (beats(value, values[found] ?? 0) ? at : found),
      0,
    );
    return what === 'place' ? BigInt(place) : (values[place] ?? 0);
  };
  const join: Reduction['join'] = (a, b) => [choose(a[0], b[0]), choose(a[1], b[1])];
  return { of, join, slope: () => 1, ...(what === 'place' && { finish: (_, count) => [0, count - 1] }) };
}

const REDUCTIONS: Readonly<Record<TotalKind, Reduction>> = {
  sum: { of: sum, join: plus, slope: (_, count) => count },
  variance: {
    of: variance,
    join: hull,
    finish: ([low, high]) => [0, ((high - low) / 2) ** 2],
    slope: ([low, high]) => high - low,
  },
  max: best(1, 'value'),
  min: best(-1, 'value'),
  argmax: best(1, 'place'),
  argmin: best(-1, 'place'),
};

/** The element that is number `which` of those that go into a result. */
export function memberOf(
  { count, inner }: Pick<Total, 'count' | 'inner'>,
  result: number,
  which: number,
): number {
  return (Math.floor(result / inner) * count + which) * inner + (result % inner);
}

export function membersOf<Item>(total: Total, values: readonly Item[], result: number): readonly Item[] {
  const first = memberOf(total, result, 0);
  if (total.inner === 1) return values.slice(first, first + total.count);
  return Array.from({ length: total.count }, (_, which) => itemAt(values, first + which * total.inner));
}

export const total: Rule<Total> = {
  meaning: (operation, { operands, length, reduce }) =>
    Array.from({ length }, (_, result) =>
      reduce(REDUCTIONS[operation.of].of(membersOf(operation, itemAt(operands, 0), result))),
    ),
  ranges(operation, operands, length) {
    const { of, count, inner } = operation;
    const [{ ranges }, { join, finish }] = [itemAt(operands, 0), REDUCTIONS[of]];
    const period = ranges.low.length;
    const joined = (result: number): Interval => {
      let range = rangeAt(ranges, memberOf(operation, result, 0));
      if (inner % period === 0) return of === 'sum' ? times(range, point(count)) : range;
      for (let which = 1; which < count; which += 1)
        range = join(range, rangeAt(ranges, memberOf(operation, result, which)));
      return range;
    };
    const distinct = inner % period === 0 ? period : (count * inner) % period === 0 ? inner : length;
    return rangesBy(distinct, (result) => (finish ? finish(joined(result), count) : joined(result)));
  },
  sensitivity: ({ of, count }, operands) => REDUCTIONS[of].slope(rangeOf(itemAt(operands, 0)), count),
};
