// The pass that folds neighbouring linear maps, factors and shifts into one map, which saves a level for each.
import { derived, derivedData } from '../graph/derived.ts';
import type { Ranges, SparseMatrix } from '../graph/model.ts';
import { type FormulaNode, isOp, itemAt, type Node, pairOf, valuesOf } from '../graph/nodes.ts';
import { meaningOf } from '../graph/operations/index.ts';
import { commonPeriod, pairRanges, repeatsAfter } from '../graph/ranges.ts';
import { composed, eachEntry, sparseMatrix } from '../graph/sparse.ts';
import { minus } from '../interval.ts';
import { rewrite, type Rewritten } from './rewrite.ts';

/** A product of two maps may have this many times their entries. Past that, the level is cheaper. */
const MOST_GROWTH = 3;

/** `source * factors + shifts`, where both lists repeat. */
interface Scaling {
  source: Node;
  factors: number[];
  shifts: number[];
}

/** `matrix` on each row of `source`, plus `shifts`. */
interface AffineMap {
  source: Node;
  matrix: SparseMatrix;
  shifts: number[];
}

const at = (list: readonly number[], index: number): number => list[index % list.length] ?? 0;

function zipped(
  a: readonly number[],
  b: readonly number[],
  combine: (a: number, b: number) => number,
): number[] {
  return Array.from({ length: commonPeriod(a.length, b.length) }, (_, index) =>
    combine(at(a, index), at(b, index)),
  );
}

function reweighted(matrix: SparseMatrix, factor: (row: number, column: number) => number): SparseMatrix {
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
function suits(list: readonly number[], row: number): boolean {
  return row % list.length === 0 || repeatsAfter(list, row);
}

function scalingOf(node: Node): Scaling | null {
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

/** A view that moves the values of each row alike, as a matrix. */
function rowMoves(node: Node, columns: number): SparseMatrix | null {
  const index =
    isOp(node, 'gather') && node.operands.length === 1 && !node.stored ? node.formula.index : null;
  const width = (itemAt(node.operands, 0).length * columns) / node.length;
  const expected = (element: number): number => {
    const first = index?.[element % columns] ?? -1;
    return first < 0 ? -1 : first + Math.floor(element / columns) * width;
  };
  if (
    !index ||
    !Number.isInteger(width) ||
    !index.every((from, element) => from === expected(element) && (element >= columns || from < width))
  )
    return null;
  return sparseMatrix(columns, width, (row, put) => put(index[row] ?? 0, Number((index[row] ?? -1) >= 0)));
}

function growth(outer: SparseMatrix, inner: SparseMatrix): number {
  const most = Math.min(
    outer.rows * inner.columns,
    (outer.indices.length * inner.indices.length) / inner.rows,
  );
  return most / (outer.indices.length + inner.indices.length);
}

class Folder {
  /** The nodes that nothing else reads, and that have no name to be looked at by. */
  readonly hidden = new Set<Node>();

  /** The node with what lies before it folded in, or null where that saves no level. */
  fold(node: FormulaNode): Node | null {
    if (isOp(node, 'linear')) {
      const map = this.reachingBack({
        source: itemAt(node.operands, 0),
        matrix: node.formula.matrix,
        shifts: [0],
      });
      return map && this.nodeOf(node, map);
    }
    const scaling = scalingOf(node);
    return scaling?.factors.some((factor) => Math.abs(factor) !== 1)
      ? this.scaled(node, scaling, false)
      : null;
  }

  private reachingBack({ source, matrix, shifts }: AffineMap): AffineMap | null {
    if (!this.hidden.has(source)) return null;
    const scaling = scalingOf(source);
    if (scaling && suits(scaling.factors, matrix.columns) && suits(scaling.shifts, matrix.columns)) {
      const weighs = scaling.factors.some((factor) => factor !== 1);
      const map = {
        source: scaling.source,
        matrix: weighs ? reweighted(matrix, (_, column) => at(scaling.factors, column)) : matrix,
        shifts: zipped(shifts, applied(matrix, scaling.shifts), (a, b) => a + b),
      };
      return this.reachingBack(map) ?? (weighs ? map : null);
    }
    const isMap = isOp(source, 'linear') && source.formula.matrix.rows === matrix.columns;
    const inner = isMap ? source.formula.matrix : rowMoves(source, matrix.columns);
    if (!inner || growth(matrix, inner) > MOST_GROWTH) return null;
    const map = {
      source: itemAt(source.operands, 0),
      matrix: reweighted(composed(matrix, inner), () => 1),
      shifts,
    };
    return this.reachingBack(map) ?? (isMap ? map : null);
  }

  /** `saves` is set once the factors have met others. */
  private scaled(node: FormulaNode, { source, factors, shifts }: Scaling, saves: boolean): Node | null {
    const inner = this.hidden.has(source) ? scalingOf(source) : null;
    if (inner) {
      const moved = zipped(inner.shifts, factors, (a, b) => a * b);
      const joined = {
        source: inner.source,
        factors: zipped(inner.factors, factors, (a, b) => a * b),
        shifts: zipped(moved, shifts, (a, b) => a + b),
      };
      return this.scaled(node, joined, saves || inner.factors.some((factor) => Math.abs(factor) !== 1));
    }
    if (this.hidden.has(source) && isOp(source, 'linear') && suits(factors, source.formula.matrix.rows))
      return this.nodeOf(
        node,
        {
          source: itemAt(source.operands, 0),
          matrix: reweighted(source.formula.matrix, (row) => at(factors, row)),
          shifts,
        },
        source,
      );
    if (!saves) return null;
    return this.shifted(node, shifts, (ranges) =>
      derived(node, { op: 'multiply' }, [source, derivedData(node, factors)], node.shape, { ranges }),
    );
  }

  /** The work is put down to the layer that has the weights, and not to one whose factors joined them. */
  private nodeOf(node: FormulaNode, { source, matrix, shifts }: AffineMap, layer: Node = node): Node {
    const { label, within } = layer.within.at(-1)?.kind === 'layer' ? layer : node;
    return this.shifted(node, shifts, (ranges) =>
      derived(node, { op: 'linear', matrix }, [source], node.shape, { ranges, label, within }),
    );
  }

  private shifted(node: FormulaNode, shifts: number[], make: (ranges: Ranges) => Node): Node {
    if (shifts.every((shift) => shift === 0)) return make(node.ranges);
    const data = derivedData(node, shifts);
    const inner = make(pairRanges(node.ranges, data.ranges, minus));
    this.hidden.add(inner);
    return derived(node, { op: 'add' }, [inner, data], node.shape, { ranges: node.ranges });
  }
}

/** Lists are left as they are: there the terms' own algebra does this. */
export function fold(graph: Rewritten, vectors: ReadonlySet<Node>): Rewritten {
  const named = new Set(graph.values.map(({ node }) => node));
  const readers = Map.groupBy(
    graph.nodes.flatMap(({ operands }) => operands),
    (operand) => operand,
  );
  const folder = new Folder();
  return rewrite(graph, (node, before) => {
    const result = (vectors.has(before) && before.sampled === null ? null : folder.fold(node)) ?? node;
    if (!named.has(before) && readers.get(before)?.length === 1) folder.hidden.add(result);
    return result;
  });
}
