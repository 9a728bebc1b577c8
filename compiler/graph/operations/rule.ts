import type { Scalar } from '../../../formats/common/values.ts';
import type { Reduce } from '../../clear/scalar.ts';
import type { Ranges } from '../model.ts';
import type { Node } from '../nodes.ts';

export interface Evaluation {
  operands: readonly (readonly Scalar[])[];
  /** Of the result. */
  length: number;
  reduce: Reduce;
}

/** All that the compiler knows of an operation of the graph. NaN marks a value that hangs on a blurred comparison. */
export interface Rule<Operation> {
  meaning: (operation: Operation, evaluation: Evaluation) => Scalar[];
  /** Interval arithmetic. */
  ranges: (operation: Operation, operands: readonly Node[], length: number) => Ranges;
  /** By how much it can magnify an error in one operand. */
  sensitivity: (operation: Operation, operands: readonly Node[], index: number) => number;
}
