// The array graph as plain data. Every array function of the language comes down to these few operations.
import type { Interval, Scalar } from '../../formats/common/values.ts';

/** The size of each axis. A single number has none. */
export type Shape = readonly number[];

/** An array's elements, row by row. Exact integers are bigints. */
export type Values = readonly Scalar[] | Float64Array;

/** Where each element lies. The lists repeat: element `i` has entry `i % low.length`. */
export interface Ranges {
  low: Float64Array;
  high: Float64Array;
}

/** Row `r` has the entries from `starts[r]` up to `starts[r + 1]`. */
export interface SparseMatrix {
  rows: number;
  columns: number;
  starts: Int32Array;
  indices: Int32Array;
  weights: Values;
  /** Of a convolution or a pooling: for each row, a column in the middle of its window. */
  anchors?: Int32Array;
}

/** `power` is x^parameter, and `exponential` is parameter^x. */
export type CurveName =
  | 'sigmoid'
  | 'tanh'
  | 'exp'
  | 'log'
  | 'sqrt'
  | 'sin'
  | 'cos'
  | 'erf'
  | 'gelu'
  | 'gelu_tanh'
  | 'silu'
  | 'softplus'
  | 'power'
  | 'exponential';

/** An operand that is shorter than the result repeats. `divide`, `raise` and `reveal` never give a secret. */
export type Elementwise =
  | { op: 'add' | 'subtract' | 'multiply' | 'divide' | 'raise' | 'negate' }
  | { op: 'abs' | 'relu' | 'max' | 'min' | 'sign' | 'less' | 'equal' }
  /** Both leave the values as they are. */
  | { op: 'assume' | 'reveal' }
  | { op: 'power'; exponent: bigint }
  /** Lowest first. */
  | { op: 'polyval'; coefficients: Scalar[] }
  | { op: 'curve'; name: CurveName; parameter: number };

export type TotalKind = 'sum' | 'variance' | 'max' | 'min' | 'argmax' | 'argmin';

export type ArrayOperation =
  | Elementwise
  /** Element `i` is element `index[i]` of the operands laid end to end, or zero for -1. Null keeps the order. */
  | { op: 'gather'; index: Int32Array | null }
  /** Reads the operand as [any, count, inner], and gives [any, inner]. Of equal values, the first wins. */
  | { op: 'total'; of: TotalKind; count: number; inner: number }
  /** Reads the operand as [any, matrix.columns], and gives [any, matrix.rows]. */
  | { op: 'linear'; matrix: SparseMatrix }
  /** [any, rows, count] times [any, count, columns]. */
  | { op: 'matmul'; rows: number; count: number; columns: number };

export type GraphOperation =
  | ArrayOperation
  /** An index in `Program.inputs`. */
  | { op: 'input'; input: number }
  | { op: 'constant'; values: Values }
  /** A file, or a call whose result hangs on the slots that its operands do not use. */
  | { op: 'opaque' };

export interface GraphNode {
  operation: GraphOperation;
  /** Earlier nodes. */
  operands: number[];
  shape: Shape;
  label: string;
  /** Where it lies while the inputs keep to their ranges. */
  range: Interval;
  /** It comes from a `residue`, and so is meant modulo the plain modulus. */
  wraps: boolean;
}

/** For each ciphertext, the element in each slot. -1 marks a slot that holds none, as do those past the end. */
export type Layout = readonly Int32Array[];

export function elementCount(shape: Shape): number {
  return shape.reduce((size, length) => size * length, 1);
}
