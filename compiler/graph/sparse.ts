import type { Scalar } from '../../formats/common/values.ts';
import type { SparseMatrix } from './model.ts';

/** `fill` gives a row's entries. Zeros are left out. */
export function sparseMatrix(
  rows: number,
  columns: number,
  fill: (row: number, put: (column: number, weight: Scalar) => void) => void,
): SparseMatrix {
  const starts = new Int32Array(rows + 1);
  const indices: number[] = [];
  const weights: Scalar[] = [];
  const put = (column: number, weight: Scalar): void => {
    if (Number(weight) === 0) return;
    indices.push(column);
    weights.push(weight);
  };
  for (let row = 0; row < rows; row += 1) {
    fill(row, put);
    starts[row + 1] = indices.length;
  }
  return { rows, columns, starts, indices: Int32Array.from(indices), weights };
}

export function eachEntry(
  { starts, indices, weights }: SparseMatrix,
  row: number,
  visit: (column: number, weight: Scalar, entry: number) => void,
): void {
  const end = starts[row + 1] ?? 0;
  for (let entry = starts[row] ?? 0; entry < end; entry += 1)
    visit(indices[entry] ?? 0, weights[entry] ?? 0, entry);
}

const gains = new WeakMap<SparseMatrix, number>();

/** The most by which it can magnify a value: the largest sum of a row's magnitudes. */
export function gainOf(matrix: SparseMatrix): number {
  let most = gains.get(matrix);
  if (most !== undefined) return most;
  most = 0;
  for (let row = 0; row < matrix.rows; row += 1) {
    let sum = 0;
    eachEntry(matrix, row, (_, weight) => (sum += Math.abs(Number(weight))));
    most = Math.max(most, sum);
  }
  gains.set(matrix, most);
  return most;
}

/** The map that does `inner` and then `outer`, on floats. */
export function composed(outer: SparseMatrix, inner: SparseMatrix): SparseMatrix {
  const matrix = sparseMatrix(outer.rows, inner.columns, (row, put) => {
    const sums = new Map<number, number>();
    eachEntry(outer, row, (middle, first) =>
      eachEntry(inner, middle, (column, second) =>
        sums.set(column, (sums.get(column) ?? 0) + Number(first) * Number(second)),
      ),
    );
    for (const column of Int32Array.from(sums.keys()).sort()) put(column, sums.get(column) ?? 0);
  });
  return {
    ...matrix,
    anchors: inner.anchors && outer.anchors?.map((middle) => inner.anchors?.[middle] ?? 0),
  };
}

/** The same map on each of several rows, as one map on them all. */
export function blockDiagonal(matrix: SparseMatrix, count: number): SparseMatrix {
  if (count === 1) return matrix;
  const { rows, columns, anchors } = matrix;
  const all = sparseMatrix(matrix.rows * count, matrix.columns * count, (row, put) => {
    const first = Math.floor(row / matrix.rows) * matrix.columns;
    eachEntry(matrix, row % matrix.rows, (column, weight) => put(first + column, weight));
  });
  const anchorOf = (_: number, row: number): number =>
    Math.floor(row / rows) * columns + (anchors?.[row % rows] ?? 0);
  return { ...all, anchors: anchors && new Int32Array(all.rows).map(anchorOf) };
}
