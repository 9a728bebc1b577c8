// The calls of a polynomial become a table of stages, which one helper works through.
import type { ExportCall, ExportRoutine } from '../plan/model.ts';
import { keyOf } from '../plan/nodes.ts';
import { readersOf } from '../plan/stages.ts';

import { fitsStage, PRODUCTS, tableOf } from './stages.ts';

/** A shorter polynomial reads as well call by call. */
const LEAST = { calls: 10, products: 2 };

/** Those of polynomials, and the arithmetic of their line that goes on from them, as the compiler merges the two. */
function candidatesOf(nodes: readonly ExportCall[], stored: ReadonlySet<ExportCall>): ExportCall[] {
  const found = new Set<ExportCall>();
  for (const node of nodes) {
    const { group, operands, value } = node;
    const goesOn =
      (group?.kind === 'arithmetic' || group?.kind === 'total') &&
      operands.some((operand) => found.has(operand) && operand.value === value);
    const isPlain = fitsStage(node, stored) && keyOf(node) !== 'galois';
    if (isPlain && (group?.kind === 'polynomial' || goesOn)) found.add(node);
  }
  return [...found];
}

/** The calls that are left. A polynomial takes in all that only it needs. */
export function withPolynomials(
  { nodes, results }: Pick<ExportRoutine, 'nodes' | 'results'>,
  stored: ReadonlySet<ExportCall>,
): ExportCall[] {
  const readers = readersOf(nodes);
  const kept = new Set(results);
  const roots = new Map<ExportCall, ExportCall>();
  for (const node of candidatesOf(nodes, stored).toReversed()) {
    const [root, ...others] = new Set(readers.get(node)?.map((reader) => roots.get(reader)));
    const isInner = others.length === 0 && root?.value === node.value && !node.named && !kept.has(node);
    roots.set(node, isInner ? root : node);
  }
  const negatives = new Map<ExportCall, ExportCall>();
  const absorbed = new Set<ExportCall>();
  for (const [root, region] of Map.groupBy(nodes, (node) => roots.get(node))) {
    const products = region.filter(({ op }) => PRODUCTS.has(op)).length;
    if (!root || region.length < LEAST.calls || products < LEAST.products) continue;
    const { section, group } = region.find((node) => node.group?.kind === 'polynomial') ?? root;
    const table = tableOf(region, new Set([root]), readers, negatives);
    Object.assign(root, table, { section, group, op: 'evaluate_polynomial', numbers: [] });
    for (const node of region.slice(0, -1)) absorbed.add(node);
  }
  return nodes.filter((node) => !absorbed.has(node));
}
