import type { Choice, Compilation } from '../compiler/compilation.ts';
import type { Shape } from '../compiler/graph/model.ts';
import type { Program, Revealed } from '../compiler/program.ts';
import type { Diagnostic } from '../formats/common/diagnostic.ts';
import type { Files, Scalar } from '../formats/common/values.ts';
import type { KeySet } from '../formats/parameters/keys.ts';
import type { KeyKind } from '../formats/parameters/model.ts';
import type { Compression, Consumer } from '../formats/seal/model.ts';

export interface KeyState {
  present: boolean;
  origin: 'generated' | 'key-set' | 'script-file' | null;
  /** Uncompressed. */
  bytes: number;
  galoisSteps: number[];
}

export interface RunRequest {
  text: string;
  files: Files;
  /** What `compile` gave for this text and these files, where the caller has it already. */
  compiled?: Omit<Compilation, 'files'>;
  /** Null asks for new keys. A key set made under other parameters is left alone, and new keys are made. */
  keys: KeySet | null;
  /** Run no step after this line. */
  untilLine?: number;
  /** False leaves out the twin and its decryptions, and outputs are `unchecked`. */
  checks?: boolean;
}

export type StepStatus =
  /** It ran, and nothing is known against it. */
  | 'ok'
  /** It ran, and it is the first to hold a wrong value. */
  | 'wrong'
  /** It ran on a wrong operand. */
  | 'affected'
  /** SEAL refused it, or would have. */
  | 'failed'
  | 'skipped'
  /** It lies after `untilLine`. */
  | 'not-run';

/** The measured side of `program.steps[id]`. */
export interface StepReport {
  id: number;
  status: StepStatus;
  ms: number;
  /** True where the result of an earlier run was used again. */
  reused: boolean;
  /** Uncompressed. */
  bytes: number;
  /** BFV, BGV. Null without the secret key, and for some steps of a very long line. */
  noiseBudget: number | null;
  /** CKKS: the largest gap to the twin, over the value's length. Null where it was not measured. */
  error: number | null;
  /** The first few decrypted values. Every line's result has them; a step inside a line may not. */
  preview: Scalar[] | null;
}

export type OutputStatus = 'correct' | 'wrong' | 'unchecked' | 'encrypted' | 'skipped';

/** An output with an entry for each row of a batch that went through a model. Its `maxError` is against the cleartext model. */
export interface BatchReport {
  rows: number;
  /** How many rows get the cleartext model's label. Null where the output gives no labels. */
  equalLabels: number | null;
  /** The name of each column's class, where the model's file has them. */
  classes: readonly string[] | null;
  /** Encryption and evaluation, without keys and checks. */
  msPerRow: number;
}

/** The bytes of SEAL's objects as an exported JavaScript or C++ client and its server send them: seeded, and uncompressed. */
export interface Traffic {
  request: number;
  reply: number;
  /** Those that the server computes with. */
  keys: number;
}

export interface OutputReport {
  name: string;
  /** The last of those that it is read from. */
  step: number | null;
  /** `values` and `expected` are flat, row by row. */
  shape: Shape;
  /** The slot of the first value. */
  from: number;
  status: OutputStatus;
  values: Scalar[] | null;
  expected: Scalar[] | null;
  maxError: number | null;
  /** CKKS: `maxError` apart, as the polynomials' share and the encryption's. */
  approximationError: number | null;
  encryptionError: number | null;
  /** Past this error it is wrong. */
  tolerance: number;
  /** The error that it should keep within. Under `tolerance` only where `precision` is left out. */
  aim: number;
  /** The positions (0 is `from`) of the values that are wrong, or off by more than the aim and 1% of themselves. */
  differing: number[];
  /** The line that made it wrong. */
  wrongFromLine: number | null;
  /** What the client decrypts to compute it. Empty where it is decrypted as it is. */
  revealed: Pick<Revealed, 'label' | 'shape' | 'closing'>[];
  batch: BatchReport | null;
}

export interface Report {
  program: Program | null;
  /** The settings that the script leaves out. */
  choices: Choice[];
  /** Where the script names its own secret or public key, this is the request's key set, untouched. */
  keySet: KeySet | null;
  keys: Record<KeyKind, KeyState>;
  ms: { setup: number; steps: number; checks: number };
  /** How much longer work has taken on this machine than `estimate` expects: its second argument. */
  pace: number;
  steps: StepReport[];
  outputs: OutputReport[];
  /** The compiler's and the run's, in the order of their lines, with their fixes. */
  diagnostics: Diagnostic[];
}

export type RunEvent =
  | { kind: 'progress'; phase: 'keys' | 'steps' | 'checks'; done: number; total: number; what: string }
  /** Sent as soon as the secret and public key exist, so that they outlive a Stop. */
  | { kind: 'keys'; keySet: KeySet }
  /** The decrypted outputs, before the checks of the single steps end. */
  | { kind: 'outputs'; outputs: OutputReport[] };

/** One step's result in full. */
export interface Inspection {
  step: number;
  /** Every slot (or coefficient), decrypted. Null without the secret key. */
  values: Scalar[] | null;
  /** The twin's slots. */
  expected: Scalar[] | null;
  noiseBudget: number | null;
  bytes: number;
  /** A few kilobytes of its coefficients, to show what it looks like. */
  sample: Uint8Array;
}

/** A named value in full, row by row, wherever its elements lie. */
export interface ArrayInspection {
  shape: Shape;
  /** Decrypted. Null for data, without the secret key, and where a step did not run. NaN for an element that nothing needed. */
  values: Scalar[] | null;
  /** What the script means. */
  expected: Scalar[] | null;
}

/** Every slot of a ciphertext but those that are `shown` gets a random value added: under CKKS, up to ±`amplitude`. */
export interface Hiding {
  shown: readonly number[];
  amplitude: number;
}

export type Saveable =
  { kind: 'parameters' } | { kind: 'key'; key: KeyKind } | { kind: 'value'; step: number; hiding?: Hiding };

export interface SaveOptions {
  compression: Compression;
  consumer: Consumer;
  /** Public, relinearization and Galois keys and symmetric encryptions can be made afresh at half the size. */
  seeded: boolean;
}

/** The engine. Calls queue behind each other; `inspect`, `inspectArray` and `save` are about the last run. */
export interface Engine {
  /** Resolves to null where a later `run` took its place. Bad input never makes it reject. */
  run(request: RunRequest, listen?: (event: RunEvent) => void): Promise<Report | null>;
  inspect(step: number): Promise<Inspection>;
  /** `value` is an index in `arraysOf(program)`. */
  inspectArray(value: number): Promise<ArrayInspection>;
  save(what: Saveable, options: SaveOptions): Promise<Uint8Array>;
  dispose(): void;
}
