// Nodes read as affine maps on the rows of a batch, and how such maps join.
import type { SparseMatrix } from '../graph/model.ts';
import { isOp, itemAt, type Node, pairOf, valuesOf } from '../graph/nodes.ts';
import { meaningOf } from '../graph/operations/index.ts';
import { commonPeriod, repeatsAfter } from '../graph/ranges.ts';
import { composed, eachEntry, sparseMatrix } from '../graph/sparse.ts';

/** A product of two maps may have this many times their entries, as pooling over 2 x 2 needs. Past that, the level is cheaper. */
const MOST_GROWTH = 4;
/** In a large convolution each further diagonal takes a rotation too. */
const MOST_GROWTH_OF_WINDOWS = 3;
const FEW_ENTRIES = 2 ** 16;

/** `source * factors + shifts`, where both lists repeat. */
export interface Scaling {
  source: Node;
  factors: number[];
  shifts: number[];
}

/** `matrix` on each row of `source`, plus `shifts`. */
export interface AffineMap {
  source: Node;
  matrix: SparseMatrix;
  shifts: number[];
}

export const at = (list: readonly number[], index: number): number => list[index % list.length] ?? 0;

export function zipped(
  a: readonly number[],
  b: readonly number[],
  combine: (a: number, b: number) => number,
): number[] {
  return Array.from({ length: commonPeriod(a.length, b.length) }, (_, index) =>
    combine(at(a, index), at(b, index)),
  );
}

export function reweighted(
  matrix: SparseMatrix,
  factor: (row: number, column: number) => number,
): SparseMatrix {
  const weights = new Float64Array(matrix.indices.length);
  for (let row = 0; row < matrix.rows; row += 1)
    eachEntry(
      matrix,
      row,
      (column, weight, entry) => (weights[entry] = Number(weight) * factor(row, column)),
    );
  return { ...matrix, weights };
}

function applied(matrix: SparseMatrix, shifts: readonly number[]): number[] {
  const row = Array.from({ length: matrix.columns }, (_, column) => at(shifts, column));
  return meaningOf({ op: 'linear', matrix }, { operands: [row], length: matrix.rows, reduce: Number }).map(
    Number,
  );
}

/** Whether a list that repeats gives every row of this length the same values. */
export function suits(list: readonly number[], row: number): boolean {
  return row % list.length === 0 || repeatsAfter(list, row);
}

export function scalingOf(node: Node): Scaling | null {
  if (node.type !== 'formula' || node.stored) return null;
  const { formula, operands } = node;
  const [a, b] = pairOf(operands);
  if (formula.op === 'negate' || (formula.op === 'gather' && !formula.index))
    return { source: a, factors: [formula.op === 'negate' ? -1 : 1], shifts: [0] };
  const [source, data] = a.type === 'data' ? [b, a] : [a, b];
  if (data.type !== 'data' || source.length !== node.length) return null;
  const values = valuesOf(data.data).map(Number);
  if (formula.op === 'multiply') return { source, factors: values, shifts: [0] };
  if (formula.op === 'add') return { source, factors: [1], shifts: values };
  if (formula.op !== 'subtract') return null;
  return source === a
    ? { source, factors: [1], shifts: values.map((value) => -value) }
    : { source, factors: [-1], shifts: values };
}

/** A view that moves the values of each row alike, as a matrix for each of its operands. */
function rowMoves(node: Node, columns: number): SparseMatrix[] | null {
  const index = isOp(node, 'gather') && !node.stored ? node.formula.index : null;
  const rows = node.length / columns;
  const widths = node.operands.map(({ length }) => length / rows);
  if (!index || !widths.every(Number.isInteger)) return null;
  let end = 0;
  const starts = node.operands.map(({ length }) => (end += length) - length);
  const firsts = Array.from(index.subarray(0, columns), (from) => {
    const part = starts.findLastIndex((start) => start <= from);
    return { from, part, column: from - (starts[part] ?? 0), width: widths[part] ?? 0 };
  });
  const isAlike = index.every((from, element) => {
    const first = itemAt(firsts, element % columns);
    return from === first.from + Math.floor(element / columns) * first.width && first.column < first.width;
  });
  if (!isAlike) return null;
  return widths.map((width, part) =>
    sparseMatrix(columns, width, (row, put) => {
      const first = itemAt(firsts, row);
      if (first.part === part) put(first.column, 1);
    }),
  );
}

function paysToCompose(outer: SparseMatrix, inner: SparseMatrix): boolean {
  const most = Math.min(
    outer.rows * inner.columns,
    (outer.indices.length * inner.indices.length) / inner.rows,
  );
  const growth = outer.anchors && most > FEW_ENTRIES ? MOST_GROWTH_OF_WINDOWS : MOST_GROWTH;
  return most <= growth * (outer.indices.length + inner.indices.length);
}

/** A map that has taken in nodes before it. `saves` where one of them would have taken a level. */
export interface Reach extends AffineMap {
  saves: boolean;
}

function through(map: Reach, source: Node, inner: SparseMatrix): Reach {
  return { ...map, source, matrix: reweighted(composed(map.matrix, inner), () => 1) };
}

/** The map with its source taken in, or null where that is no affine map of one node. */
export function stepBack(map: Reach): Reach | null {
  const { source, matrix, shifts, saves } = map;
  const scaling = scalingOf(source);
  if (scaling && suits(scaling.factors, matrix.columns) && suits(scaling.shifts, matrix.columns)) {
    const weighs = scaling.factors.some((factor) => factor !== 1);
    return {
      source: scaling.source,
      matrix: weighs ? reweighted(matrix, (_, column) => at(scaling.factors, column)) : matrix,
      shifts: zipped(shifts, applied(matrix, scaling.shifts), (a, b) => a + b),
      saves: saves || weighs,
    };
  }
  if (source.operands.length !== 1) return null;
  const isMap = isOp(source, 'linear') && source.formula.matrix.rows === matrix.columns;
  const inner = isMap ? source.formula.matrix : rowMoves(source, matrix.columns)?.[0];
  if (!inner || !paysToCompose(matrix, inner)) return null;
  return through({ ...map, saves: saves || isMap }, itemAt(source.operands, 0), inner);
}

/** Where the source puts arrays side by side, the map's part on each. They have no shifts. */
export function branchesOf(map: Reach): Reach[] | null {
  const { operands } = map.source;
  const moves = operands.length > 1 ? rowMoves(map.source, map.matrix.columns) : null;
  return moves?.map((move, part) => through({ ...map, shifts: [0] }, itemAt(operands, part), move)) ?? null;
}

/** The sum of maps on one source, plus `shifts`. */
export function summed(maps: readonly Reach[], shifts: number[]): Reach {
  const { source, matrix } = itemAt(maps, 0);
  return {
    source,
    matrix: sparseMatrix(matrix.rows, matrix.columns, (row, put) => {
      const sums = new Map<number, number>();
      for (const map of maps)
        eachEntry(map.matrix, row, (column, weight) =>
          sums.set(column, (sums.get(column) ?? 0) + Number(weight)),
        );
      for (const column of Int32Array.from(sums.keys()).sort()) put(column, sums.get(column) ?? 0);
    }),
    shifts: maps.reduce((sum, map) => zipped(sum, map.shifts, (a, b) => a + b), shifts),
    saves: maps.some(({ saves }) => saves),
  };
}
