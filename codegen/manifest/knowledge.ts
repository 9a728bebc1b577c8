// What an exported client can know of a script's values, and where the parameters need it to.
import type { GraphNode, GraphOperation, Values } from '../../compiler/graph/model.ts';
import type { Output, Program } from '../../compiler/program.ts';
import type { Interval } from '../../formats/common/values.ts';
import { modulusBits } from '../../formats/parameters/facts.ts';
import { integerBounds } from '../../formats/parameters/integers.ts';

/** The operations that lead to a node, back to those for which `stop` holds. */
export function operationsBehind(
  graph: readonly GraphNode[],
  root: number,
  stop: (operation: GraphOperation) => boolean = () => false,
): GraphOperation[] {
  const needed = new Set([root]);
  for (const index of needed) {
    const node = graph[index];
    if (node && !stop(node.operation)) for (const operand of node.operands) needed.add(operand);
  }
  return [...needed].map((index) => graph[index]?.operation ?? { op: 'opaque' });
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

const UNCHANGING = new Set(['input', 'gather', 'assume']);

/** Whether the client can work a node out from its inputs. A split client is never given the server's weights. */
export function canKnow({ graph, parameters }: Program, node: number | null, split: boolean): node is number {
  if (node === null) return false;
  const operations = operationsBehind(graph, node);
  if (parameters.integers === 'modular' && parameters.scheme !== 'ckks')
    return operations.every(({ op }) => UNCHANGING.has(op));
  return !operations.some((operation) => operation.op === 'opaque' || (split && hasWeights(operation)));
}

/** Whether a small error can turn the result into another altogether. */
export function jumps(operation: GraphOperation): boolean {
  if (operation.op === 'total') return operation.of === 'argmax' || operation.of === 'argmin';
  return operation.op === 'less' || operation.op === 'sign' || operation.op === 'equal';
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

/** CKKS: how large the values of an output's ciphertext may surely be. Infinity for any other output. */
export function roomOf({ parameters, steps }: Program, output: Output): number {
  const { kind, level, scale } = steps[output.step ?? -1]?.result ?? {};
  if (kind !== 'ciphertext' || !scale || output.revealed.length > 0) return Infinity;
  return 2 ** (modulusBits(parameters, level ?? 0) - 2) / scale;
}

/** CKKS: whether inputs in their ranges could give an error above the tolerance, or a value that the modulus cannot hold. */
export function mayBeOff(program: Program, output: Output): boolean {
  if (program.parameters.scheme !== 'ckks') return false;
  const [low, high] = program.values[output.value ?? -1]?.range ?? [0, 0];
  return Math.max(-low, high) > roomOf(program, output) || !(output.bound <= output.tolerance);
}
