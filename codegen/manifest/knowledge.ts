// What an exported client can know of a script's values, and where the parameters need it to.
import type { GraphNode, GraphOperation, Values } from '../../compiler/graph/model.ts';
import type { Output, Program } from '../../compiler/program.ts';
import type { Interval } from '../../formats/common/values.ts';
import { modulusBits } from '../../formats/parameters/facts.ts';
import { integerBounds } from '../../formats/parameters/integers.ts';
import type { Wrapping } from './cleartext.ts';

/** The nodes that lead to one, back to those for which `stop` holds. */
export function nodesBehind(
  graph: readonly GraphNode[],
  root: number,
  stop: (operation: GraphOperation) => boolean = () => false,
): GraphNode[] {
  const needed = new Set([root]);
  for (const index of needed) {
    const node = graph[index];
    if (node && !stop(node.operation)) for (const operand of node.operands) needed.add(operand);
  }
  return [...needed].flatMap((index) => graph[index] ?? []);
}

export function isReveal({ op }: GraphOperation): boolean {
  return op === 'reveal';
}

/** Null for a value that is meant as it is: any under CKKS, a constant, and all that the client computes. */
export function wrappingOf(
  { graph, parameters: { plainModulus, integers } }: Program,
  index: number,
): Wrapping | null {
  const node = graph[index];
  if (
    plainModulus === null ||
    !node ||
    node.operation.op === 'constant' ||
    !(node.wraps || integers === 'modular')
  )
    return null;
  if (nodesBehind(graph, index, isReveal).some(({ operation }) => isReveal(operation))) return null;
  return { modulus: plainModulus, lowest: integerBounds(plainModulus, integers)[0] };
}

/** More than a single number or a mask. */
function areWeights(values: Values): boolean {
  const distinct = new Set(Array.from<unknown, number>(values, Number));
  distinct.delete(0);
  return distinct.size > 1;
}

function hasWeights(operation: GraphOperation): boolean {
  if (operation.op === 'linear') return areWeights(operation.matrix.weights);
  return operation.op === 'constant' && areWeights(operation.values);
}

/** How many products of two residues an element of its result may add up. */
function productsIn(operation: GraphOperation): number {
  if (operation.op === 'linear') return operation.matrix.columns;
  if (operation.op === 'matmul' || operation.op === 'total') return operation.count;
  return ['input', 'constant', 'gather', 'assume'].includes(operation.op) ? 0 : 2;
}

/** What limits a client. */
export interface ClientLimits {
  /** A split client is never given the server's weights. */
  split: boolean;
  /** Without them, its integers are exact up to 2^53. */
  bigIntegers: boolean;
}

/** Whether the client can work a node out from its inputs. */
export function canKnow(
  { graph, parameters }: Program,
  node: number | null,
  { split, bigIntegers }: ClientLimits,
): node is number {
  const square = Number(parameters.plainModulus ?? 0) ** 2;
  const isBeyond = ({ operation, wraps }: GraphNode): boolean =>
    operation.op === 'opaque' ||
    (split && hasWeights(operation)) ||
    (!bigIntegers &&
      (wraps || parameters.integers === 'modular') &&
      square * productsIn(operation) > 2 ** 53);
  return node !== null && !nodesBehind(graph, node).some(isBeyond);
}

/**
 * CKKS: whether a value is only moved or shifted before it is decrypted. Out of its range it is then still right, or it
 * overflows, which spoils every slot, and the check of what is decrypted finds that.
 */
export function showsOnDecryption({ graph, parameters }: Program, node: number): boolean {
  const reached = new Set([node]);
  for (const [index, { operation, operands }] of graph.entries()) {
    if (isReveal(operation) || !operands.some((operand) => reached.has(operand))) continue;
    const isShift =
      (operation.op === 'add' || operation.op === 'subtract') &&
      operands.some((operand) => graph[operand]?.operation.op === 'constant');
    if (!isShift && operation.op !== 'gather' && operation.op !== 'assume') return false;
    reached.add(index);
  }
  return parameters.scheme === 'ckks';
}

function isComparison({ operation }: GraphNode): boolean {
  if (operation.op === 'total') return operation.of === 'argmax' || operation.of === 'argmin';
  return operation.op === 'less' || operation.op === 'sign' || operation.op === 'equal';
}

/** Whether a small error can turn the result of these nodes into another. `n + (n == 0)` only keeps a divisor from zero. */
export function jumps(graph: readonly GraphNode[], nodes: readonly GraphNode[]): boolean {
  const guardsDivisor = (test: GraphNode): boolean =>
    test.operation.op === 'equal' &&
    nodes.some(
      ({ operation, operands: [a, b = -1] }) =>
        operation.op === 'add' && graph[b] === test && test.operands[0] === a,
    );
  return nodes.some((node) => isComparison(node) && !guardsDivisor(node));
}

/** BFV, BGV: the integers that a result can be without wrapping. Null where nothing wraps, or wrapping is meant. */
export function plainRange({ parameters: { plainModulus, integers } }: Program): Interval | null {
  if (plainModulus === null || integers === 'modular') return null;
  const [low, high] = integerBounds(plainModulus, integers).map(Number);
  // A double may round a bound outward.
  const margin = plainModulus > 2n ** 53n ? 256 : 0;
  return [low ? low + margin : 0, (high ?? 0) - margin];
}

export function mayWrap(program: Program, range: Interval | null): boolean {
  const plain = plainRange(program);
  return plain !== null && !(range && range[0] >= plain[0] && range[1] <= plain[1]);
}

/** BFV, BGV: the secret tests of equality whose sides may differ by the plain modulus, and would then pass. */
export function riskyEqualities(program: Program, root: number): GraphNode[] {
  const { graph, parameters } = program;
  if (plainRange(program) === null) return [];
  return nodesBehind(graph, root).filter(({ operation, operands, wraps }) => {
    if (operation.op !== 'equal' || wraps) return false;
    const [[a0, a1] = [0, 0], [b0, b1] = [0, 0]] = operands.map((operand) => graph[operand]?.range);
    const isClients = operands
      .flatMap((operand) => nodesBehind(graph, operand))
      .some((each) => isReveal(each.operation));
    return !isClients && Math.max(a1 - b0, b1 - a0) >= Number(parameters.plainModulus);
  });
}

/** CKKS: how large the values of a ciphertext may surely be. Infinity for any other step. */
export function roomOf({ parameters, steps }: Program, step: number | null): number {
  const { kind, level, scale } = steps[step ?? -1]?.result ?? {};
  if (kind !== 'ciphertext' || !scale) return Infinity;
  return 2 ** (modulusBits(parameters, level ?? 0) - 2) / scale;
}

/** CKKS: whether inputs in their ranges could give an error above the tolerance, or a value that the modulus cannot hold. */
export function mayBeOff(program: Program, output: Output): boolean {
  if (program.parameters.scheme !== 'ckks') return false;
  const sent = output.revealed.flatMap((index) => program.revealed[index] ?? []);
  const own = {
    range: program.values[output.value ?? -1]?.range,
    placement: output.placement ?? { steps: [output.step] },
  };
  const overflows = (sent.length > 0 ? sent : [own]).some(({ range, placement }) =>
    placement.steps.some((step) => range && Math.max(-range[0], range[1]) > roomOf(program, step)),
  );
  return overflows || output.builtFor !== undefined || !(output.bound <= output.tolerance);
}
