// What an exported client does in the clear, as data: each language has one small interpreter for it.
import {
  elementCount,
  type GraphNode,
  type GraphOperation,
  type Shape,
  type TotalKind,
  type Values,
} from '../../compiler/graph/model.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { mod } from '../../formats/parameters/integers.ts';
import type { NamedTensor } from './tensors.ts';

/** `count` values go from an operand to the result, each side with its own step. */
export type StridedRun = [
  operand: number,
  source: number,
  sourceStep: number,
  target: number,
  targetStep: number,
  count: number,
];

export type ClearOperation =
  | { op: 'input' | 'constant'; name: string }
  | { op: 'decrypted'; index: number }
  | { op: 'gather'; runs: StridedRun[] }
  /** Element by element. Shorter operands repeat. */
  | { op: 'map'; name: string }
  | { op: 'total'; name: TotalKind; count: number; inner: number }
  /** The operands are the vectors, and the starts, indices and weights of a sparse matrix. */
  | { op: 'linear'; columns: number }
  | { op: 'matmul'; rows: number; count: number; columns: number }
  /** Refuses a value that is more than `slack` outside its bounds, which repeat. */
  | { op: 'check'; label: string; shape: Shape; low: number[]; high: number[]; slack: number; why: string }
  /** Refuses operands that are more than `slack` apart. */
  | { op: 'compare'; label: string; slack: number; why: string };

export type ClearNode = ClearOperation & { operands: number[]; size: number };

/** All its nodes are worked out, in order. */
export interface ClearGraph {
  nodes: ClearNode[];
  results: number[];
}

/** `index` counts through the operands laid end to end, and is negative where the result is zero. */
export function runsOf(index: ArrayLike<number>, sizes: readonly number[]): StridedRun[] {
  let end = 0;
  const ends = sizes.map((size) => (end += size));
  const runs: StridedRun[] = [];
  const open = new Map<number, StridedRun>();
  let operand = 0;
  for (let target = 0; target < index.length; target += 1) {
    const at = index[target] ?? -1;
    if (at < 0) continue;
    if (at >= (ends[operand] ?? 0) || at < (ends[operand - 1] ?? 0))
      operand = ends.findIndex((last) => at < last);
    const source = at - (ends[operand - 1] ?? 0);
    const run = open.get(operand);
    if (run?.[5] === 1) [run[2], run[4]] = [source - run[1], target - run[3]];
    if (run && run[1] + run[2] * run[5] === source && run[3] + run[4] * run[5] === target) run[5] += 1;
    else {
      const started: StridedRun = [operand, source, 1, target, 1, 1];
      open.set(operand, started);
      runs.push(started);
    }
  }
  return runs;
}

/** A value that is meant modulo the plain modulus lies from `lowest` up. */
export interface Wrapping {
  modulus: bigint;
  lowest: bigint;
}

/** The same operation, with constants that an integer of 64 bits has room for. */
function withResidues(operation: GraphOperation, { modulus }: Wrapping): GraphOperation {
  const reduced = (values: Values): bigint[] =>
    Array.from<Scalar, bigint>(values, (value) => mod(BigInt(value), modulus));
  if (operation.op === 'constant') return { ...operation, values: reduced(operation.values) };
  if (operation.op === 'polyval') return { ...operation, coefficients: reduced(operation.coefficients) };
  if (operation.op !== 'linear') return operation;
  return { ...operation, matrix: { ...operation.matrix, weights: reduced(operation.matrix.weights) } };
}

export class GraphBuilder {
  readonly graph: ClearGraph = { nodes: [], results: [] };
  readonly #tensors: NamedTensor[];
  readonly #shared = new Map<unknown, number>();

  /** Its constants are added to `tensors`. */
  constructor(tensors: NamedTensor[]) {
    this.#tensors = tensors;
  }

  sizeOf(node: number): number {
    return this.graph.nodes[node]?.size ?? 0;
  }

  add(operation: ClearOperation, operands: number[], size = this.sizeOf(operands[0] ?? -1)): number {
    return this.graph.nodes.push({ ...operation, operands, size }) - 1;
  }

  once(key: unknown, make: () => number): number {
    const node = this.#shared.get(key) ?? make();
    this.#shared.set(key, node);
    return node;
  }

  input(name: string, size: number): number {
    return this.once(`input ${name}`, () => this.add({ op: 'input', name }, [], size));
  }

  constant(values: Values | Int32Array): number {
    return this.once(values, () => {
      const name = `constant ${this.#tensors.length + 1}`;
      this.#tensors.push({
        name,
        shape: [values.length],
        values: values instanceof Int32Array ? Array.from(values, BigInt) : values,
      });
      return this.add({ op: 'constant', name }, [], values.length);
    });
  }

  gather(operands: number[], index: ArrayLike<number>): number {
    const runs = runsOf(
      index,
      operands.map((operand) => this.sizeOf(operand)),
    );
    return this.add({ op: 'gather', runs }, operands, index.length);
  }

  slice(operand: number, from: number, to: number): number {
    return this.add({ op: 'gather', runs: [[0, from, 1, 0, 1, to - from]] }, [operand], to - from);
  }

  map(name: string, size: number, ...operands: number[]): number {
    return this.add({ op: 'map', name }, operands, size);
  }

  /** Gives a function that copies a node of the script's graph, and all that it needs down to those that `leaf` supplies. */
  copier(
    graph: readonly GraphNode[],
    leaf: (index: number) => number | undefined,
    wrappingOf: (index: number) => Wrapping | null = () => null,
  ): (index: number) => number {
    const copies = new Map<number, number>();
    return (root) => {
      const needed = new Set([root]);
      for (const index of needed) {
        const known = copies.get(index) ?? leaf(index);
        if (known !== undefined) copies.set(index, known);
        else for (const operand of graph[index]?.operands ?? []) needed.add(operand);
      }
      for (const index of [...needed].toSorted((a, b) => a - b)) {
        const node = graph[index];
        if (!node || copies.has(index)) continue;
        const wrapping = wrappingOf(index);
        const operands = node.operands.map((operand) => {
          const { operation } = graph[operand] ?? node;
          if (!wrapping || operation.op !== 'constant') return copies.get(operand) ?? 0;
          return this.#copy(operation, [], operation.values.length, wrapping);
        });
        copies.set(index, this.#copy(node.operation, operands, elementCount(node.shape), wrapping));
      }
      return copies.get(root) ?? 0;
    };
  }

  wrapped(node: number, wrapping: Wrapping | null): number {
    if (!wrapping) return node;
    const size = this.sizeOf(node);
    const [modulus = 0, lowest = 0] = [wrapping.modulus, wrapping.lowest].map((value) =>
      this.once(value, () => this.constant([value])),
    );
    if (wrapping.lowest === 0n) return this.map('modulo', size, node, modulus);
    return this.map(
      'add',
      size,
      this.map('modulo', size, this.map('subtract', size, node, lowest), modulus),
      lowest,
    );
  }

  #copy(operation: GraphOperation, operands: number[], size: number, wrapping: Wrapping | null): number {
    const own = wrapping ? withResidues(operation, wrapping) : operation;
    return this.wrapped(this.#unwrapped(own, operands, size, wrapping), wrapping);
  }

  /** By squaring, so that no step outgrows the square of the modulus. */
  #residuePower(x: number, exponent: bigint, wrapping: Wrapping): number {
    const times = (a: number, b: number): number =>
      this.wrapped(this.map('multiply', this.sizeOf(x), a, b), wrapping);
    return Array.from(exponent.toString(2)).reduce(
      (power, bit) => (bit === '1' ? times(times(power, power), x) : times(power, power)),
      this.constant([1n]),
    );
  }

  #unwrapped(operation: GraphOperation, operands: number[], size: number, wrapping: Wrapping | null): number {
    switch (operation.op) {
      case 'constant':
        return this.constant(operation.values);
      case 'gather':
        return this.gather(
          operands,
          operation.index ?? Int32Array.from({ length: size }, (_, index) => index),
        );
      case 'total':
        return this.add(
          { op: 'total', name: operation.of, count: operation.count, inner: operation.inner },
          operands,
          size,
        );
      case 'linear': {
        const { starts, indices, weights, columns } = operation.matrix;
        const matrix = [starts, indices, weights].map((values) => this.constant(values));
        return this.add({ op: 'linear', columns }, [...operands, ...matrix], size);
      }
      case 'matmul':
        return this.add(operation, operands, size);
      default:
        return this.#elementwise(operation, operands, size, wrapping);
    }
  }

  #elementwise(
    operation: GraphOperation,
    operands: number[],
    size: number,
    wrapping: Wrapping | null,
  ): number {
    const [x = 0] = operands;
    if (operation.op === 'assume' || operation.op === 'reveal') return x;
    if (operation.op === 'power' && wrapping) return this.#residuePower(x, operation.exponent, wrapping);
    if (operation.op === 'power') return this.map('raise', size, x, this.constant([operation.exponent]));
    if (operation.op === 'polyval') {
      const terms = operation.coefficients.map((coefficient) => this.constant([coefficient]));
      return terms.reduceRight(
        (sum, term) =>
          this.wrapped(this.map('add', size, this.map('multiply', size, sum, x), term), wrapping),
        this.constant([0n]),
      );
    }
    if (operation.op !== 'curve') return this.map(operation.op, size, ...operands);
    const { name, parameter } = operation;
    if (name === 'power') return this.map('raise', size, x, this.constant([parameter]));
    return name === 'exponential'
      ? this.map('raise', size, this.constant([parameter]), x)
      : this.map(name, size, x);
  }
}
