// Layouts for a secret matrix that is multiplied from both sides in turn, as in gradient descent. Each product leaves its
// result as the other one needs it, which a choice that looks at one product alone would miss.
import type { Layout } from '../../graph/model.ts';
import { type FormulaNode, type FormulaOf, isOp, itemAt, type Node } from '../../graph/nodes.ts';
import { COSTS } from '../cost.ts';
import { powerOfTwoFrom } from '../leading.ts';
import type { Planner } from '../planner.ts';
import { allRound, elementsBy } from '../tiles.ts';

type Product = FormulaNode & { formula: FormulaOf<'matmul'> };

/** The array that a view or a multiple is made of. */
function sourceOf(node: Node): Node | null {
  const [secret, other] = node.operands.filter(({ type }) => type !== 'data');
  return !other && secret?.length === node.length && (isOp(node, 'gather') || isOp(node, 'multiply'))
    ? secret
    : null;
}

function productsOf(planner: Planner, matrix: Node): Product[] {
  return Array.from(planner.demands(matrix).readers).flatMap((reader) =>
    sourceOf(reader) ? productsOf(planner, reader) : isOp(reader, 'matmul') ? [reader] : [],
  );
}

function rootOf(node: Node): { matrix: Node; isTurned: boolean } {
  const source = sourceOf(node);
  if (!source) return { matrix: node, isTurned: false };
  const { matrix, isTurned } = rootOf(source);
  return { matrix, isTurned: isTurned !== (isOp(node, 'gather') && (node.formula.index?.[1] ?? 1) !== 1) };
}

/** The matrix as it was given, and whether the product adds up along its rows. */
function sideOf({ operands, formula: { columns } }: Product): { matrix: Node; addsRows: boolean } {
  const { matrix, isTurned } = rootOf(itemAt(operands, columns === 1 ? 0 : 1));
  return { matrix, addsRows: isTurned !== (columns === 1) };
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

/** For the products of a matrix and a list, result by result. Null where the matrix is not used so. */
export function layoutBothWays(
  planner: Planner,
  node: FormulaNode,
  formula: FormulaOf<'matmul'>,
): Layout | null {
  const { matrix, addsRows } = sideOf({ ...node, formula });
  const { rows, count, columns } = formula;
  const isPlain = Math.min(rows, columns) === 1 && node.length === rows * columns && node.length > 1;
  const products = isPlain && matrix.length === node.length * count ? productsOf(planner, matrix) : [];
  if (products.length < 3 || products.every((other) => sideOf(other).addsRows === addsRows)) return null;
  const { row } = planner.store;
  const addsShort = count === node.length ? addsRows : count < node.length;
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
