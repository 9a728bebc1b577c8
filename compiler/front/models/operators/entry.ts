import type { OnnxNode } from '../../../../formats/onnx/model.ts';
import type { Layer, Tensor } from '../layer.ts';

/** What is known of a node before anything is computed. */
export interface Facts {
  node: OnnxNode;
  /** Whether this input hangs on the values of the model's own. */
  varies: (input: number) => boolean;
  isWhole: (input: number) => boolean;
  wants: (output: number) => boolean;
  onClient: boolean;
}

export interface Operator {
  /**
   * `layer` runs encrypted, and so does all before it. `light` runs wherever its inputs are. `closing` is left to the
   * client if no layer follows. `clear` takes constants and the client's values, `constant` only constants, and
   * `shape` reads no values at all.
   */
  kind: 'layer' | 'light' | 'closing' | 'clear' | 'constant' | 'shape';
  /** For a layer with a closing function of its own: whether that is needed. */
  closes?: (facts: Facts) => boolean;
  /** How many of the first inputs may vary. Left out: all. */
  varying?: number;
  /** Whether this output holds integers. Left out: as the first input does. */
  whole?: (facts: Facts, output: number) => boolean;
  /** Why this use of it cannot run, as the rest of a sentence. */
  refusal?: (facts: Facts) => string | false;
  /** An output that nothing reads may be left out. */
  lower: (layer: Layer) => Tensor | (Tensor | undefined)[];
}

export type Operators = Readonly<Record<string, Operator>>;

export const ALWAYS = (): boolean => true;
export const NEVER = (): boolean => false;
export const IN_TRAINING = 'is in training mode. Call .eval() on the network before exporting it';
