import type { Scalar } from '../../formats/common/values.ts';
import type { Reduce } from '../clear/scalar.ts';
import { type FormulaNode, isClient, isOp, type Node, valuesOf } from './nodes.ts';
import { isApproximated, meaningOf } from './operations/index.ts';

/** These nodes and all that they are computed from, operands first. It does not look behind a node that `ends` it. */
export function ancestry(roots: readonly Node[], ends: (node: Node) => boolean = () => false): Node[] {
  const [order, seen] = [new Set<Node>(), new Set<Node>()];
  // Without recursion, as a chain may be thousands of nodes long.
  const waiting = roots.toReversed();
  for (let node = waiting.at(-1); node; node = waiting.at(-1)) {
    if (seen.has(node)) order.add(waiting.pop() ?? node);
    else if (!ends(node))
      for (const operand of node.operands.toReversed()) if (!seen.has(operand)) waiting.push(operand);
    seen.add(node);
  }
  return [...order];
}

export function isReveal(node: Node): node is FormulaNode {
  return isClient(node) && node.formula.op === 'reveal';
}

/** The `reveal`s that a value of the client is computed from. */
export function revealsUnder(node: Node): FormulaNode[] {
  return isClient(node) ? ancestry([node], isReveal).filter(isReveal) : [];
}

/** Works out formulas from the values of other nodes. Null where they hang on a call that is not given. */
export function evaluateFrom(
  given: ReadonlyMap<Node, readonly Scalar[]>,
  roots: readonly Node[],
  reduce: Reduce = Number,
): (readonly Scalar[])[] | null {
  const known = new Map(given);
  for (const node of ancestry(roots, (each) => given.has(each))) {
    if (known.has(node)) continue;
    if (node.type === 'call') return null;
    const operands = node.operands.map((operand) => known.get(operand) ?? []);
    known.set(
      node,
      node.type === 'data'
        ? valuesOf(node.data)
        : meaningOf(node.formula, { operands, length: node.length, reduce }),
    );
  }
  return roots.map((root) => known.get(root) ?? []);
}

/** Lists and single numbers, computed from others of their kind. Their place is the leading slots, as for a call. */
export function findVectors(nodes: readonly Node[]): Set<Node> {
  const vectors = new Set<Node>();
  const isVector = (node: Node): boolean => {
    if (node.shape.length > 1) return false;
    if (node.type !== 'formula') return true;
    const first = node.stored?.layout[0];
    if (first)
      return (
        first.length >= node.length &&
        first.subarray(0, node.length).every((element, slot) => element === slot)
      );
    if (node.length === 1 && node.formula.op !== 'gather') return true;
    return (
      node.sampled === null &&
      node.operands.every((operand) => operand.type === 'data' || vectors.has(operand))
    );
  };
  for (const node of nodes) if (isVector(node)) vectors.add(node);
  return vectors;
}

/** A secret product or approximation. Linear maps cost about the same over any range. */
export function hangsOnRanges(node: Node): boolean {
  if (node.type !== 'formula' || node.client) return false;
  const isProduct = isOp(node, 'multiply') || isOp(node, 'matmul');
  return (
    isApproximated(node.formula) ||
    isOp(node, 'power') ||
    (isProduct && node.operands.every(({ type }) => type !== 'data'))
  );
}
