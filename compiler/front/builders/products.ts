import { LIMITS } from '../../../formats/common/limits.ts';
import type { Shape, SparseMatrix } from '../../graph/model.ts';
import { type DataNode, type Node, valuesOf } from '../../graph/nodes.ts';
import { broadcastShape, shownShape } from '../../graph/shapes.ts';
import { sparseMatrix } from '../../graph/sparse.ts';
import { apply, checkSameRows, knownData } from '../apply.ts';
import { problem } from '../problems.ts';
import type { Site } from '../scope.ts';
import { multiply } from './arithmetic.ts';
import { broadcastTo, reshape, transpose } from './moving.ts';
import { total } from './totals.ts';

export function refuseTooMuchWork({ span }: Site, products: number): void {
  if (products > LIMITS.products)
    throw problem(
      'limit',
      span,
      `This takes ${products} products of two values, and the limit is ${LIMITS.products}.`,
    );
}

/** A cleartext map on each row of `x`, which is read as [any, matrix.columns]. */
export function linear(site: Site, x: Node, matrix: SparseMatrix, shape: Shape): Node {
  refuseTooMuchWork(site, (x.length / matrix.columns) * matrix.indices.length);
  return apply(
    site,
    { op: 'linear', matrix },
    [x],
    shape,
    x.length > matrix.columns ? { skipped: x.skipped } : {},
  );
}

/** `steps` lead through the weights to the next row, and to the next column. */
function matrixOf(
  weights: DataNode,
  [rows, columns]: [number, number],
  steps: [number, number],
): SparseMatrix {
  const values = valuesOf(weights.data);
  return sparseMatrix(rows, columns, (row, put) => {
    for (let column = 0; column < columns; column += 1)
      put(column, values[row * steps[0] + column * steps[1]] ?? 0);
  });
}

export function lastTwoSwapped(site: Site, x: Node): Node {
  return transpose(site, x, [...[...x.shape.keys()].slice(0, -2), -1, -2]);
}

/** Where one side is a cleartext matrix or list, and the other is not cleartext. */
function asLinear(site: Site, a: Node, b: Node, count: number): Node | null {
  const [left, right] = [knownData(site.scope, a), knownData(site.scope, b)];
  if (right && !left && b.shape.length <= 2) {
    const columns = b.length / count;
    return linear(site, a, matrixOf(right, [columns, count], [1, columns]), [
      ...a.shape.slice(0, -1),
      ...b.shape.slice(1),
    ]);
  }
  if (!left || right || a.shape.length > 2) return null;
  const [matrix, rows] = [matrixOf(left, [a.length / count, count], [count, 1]), a.shape.slice(0, -1)];
  if (b.shape.length === 1) return linear(site, b, matrix, rows);
  const turned = lastTwoSwapped(site, b);
  const result = linear(site, turned, matrix, [...turned.shape.slice(0, -1), ...rows]);
  return rows.length === 0 ? result : lastTwoSwapped(site, result);
}

function mismatch({ span }: Site, a: Node, b: Node): never {
  const turned = a.shape.length === 2 && a.shape[0] === (b.shape.at(-2) ?? b.shape[0]);
  const hint = turned ? ` The left side may have to be transposed, with .T.` : '';
  const message = `A matrix product needs as many columns on the left as rows on the right, and ${a.label} has the shape ${shownShape(a.shape)} and ${b.label} has ${shownShape(b.shape)}.${hint}`;
  throw problem('length-mismatch', span, message);
}

function ofStacks(site: Site, a: Node, b: Node, count: number): Node {
  const stacks = broadcastShape(a.shape.slice(0, -2), b.shape.slice(0, -2)) ?? mismatch(site, a, b);
  const [rows, columns] = [a.shape.slice(-2, -1), b.shape.length > 1 ? b.shape.slice(-1) : []];
  const sizes = { rows: rows[0] ?? 1, count, columns: columns[0] ?? 1 };
  const shape = [...stacks, ...rows, ...columns];
  refuseTooMuchWork(
    site,
    shape.reduce((all, size) => all * size, count),
  );
  const right = b.shape.length > 1 || stacks.length === 0 ? b : reshape(site, b, [count, 1]);
  const operands =
    stacks.length === 0
      ? [a, b]
      : [
          broadcastTo(site, a, [...stacks, sizes.rows, count]),
          broadcastTo(site, right, [...stacks, count, sizes.columns]),
        ];
  return apply(site, { op: 'matmul', ...sizes }, operands, shape);
}

/** NumPy's `@`. */
export function matmul(site: Site, a: Node, b: Node): Node {
  checkSameRows([a, b], site.span);
  const count = a.shape.at(-1);
  if (count === undefined || count !== (b.shape.at(-2) ?? b.shape[0])) mismatch(site, a, b);
  if (a.shape.length === 1 && b.shape.length === 1) return total(site, 'sum', multiply(site, a, b));
  return asLinear(site, a, b, count) ?? ofStacks(site, a, b, count);
}
