// The pass that goes backwards from the outputs, so that masks and copies are made only where they are read.
import { movesSlots } from '../graph/call-bounds.ts';
import { type CallNode, type Checked, fills, type FormulaNode, isClient, type Node } from '../graph/nodes.ts';
import { isElementwise } from '../graph/operations/index.ts';
import { findVectors } from '../graph/walks.ts';

/** What the rest of the script asks of a value. */
export interface Demand {
  /** How many leading slots calls and outputs read. Past a formula's length, those must hold zero, or its one value. */
  read: number;
  /** How many slots a value of length one must fill, for the formulas that pair it with more. */
  spread: number;
  /** True where a call or the client takes it, and so expects a relinearized, rescaled ciphertext. */
  exposed: boolean;
  named: boolean;
  /** True for a list that is computed from lists. */
  vector: boolean;
  /** The calls and formulas that take it. */
  readers: Set<Node>;
}

export type Demands = (node: Node) => Demand;

/** How many slots should hold a list's value. */
export function widthOf(node: Node, { read, spread }: Demand): number {
  return node.length > 1 ? node.length : Math.max(spread, fills(node) ? read : 1);
}

function readByCall(node: CallNode, demand: Demand): number {
  if (movesSlots(node) || node.encoding === 'coefficients') return Infinity;
  return Math.max(demand.read, node.length, fills(node) ? widthOf(node, demand) : 0);
}

function spreadByFormula(node: FormulaNode, operand: Node, demand: Demand): number {
  if (operand.length > 1 || node.client) return 1;
  if (node.length === 1) return widthOf(node, demand);
  const pairs = isElementwise(node.formula) || node.operands.length === 1;
  return !pairs ? 1 : demand.vector ? node.length : Infinity;
}

export function findDemands({ nodes, values, outputs }: Checked): Demands {
  const demands = new Map<Node, Demand>();
  const of: Demands = (node) => {
    const demand = demands.get(node) ?? {
      read: 1,
      spread: 1,
      exposed: false,
      named: false,
      vector: false,
      readers: new Set(),
    };
    demands.set(node, demand);
    return demand;
  };
  const read = (node: Node, slots: number): void => {
    Object.assign(of(node), { read: Math.max(of(node).read, slots), exposed: true });
  };
  for (const node of findVectors(nodes)) of(node).vector = true;
  for (const { node } of values) if (node) of(node).named = true;
  for (const { node, to } of outputs) if (node) read(node, to);
  for (const node of nodes.toReversed()) {
    for (const operand of node.operands) {
      of(operand).readers.add(node);
      if (node.type === 'call') read(operand, readByCall(node, of(node)));
      else if (isClient(node)) read(operand, operand.length);
      else if (node.type === 'formula')
        of(operand).spread = Math.max(of(operand).spread, spreadByFormula(node, operand, of(node)));
    }
  }
  return of;
}

export function isReadByCall({ readers }: Demand): boolean {
  return readers.values().some(({ type }) => type === 'call');
}

export function feedsSecretFormula({ readers }: Demand): boolean {
  return readers.values().some((reader) => reader.type === 'formula' && !reader.client);
}
