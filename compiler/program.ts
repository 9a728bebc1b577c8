import type { Span } from '../formats/common/diagnostic.ts';
import type { Interval, Scalar } from '../formats/common/values.ts';
import type { KeyKind, Parameters, ValueState } from '../formats/parameters/model.ts';
import type { GraphNode, Layout, Ranges, Shape, Values } from './graph/model.ts';
import type { OperationName } from './operations.ts';

/** How a list was written, so that generated code can say it as briefly. */
export type DataOrigin =
  | { kind: 'linspace'; from: number; to: number }
  | { kind: 'fill' }
  | { kind: 'column'; file: string; column: string; categories?: readonly string[] }
  | { kind: 'table'; file: string; columns: string[] }
  | { kind: 'text'; text: string }
  | { kind: 'image'; file: string; width: number; height: number };

/** Integers may be negative, or beyond the plain modulus under `integers: modular`: reduce them to encode them. */
export type Data =
  /** Fills every slot. Under BFV and BGV it is the constant polynomial, which needs no batching. */
  | { kind: 'number'; value: Scalar }
  /** Fills the first slots; the others hold zero. */
  | { kind: 'list'; values: Scalar[]; origin?: DataOrigin }
  /** Coefficients, lowest first. */
  | { kind: 'polynomial'; values: Scalar[] };

/** The noise model's word on a step, over the inputs' ranges. */
export interface Forecast {
  /** BFV, BGV: a lower bound on the noise budget, in bits. */
  budget: number | null;
  /** BFV, BGV: about how many bits of budget the step takes from its noisiest operand. */
  cost: number | null;
  /** CKKS: an upper bound on the error that encryption adds to a used slot. */
  error: number | null;
  /** An upper bound on the magnitude of any slot. */
  magnitude: number;
}

/** One of the calls, rounds or model nodes that led to a value. */
export type Frame =
  | { kind: 'call'; name: string; line: number }
  /** `round` counts from 1. */
  | { kind: 'round'; round: number; rounds: number; line: number }
  | LayerFrame;

export interface LayerFrame {
  kind: 'layer';
  name: string;
  operator: string;
  line: number;
}

/** The calls that one array operation became. */
export interface Group {
  kind: 'linear map' | 'polynomial' | 'total' | 'matrix product' | 'conversion' | 'arithmetic';
  /** The script's name for the result, a model's for its layer, or a short piece of the text. */
  label: string;
  shape: Shape;
  /** Outermost first. */
  within: Frame[];
}

/** Where an array lies. */
export interface Placement {
  /** Its ciphertexts. */
  steps: number[];
  layout: Layout;
  /**
   * Where to read each element: the ciphertext's index in `steps` times the slot count, plus the slot. -1 stands for a
   * zero, and -2 for an element that nothing needed, and that lies nowhere. Outputs have none of those.
   */
  positions: Int32Array;
  /** Why the compiler chose this layout, in a sentence. */
  why: string;
}

/** One SEAL call. */
export interface Step {
  /** Its index in `Program.steps`. */
  id: number;
  op: OperationName;
  /** Earlier steps. `encode` has none, or one cleartext (a `decode`) in place of `data`. */
  operands: number[];
  /** The rotation, exponent, target level, Galois element or new scale. */
  argument?: number;
  data?: Data;
  file?: string;
  /** The Galois keys that it applies, in order, each by its step; 0 is the column swap or conjugation. */
  galoisSteps?: number[];
  /**
   * `encode`, `encrypt`, `encrypt_symmetric` and `encrypt_zero` take their scale and level from here: where the
   * level is below the one that SEAL gives, the step switches down to it.
   */
  result: ValueState;
  forecast: Forecast;
  /** Its index in `Program.values`. */
  value: number;
  /** Its index in `Program.groups`. Null for a call that the user wrote. */
  group: number | null;
  /** The first line of its statement, which may stand in a block. */
  line: number;
  span: Span;
  /** How a message names its result: the user's name, or a short piece of their text. */
  label: string;
  /** Why the compiler made this step. Null for a call that the user wrote. */
  reason: string | null;
  /** `refused`: SEAL would throw, and a diagnostic says why. `skipped`: an operand is refused or skipped. */
  status: 'ready' | 'refused' | 'skipped';
}

/** One `name = expression` line. In a block, there is one for each time that the line is reached. */
export interface NamedValue {
  name: string;
  line: number;
  span: Span;
  /** The text after `=`. It may hold the data of an input. */
  source: string;
  commentsAbove: string[];
  comment: string | null;
  /** `data` and `client` lines have no steps; `broken` ones have an error, or use a line that has one. */
  kind: 'data' | 'call' | 'formula' | 'client' | 'broken';
  /** The calls and rounds that led here, outermost first. */
  within: Frame[];
  /** The step that holds it, or the last of several; for an alias such as `y = x`, one of an earlier line. */
  step: number | null;
  /** Null for a value in the leading slots of `step`. */
  placement: Placement | null;
  /** Its index in `Program.graph`. */
  node: number | null;
  shape: Shape;
  /** The number of its elements. */
  length: number;
  /** Where its values lie while the inputs keep to their ranges. Null where that is unknown. */
  range: Interval | null;
  /** The earlier lines that it reads, as indices in `Program.values`. */
  uses: number[];
  /** How the data that it comes from was given, for the slot view. */
  view:
    | { kind: 'text' }
    | { kind: 'image'; width: number; height: number }
    /** A name for each index of its first axis. */
    | { kind: 'groups'; names: readonly string[] }
    | null;
}

export type ModelTask = { kind: 'regression' } | { kind: 'classes'; names: readonly string[] };

/** One node of a model, each time that it is reached. */
export interface ModelLayer {
  frame: LayerFrame;
  /** That of its model. Null where the file does not tell. */
  task: ModelTask | null;
  /** The line that it is reached in or before, as an index in `Program.values`. */
  value: number;
  /** Of its result, as the model has it. */
  shape: Shape;
  /** Only `encrypted` has calls. `free`: it gives its elements other indices, or leaves them as they are. */
  runs: 'encrypted' | 'folded' | 'free' | 'client';
  /** The layer whose calls do its work, as an index in `Program.layers`. */
  foldedInto: number | null;
  /** What there is to inspect. It has no step where the result lies in no ciphertext. */
  result: NamedValue;
  /** False where the ciphertexts hold other numbers than the model's: scaled for the next layer, or not yet closed. */
  isExact: boolean;
}

export interface InputTile {
  /** The `encode` or `polynomial` step that holds the data. */
  encodeStep: number;
  encryptStep: number;
  /** The element in each slot, with -1 for zero. Null where the data is encoded as it stands. */
  elements: Int32Array | null;
}

/** Data that the user encrypts. The compiler relies on its length and range, and never on its values. */
export interface Input {
  /** Unique among the inputs: the name that it is bound to, or one made from its line's name. */
  name: string;
  shape: Shape;
  values: Values;
  /** Its ciphertexts. An input may be packed in several ways, so an element can lie in many. */
  tiles: InputTile[];
  /** The steps of its first tile. */
  encodeStep: number;
  encryptStep: number;
  /** Over all of `ranges`. */
  range: Interval;
  ranges: Ranges;
  /** True where the range was taken from the data, not declared. */
  rangeInferred: boolean;
}

export interface Output {
  name: string;
  line: number;
  span: Span;
  /** Its index in `Program.values`, or null for an unknown name. */
  value: number | null;
  /**
   * A ciphertext, plaintext or cleartext step: the last of those that it is read from. Null where its line is broken.
   * `stepsOfOutput` gives them all, and `readOutput` the values.
   */
  step: number | null;
  shape: Shape;
  /** Null for values in the slots `from` to `to` of `step`, and for those that the client computes. */
  placement: Placement | null;
  /** Its index in `Program.graph`. */
  node: number | null;
  /** The revealed values that the client computes it from, as indices in `Program.revealed`. Empty for others. */
  revealed: number[];
  /** The half-open range of slots (or coefficients) to report. With a placement or a client, 0 to its length. */
  from: number;
  to: number;
  /** What the script means there, from the syntax tree. Null where no cleartext is known. */
  expected: Scalar[] | null;
  /** The largest absolute error allowed: 0 under BFV and BGV. */
  tolerance: number;
  /** CKKS: a bound on its whole error over the ranges of the inputs, approximations included. From samples, a forecast. */
  bound: number;
  /** Set where only a rehearsal on the samples vouches for `bound`: the coarser precision that the forecasts vouch for. */
  builtFor?: number;
  /** The error that it should keep within. Under `tolerance` only where `precision` is left out. */
  aim: number;
  /** Reported positions (0 is `from`) that hang on a comparison closer than `resolution`. They are not judged. */
  blurred: number[];
  /** The lowest level that it can be switched down to and still decrypt right. */
  lowestLevel: number | null;
}

/** A secret array that the client decrypts, to compute on it in the clear. */
export interface Revealed {
  label: string;
  span: Span;
  /** The index of its `reveal` in `Program.graph`. */
  node: number;
  shape: Shape;
  placement: Placement;
  range: Interval | null;
  /** As for an output. */
  bound: number;
  /** What the client then does, where the compiler and not the script put it there: a model's closing softmax. */
  closing: string | null;
}

/** A range that the parameters and approximations rely on, and that does not follow from those of the inputs. */
export interface Assumption {
  /** Its index in `Program.graph`. */
  node: number;
  label: string;
  span: Span;
  ranges: Ranges;
  from: 'assume' | 'samples';
}

/** A function that is computed as a polynomial, or as several, one after the other. */
export interface Approximation {
  value: number;
  span: Span;
  name: string;
  range: Interval;
  degrees: number[];
  depth: number;
  /** The largest gap between function and polynomial over the range, in cleartext. */
  error: number;
  curve: { x: number[]; exact: number[]; fitted: number[] };
}

/** Plain data: it passes between workers as it is. */
export interface Program {
  parameters: Parameters;
  /** The keys that the ready steps use. Decrypting the outputs takes the secret key as well. */
  keys: { public: boolean; secret: boolean; relin: boolean; galoisSteps: number[] };
  /** The files that settings name. With `public` and no `secret`, nothing can be decrypted. */
  files: Partial<Record<KeyKind | 'parameters', string>>;
  /** The comments before the first setting or line. */
  description: string[];
  /** In the order of their lines. */
  steps: Step[];
  values: NamedValue[];
  inputs: Input[];
  outputs: Output[];
  approximations: Approximation[];
  groups: Group[];
  layers: ModelLayer[];
  /** What the script means, as array operations from the inputs on. The client's part follows each `reveal`. */
  graph: GraphNode[];
  revealed: Revealed[];
  assumptions: Assumption[];
}
