import type { Scalar } from '../../../formats/common/values.ts';
import { add, multiply } from '../../clear/scalar.ts';
import { magnitude, plus, point, times, ZERO } from '../../interval.ts';
import { type FormulaOf, itemAt, pairOf, rangeOf } from '../nodes.ts';
import { rangeAt, rangesBy, uniform } from '../ranges.ts';
import type { Rule } from './rule.ts';

type Matmul = FormulaOf<'matmul'>;

/** The elements of the two operands whose product is number `which` of those in a result. */
export function factorsOf({ rows, count, columns }: Matmul, result: number, which: number): [number, number] {
  const row = Math.floor(result / columns);
  return [row * count + which, (Math.floor(row / rows) * count + which) * columns + (result % columns)];
}

export const matmul: Rule<Matmul> = {
  meaning(operation, { operands, length, reduce }) {
    const [a, b] = pairOf(operands);
    return Array.from({ length }, (_, result) => {
      const [left, right] = factorsOf(operation, result, 0);
      let sum: Scalar = 0n;
      for (let which = 0; which < operation.count; which += 1)
        sum = add(sum, multiply(a[left + which] ?? 0, b[right + which * operation.columns] ?? 0));
      return reduce(sum);
    });
  },
  ranges(operation, operands, length) {
    const [a, b] = pairOf(operands);
    if (a.ranges.low.length === 1 && b.ranges.low.length === 1)
      return uniform(times(times(rangeOf(a), rangeOf(b)), point(operation.count)));
    return rangesBy(length, (result) => {
      let sum = ZERO;
      for (let which = 0; which < operation.count; which += 1) {
        const [left, right] = factorsOf(operation, result, which);
        sum = plus(sum, times(rangeAt(a.ranges, left), rangeAt(b.ranges, right)));
      }
      return sum;
    });
  },
  sensitivity: ({ count }, operands, index) => count * magnitude(rangeOf(itemAt(operands, 1 - index))),
};
