// Which nodes have one layout of their own, and which are made anew in whatever layout is asked of them.
import { MAX_DEGREE } from '../../formats/parameters/tables.ts';
import { type CallNode, type FormulaNode, inputData, type Node } from '../graph/nodes.ts';
import { isApproximated, isElementwise } from '../graph/operations/index.ts';
import { type Demands, isReadByCall } from './demand.ts';

/** A layout is asked of operands by recursion, so a chain of nodes without one is cut here. */
const LONGEST_CHAIN = 48;

export interface Roles {
  /** An input that the client can pack in any way. */
  isPackable: (node: Node) => boolean;
  isFree: (node: Node) => boolean;
  isLeading: (node: Node) => boolean;
  /** True for one that is made only when a layout is asked of it. */
  isLazy: (node: Node) => boolean;
  /** How many operations lead to it. */
  heightOf: (node: Node) => number;
}

export function isPackable(node: Node): boolean {
  const data = inputData(node);
  return data?.kind === 'list' && data.values.length === node.length && node.length > 1;
}

/** Whether an input may lie in several ciphertexts. A list that is only encrypted and output is a bare call, and must fit one. */
export function mayBeTiled(node: Node, demands: Demands, mostSlots: number): boolean {
  const demand = demands(node);
  return (
    isPackable(node) &&
    !isReadByCall(demand) &&
    (node.shape.length > 1 || demand.readers.size > 0 || node.length > mostSlots)
  );
}

/** A plaintext whose data only formulas and tiled inputs take needs no step of its own. */
export function mayStayData(node: CallNode, demands: Demands, mostSlots: number): boolean {
  const { readers, read } = demands(node);
  const isTaken = node.readAsData === true || readers.size > 0;
  return (
    node.op === 'encode' &&
    node.data !== undefined &&
    isTaken &&
    (readers.size > 0 || read === 1) &&
    readers.values().every((reader) => mayBeTiled(reader, demands, mostSlots))
  );
}

export function mostSlotsUnder(scheme: string): number {
  return scheme === 'ckks' ? MAX_DEGREE / 2 : MAX_DEGREE;
}

const ARITHMETIC: ReadonlySet<string> = new Set(['add', 'subtract', 'multiply', 'negate', 'power']);

export function isArithmetic(node: Node): boolean {
  return node.type === 'formula' && ARITHMETIC.has(node.formula.op);
}

function isCostly({ formula }: FormulaNode): boolean {
  return formula.op === 'fitted' || isApproximated(formula);
}

function keepsSlots({ formula }: FormulaNode): boolean {
  return formula.op === 'gather' || formula.op === 'fitted' || isElementwise(formula);
}

export function findRoles(nodes: readonly Node[], demands: Demands, slots: number, mostSlots: number): Roles {
  const [free, leading] = [new Set<Node>(), new Set<Node>()];
  const [chains, heights] = [new Map<Node, number>(), new Map<Node, number>()];
  const highest = (of: Map<Node, number>, { operands }: Node): number =>
    operands.reduce((most, operand) => Math.max(most, of.get(operand) ?? 0), 0);
  const ofCall = (node: CallNode): void => {
    if (isPackable(node)) free.add(node);
    const isTiled = mayBeTiled(node, demands, mostSlots) && (node.shape.length > 1 || node.length > slots);
    if (isTiled || (node.length > slots && mayStayData(node, demands, mostSlots))) chains.set(node, 1);
    else leading.add(node);
  };
  // A single value can be had in every slot, so it ties nothing to a layout.
  const areFree = (secrets: Node[]): boolean =>
    secrets.every(
      (operand) => free.has(operand) || (operand.length === 1 && secrets.some((other) => free.has(other))),
    );
  const leads = (node: FormulaNode, secrets: Node[]): boolean =>
    demands(node).vector &&
    node.length <= slots &&
    ((node.length === 1 && node.formula.op !== 'gather') || secrets.every((operand) => leading.has(operand)));
  const ofFormula = (node: FormulaNode): void => {
    const { formula, operands, stored } = node;
    const { named, readers } = demands(node);
    const secrets = stored ? [] : operands.filter(({ type }) => type !== 'data');
    // A polynomial is too dear to compute again for each view of it.
    const isFree = stored?.padded ?? (areFree(secrets) && !(isCostly(node) && readers.size > 1));
    const isPassing = isFree || formula.op === 'gather' || (!named && readers.size <= 1);
    if (leads(node, secrets)) leading.add(node);
    else if (keepsSlots(node) && highest(chains, node) < LONGEST_CHAIN && isPassing) {
      chains.set(node, highest(chains, node) + 1);
      if (isFree) free.add(node);
    }
  };
  for (const node of nodes) {
    heights.set(node, highest(heights, node) + 1);
    if (node.type === 'call') ofCall(node);
    if (node.type !== 'formula') continue;
    ofFormula(node);
    if (node.stored?.padded) free.add(node);
  }
  return {
    isPackable: (node) =>
      free.has(node) && (node.type === 'call' || (node.type === 'formula' && node.stored !== undefined)),
    isFree: (node) =>
      free.has(node) ||
      (!heights.has(node) && node.operands.every((operand) => operand.type === 'data' || free.has(operand))),
    isLeading: (node) => leading.has(node),
    isLazy: (node) => chains.has(node),
    heightOf: (node) => heights.get(node) ?? 0,
  };
}
