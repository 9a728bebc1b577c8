// Layouts for a secret matrix that is multiplied from both sides in turn, as in gradient descent. Each product leaves its
// result as the other one needs it, which a choice that looks at one product alone would miss.
import type { Layout } from '../../graph/model.ts';
import { type FormulaNode, type FormulaOf, isOp, itemAt, type Node } from '../../graph/nodes.ts';
import { COSTS } from '../cost.ts';
import { powerOfTwoFrom } from '../leading.ts';
import type { Planner } from '../planner.ts';
import { allRound, elementsBy } from '../tiles.ts';

function productsOf(planner: Planner, matrix: Node): number {
  return Array.from(planner.demands(matrix).readers).reduce(
    (count, reader) =>
      count + (isOp(reader, 'gather') ? productsOf(planner, reader) : Number(isOp(reader, 'matmul'))),
    0,
  );
}

/** How many of the short axis lie side by side: one needs no mask between the products, and all need fewer rotations. */
function lanesFor(long: number, short: number, row: number): number {
  const lanes = Math.min(row, powerOfTwoFrom(short));
  const costOf = (each: number): number => {
    const depth = Math.min(row / each, powerOfTwoFrom(long));
    const [across, down] = [Math.ceil(short / each), Math.ceil(long / depth)];
    return across * (Math.log2(depth) + 2 * down * COSTS.product) + 2 * down * Math.log2(each);
  };
  // A level in each round is dear: it decides how many rounds fit.
  return costOf(1) <= costOf(lanes) + 8 * COSTS.level ? 1 : lanes;
}

/** For the products of a matrix and a list, result by result. Null where the matrix is in only one or two products. */
export function layoutBothWays(
  planner: Planner,
  node: FormulaNode,
  { rows, count, columns }: FormulaOf<'matmul'>,
): Layout | null {
  const given = itemAt(node.operands, columns === 1 ? 0 : 1);
  const isTurned = isOp(given, 'gather') && given.formula.index?.[1] !== 1 && given.formula.index !== null;
  const matrix = isOp(given, 'gather') ? itemAt(given.operands, 0) : given;
  const isPlain = Math.min(rows, columns) === 1 && node.length === rows * columns && node.length > 1;
  if (!isPlain || productsOf(planner, matrix) < 3) return null;
  const { row } = planner.store;
  const addsShort = count === node.length ? isTurned !== (columns === 1) : count < node.length;
  const [long, short] = addsShort ? [node.length, count] : [count, node.length];
  const lanes = lanesFor(long, short, row);
  const depth = Math.min(row / lanes, powerOfTwoFrom(long));
  const across = Math.ceil(short / lanes);
  return Array.from({ length: across * Math.ceil(long / depth) }, (_, tile) => {
    const ring = elementsBy(depth * lanes, (slot) => {
      const i = Math.floor(tile / across) * depth + Math.floor(slot / lanes);
      const j = (tile % across) * lanes + (slot % lanes);
      return i >= long || j >= short ? -1 : addsShort ? i * count + j : j * count + i;
    });
    return allRound(ring, depth * lanes, row);
  });
}
