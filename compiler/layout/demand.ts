import { movesSlots } from '../graph/call-bounds.ts';
import { type CallNode, type Checked, type FormulaNode, itemAt, type Node } from '../graph/nodes.ts';

/** What the rest of the script asks of a value. */
export interface Demand {
  /** How many leading slots calls and outputs read. Past a formula's length, those must hold zero, or its one value. */
  read: number;
  /** How many slots a value of length one must fill, for the formulas that pair it with a list. */
  spread: number;
  /** True where a call or an output takes it, and so expects a relinearized, rescaled ciphertext. */
  exposed: boolean;
}

export type Demands = (node: Node) => Demand;

/** How many slots should hold a formula's value. */
export function widthOf(node: Node, { read, spread }: Demand): number {
  return node.length > 1 ? node.length : Math.max(spread, node.fills ? read : 1);
}

const COLLAPSING = new Set(['sum', 'mean', 'variance', 'index']);

function readByCall(node: CallNode, demand: Demand): number {
  return movesSlots(node) || node.encoding === 'coefficients'
    ? Infinity
    : Math.max(demand.read, node.length, widthOf(node, demand) * Number(node.fills) || 0);
}

function spreadByFormula(node: FormulaNode, operand: Node, demand: Demand): number {
  const { formula } = node;
  if (formula.op === 'matvec') return itemAt(formula.rows, 0).length;
  return COLLAPSING.has(formula.op) && operand.length > 1 ? 1 : widthOf(node, demand);
}

/** The pass that goes backwards from the outputs, so that masks and copies are made only where they are read. */
export function findDemands({ nodes, outputs }: Checked): Demands {
  const demands = new Map<Node, Demand>();
  const of: Demands = (node) => {
    const demand = demands.get(node) ?? { read: 1, spread: 1, exposed: false };
    demands.set(node, demand);
    return demand;
  };
  const read = (node: Node, slots: number): void => {
    Object.assign(of(node), { read: Math.max(of(node).read, slots), exposed: true });
  };
  for (const { node, to } of outputs) if (node) read(node, to);
  for (const node of nodes.toReversed()) {
    for (const operand of node.operands) {
      if (node.type === 'call') read(operand, readByCall(node, of(node)));
      else if (node.type === 'formula')
        of(operand).spread = Math.max(of(operand).spread, spreadByFormula(node, operand, of(node)));
    }
  }
  return of;
}
