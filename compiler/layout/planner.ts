import type { Layout } from '../graph/model.ts';
import { type FormulaNode, isClient, isOp, type Node } from '../graph/nodes.ts';
import type { Group } from '../program.ts';
import type { Ledger } from './cost.ts';
import type { Demands } from './demand.ts';
import { isArithmetic } from './roles.ts';
import type { Approximated } from './terms/approximate.ts';
import type { TermStore } from './terms/store.ts';
import type { Term } from './terms/term.ts';
import type { Placed, TilePool } from './tiles.ts';

/** What the method for an operation may ask of the layout pass. */
export interface Planner {
  readonly store: TermStore;
  readonly pool: TilePool;
  readonly ledger: Ledger;
  readonly demands: Demands;
  /** A term with these elements of a node in these slots, by whatever is cheapest. */
  fetch: (node: Node, elements: Int32Array) => Term;
  /** The same from where a list lies now, even if the client could pack it anew. */
  move: (node: Node, elements: Int32Array) => Term;
  /** Where a node can be had at no further cost. Null where nothing has decided that yet. */
  naturalLayout: (node: Node) => Layout | null;
  /** Whether it comes from inputs without a change of slots, so that the client's packing gives it any layout. */
  isFree: (node: Node) => boolean;
  /** Whether it lies in the leading slots of one ciphertext, as a call would have it. */
  isLeading: (node: Node) => boolean;
  /** The terms that `work` makes are put down to this node. */
  during: <Result>(node: Node, kind: Group['kind'], work: () => Result) => Result;
  /** Notes an approximation for the page to show, and gives its term. */
  record: (node: FormulaNode, name: string, x: Term, approximated: Approximated) => Term;
}

export function fetchAll(planner: Planner, node: Node, layout: Layout, why: string): Placed {
  const tiles = layout
    .map((each) => planner.pool.intern(each))
    .map((elements) => ({ elements, term: planner.fetch(node, elements) }));
  return { tiles, why };
}

/**
 * The maps that read a result with partial sums in its unused slots. Their weights are zero there. Null where anything
 * but arithmetic on the result itself comes first, or a map that widens, as either would need a mask. Under CKKS it takes
 * samples to see that partial sums are no larger than results.
 */
export function mapsOverPartialSums(planner: Planner, node: Node): Node[] | null {
  if (planner.store.modulus === null && node.sampled === null) return null;
  const [reached, maps] = [new Set([node]), new Set<Node>()];
  for (const each of reached)
    for (const reader of planner.demands(each).readers) {
      if (!isClient(reader)) (isArithmetic(reader) ? reached : maps).add(reader);
    }
  const isOwn = (operand: Node): boolean => operand.type === 'data' || reached.has(operand);
  const isPlain = (each: Node): boolean =>
    !planner.isLeading(each) && (each === node || each.operands.every(isOwn));
  const narrows = (map: Node): boolean => isOp(map, 'linear') && map.length < node.length;
  return reached.values().every(isPlain) && maps.values().every(narrows) ? [...maps] : null;
}
