import { type OperationName, operations } from '../../compiler/operations.ts';
import type { Node, Routine } from './model.ts';

/** With no more variables than this, a function simply frees them all as it returns. */
const FEW = 12;

export interface Variables {
  /** For each call, the first of those that share its variable. */
  owners: Map<Node, Node>;
  /** What to name each variable after, by its owner. */
  namesakes: Map<Node, Node>;
  /** The owners to free after a call. A short function lists only those that nothing reads at all. */
  deaths: Map<Node, Node[]>;
}

function hasInPlaceForm(op: OperationName): boolean {
  const { group } = operations[op];
  return group !== 'Inputs' && group !== 'Reading' && op !== 'add_many' && op !== 'multiply_many';
}

/** Overwriting a value must not lose a name of the user's, nor carry one over to another line. */
function continues(operand: Node, node: Node): boolean {
  return (
    (operand.name !== null && operand.name === node.name) || (!operand.named && operand.value === node.value)
  );
}

/** The last call that needs each of a function's own values. A result has none: it outlives the function. */
function lastReaders({ nodes, results }: Routine): Map<Node, Node> {
  const last = new Map(nodes.map((node) => [node, node]));
  for (const node of nodes) {
    for (const operand of node.operands) if (last.has(operand)) last.set(operand, node);
  }
  for (const result of results) last.delete(result);
  return last;
}

/** As in handwritten SEAL code, a call works in place where its first operand dies. */
function overwritten(node: Node, lastReader: ReadonlyMap<Node, Node>): Node | undefined {
  const [first, ...others] = node.operands;
  if (!first || lastReader.get(first) !== node || others.includes(first)) return undefined;
  return hasInPlaceForm(node.op) && continues(first, node) ? first : undefined;
}

export function allocate(routine: Routine): Variables {
  const lastReader = lastReaders(routine);
  const owners = new Map<Node, Node>();
  const namesakes = new Map<Node, Node>();
  const deaths = new Map<Node, Node[]>();
  for (const node of routine.nodes) {
    const reused = overwritten(node, lastReader);
    const owner = (reused && owners.get(reused)) ?? node;
    owners.set(node, owner);
    if (owner === node || node.name !== null) namesakes.set(owner, node);

    const dead = [...new Set([...node.operands, node])]
      .filter((each) => each !== reused && lastReader.get(each) === node && each.result.kind !== 'cleartext')
      .map((each) => owners.get(each) ?? each);
    deaths.set(node, dead);
  }
  if (namesakes.size <= FEW) {
    for (const [node, dead] of deaths) {
      deaths.set(
        node,
        dead.filter((owner) => owner === owners.get(node)),
      );
    }
  }
  return { owners, namesakes, deaths };
}
