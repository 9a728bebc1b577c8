import type { Span } from '../formats/common/diagnostic.ts';
import type { Interval, Scalar } from '../formats/common/values.ts';
import type { KeyKind, Parameters, ValueState } from '../formats/parameters/model.ts';
import type { OperationName } from './operations.ts';

/** How a list was written, so that generated code can say it as briefly. */
export type DataOrigin =
  | { kind: 'linspace'; from: number; to: number }
  | { kind: 'fill' }
  | { kind: 'column'; file: string; column: string }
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
  /** The first line of its statement. */
  line: number;
  span: Span;
  /** How a message names its result: the user's name, or a short piece of their text. */
  label: string;
  /** Why the compiler made this step. Null for a call that the user wrote. */
  reason: string | null;
  /** `refused`: SEAL would throw, and a diagnostic says why. `skipped`: an operand is refused or skipped. */
  status: 'ready' | 'refused' | 'skipped';
}

/** One `name = expression` line. */
export interface NamedValue {
  name: string;
  line: number;
  span: Span;
  /** The text after `=`. It may hold the data of an input. */
  source: string;
  commentsAbove: string[];
  comment: string | null;
  /** `data` lines have no steps; `broken` ones have an error, or use a line that has one. */
  kind: 'data' | 'call' | 'formula' | 'broken';
  /** The step that holds it; for an alias such as `y = x`, one of an earlier line. */
  step: number | null;
  length: number;
  /** Where its values lie while the inputs keep to their ranges. Null where that is unknown. */
  range: Interval | null;
  /** The earlier lines that it reads, as indices in `Program.values`. */
  uses: number[];
  /** How the data that it comes from was given, for the slot view. */
  view: { kind: 'text' } | { kind: 'image'; width: number; height: number } | null;
}

/** Data that the user encrypts. The compiler relies on its length and range, and never on its values. */
export interface Input {
  /** Unique among the inputs: the name that it is bound to, or one made from its line's name. */
  name: string;
  /** The `encode` or `polynomial` step that holds the data. */
  encodeStep: number;
  encryptStep: number;
  range: Interval;
  /** True where the range was taken from the data, not declared. */
  rangeInferred: boolean;
}

export interface Output {
  name: string;
  line: number;
  span: Span;
  /** Its index in `Program.values`, or null for an unknown name. */
  value: number | null;
  /** A ciphertext, plaintext or cleartext step. Null where its line is broken. */
  step: number | null;
  /** The half-open range of slots (or coefficients) to report. */
  from: number;
  to: number;
  /** What the script means there, from the syntax tree. Null where no cleartext is known. */
  expected: Scalar[] | null;
  /** The largest absolute error allowed: 0 under BFV and BGV. */
  tolerance: number;
  /** The error that it should keep within. Under `tolerance` only where `precision` is left out. */
  aim: number;
  /** Reported positions (0 is `from`) that hang on a comparison closer than `resolution`. They are not judged. */
  blurred: number[];
  /** The lowest level that it can be switched down to and still decrypt right. */
  lowestLevel: number | null;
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
}
