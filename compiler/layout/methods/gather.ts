// Views. They only rename elements, so a tile of one is a tile of its operand.
import type { Layout } from '../../graph/model.ts';
import { type FormulaNode, itemAt, type Node, rangeOf } from '../../graph/nodes.ts';
import { locator } from '../../graph/operations/gather.ts';
import { ZERO } from '../../interval.ts';
import type { Planner } from '../planner.ts';
import { sum } from '../terms/algebra.ts';
import { zeroPadded } from '../terms/masks.ts';
import type { Term } from '../terms/term.ts';
import { holdsAny, relabelled } from '../tiles.ts';

/** Where each operand starts, when they are laid end to end. */
function startsOf(operands: readonly Node[]): number[] {
  let end = 0;
  return operands.map(({ length }) => (end += length) - length);
}

export function gatherTile(
  planner: Planner,
  node: FormulaNode,
  index: Int32Array | null,
  elements: Int32Array,
): Term {
  const { store, pool } = planner;
  const get = planner.isLeading(node) ? planner.move : planner.fetch;
  const all = index ? relabelled(elements, (element) => index[element] ?? -1) : elements;
  const [locate, starts] = [locator(node.operands), startsOf(node.operands)];
  const owners = relabelled(all, (at) => locate(at)[0]);
  const parts = [...new Set(owners)]
    .filter((owner) => owner >= 0)
    .map((owner) => {
      const own = all.map((at, slot) => (owners[slot] === owner ? at - itemAt(starts, owner) : -1));
      return { used: pool.usedBy(own), term: get(itemAt(node.operands, owner), own) };
    });
  const used = pool.usedBy(elements);
  if (parts[0]?.used.key === used.key) return parts[0].term;
  const pieces = parts.map((part) => ({
    term: store.fix(zeroPadded(store, part.term, part.used)),
    factor: 1n,
  }));
  return store.fix(sum(store, pieces), { used, range: rangeOf(node), pad: ZERO });
}

/** Its operands' tiles under their new names. Null where it holds zeros, or an element twice, or would lie in too many. */
export function naturalGather(planner: Planner, node: FormulaNode, index: Int32Array | null): Layout | null {
  const layouts = node.operands.map((operand) =>
    operand.type === 'data' ? null : planner.naturalLayout(operand),
  );
  if (!layouts.every((layout) => layout !== null)) return null;
  if (!index) return itemAt(layouts, 0);
  const starts = startsOf(node.operands);
  const names = new Int32Array(node.operands.reduce((count, { length }) => count + length, 0)).fill(-1);
  for (const [element, at] of index.entries()) {
    if (names[at] !== -1) return null;
    names[at] = element;
  }
  const layout = layouts
    .flatMap((own, operand) =>
      own.map((elements) => relabelled(elements, (at) => names[itemAt(starts, operand) + at] ?? -1)),
    )
    .filter(holdsAny);
  return node.operands.length > 1 && layout.length > 2 * Math.ceil(node.length / planner.store.slots) - 1
    ? null
    : layout;
}
