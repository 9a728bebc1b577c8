import type { Scalar } from '../../../formats/common/values.ts';
import { add, multiply } from '../../clear/scalar.ts';
import { product } from '../../interval.ts';
import type { SparseMatrix } from '../model.ts';
import { type FormulaOf, itemAt } from '../nodes.ts';
import { rangesBy } from '../ranges.ts';
import { eachEntry, gainOf } from '../sparse.ts';
import type { Rule } from './rule.ts';

function exactRow(matrix: SparseMatrix, row: number, values: readonly Scalar[], first: number): Scalar {
  let sum: Scalar = 0n;
  eachEntry(matrix, row, (column, weight) => (sum = add(sum, multiply(weight, values[first + column] ?? 0))));
  return sum;
}

/** A network on its samples spends nearly all of its time here. */
function floatRow(
  { starts, indices, weights }: SparseMatrix,
  row: number,
  values: readonly Scalar[],
  first: number,
): number {
  const end = starts[row + 1] ?? 0;
  let sum = 0;
  for (let entry = starts[row] ?? 0; entry < end; entry += 1)
    sum += Number(weights[entry]) * Number(values[first + (indices[entry] ?? 0)]);
  return sum;
}

export const linear: Rule<FormulaOf<'linear'>> = {
  meaning({ matrix }, { operands, length, reduce }) {
    const values = itemAt(operands, 0);
    const rowOf = matrix.weights instanceof Float64Array ? floatRow : exactRow;
    return Array.from({ length }, (_, element) =>
      reduce(
        rowOf(matrix, element % matrix.rows, values, Math.floor(element / matrix.rows) * matrix.columns),
      ),
    );
  },
  ranges({ matrix }, operands, length) {
    const { low, high } = itemAt(operands, 0).ranges;
    return rangesBy(matrix.columns % low.length === 0 ? matrix.rows : length, (element) => {
      const first = Math.floor(element / matrix.rows) * matrix.columns;
      let [from, to] = [0, 0];
      eachEntry(matrix, element % matrix.rows, (column, weight) => {
        const at = (first + column) % low.length;
        const [a, b] = [product(Number(weight), low[at] ?? 0), product(Number(weight), high[at] ?? 0)];
        from += Math.min(a, b);
        to += Math.max(a, b);
      });
      return [Number.isNaN(from) ? -Infinity : from, Number.isNaN(to) ? Infinity : to];
    });
  },
  sensitivity: ({ matrix }) => gainOf(matrix),
};
