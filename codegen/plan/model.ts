import type { OperationName } from '../../compiler/operations.ts';
import type { Data, Group } from '../../compiler/program.ts';
import type { KeyKind, Parameters, ValueState } from '../../formats/parameters/model.ts';

/** What a function does besides SEAL's own calls. Most stand for many calls, which a helper makes in a loop. */
export type HelperOperation =
  /** An item of one of the function's parameters. */
  | 'given'
  /** Saves a ciphertext that cannot be decrypted here. */
  | 'keep'
  | 'baby_steps'
  | 'rescaled_baby_steps'
  /** An item of the list that baby steps or stages give. It is no call: its readers name it by its position. */
  | 'rung'
  | 'evaluate_polynomial'
  | 'run_stages'
  | 'sum_of_products'
  | 'linear_map'
  | 'weighted_sum'
  | 'rotate_by_route'
  | 'rotate_and_add';

/** How `encode` packs and `decode` reads. */
export type Packing = 'slots' | 'constant' | 'coefficients';

/** A sum of terms at one level, and what then happens to it. Its result is the next of its table's values. */
export interface TableStage {
  level: number;
  /** Each is a value or a product of two, perhaps times a weight, and times 1, -1, 2 or -2. */
  terms: { of: number[]; weight: number | null; times: number }[];
  /** The weight that is added. */
  offset: number | null;
  relinearize: boolean;
  /** The rotation, or 0. */
  turn: number;
  /** Whether the two rows of slots change places. */
  swap: boolean;
  rescale: boolean;
  /** The values that no later stage reads. */
  frees: number[];
}

/** One call of the exported program. A step of the `Program` becomes none, one or several. */
export interface ExportCall {
  op: OperationName | HelperOperation;
  operands: ExportCall[];
  result: ValueState;
  /** The rotation, exponent or Galois element; or what a helper takes. */
  numbers: number[];
  /** The constant that `encode` or `polynomial` packs. An input's slots are an operand. */
  data: Data | null;
  packing: Packing;
  /** A helper's constants, in the order of its loop. Null where it leaves a term out. */
  weights: (ExportCall | null)[];
  /** Those of a polynomial or an irregular linear map. Their first values are the operands. */
  stages: TableStage[];
  /** What `load` reads or `keep` writes, as a path in the project. */
  file: string | null;
  /** The steps that it stands for. */
  steps: number[];
  /** Its line, as an index in `Program.values`. Null for a call that only serves an output. */
  value: number | null;
  group: Group | null;
  /** What to call the part of its line that it belongs to: a model's layer, or the line's own name. */
  section: string;
  name: string | null;
  /** True where the user gave the name, so that the value must keep it. */
  named: boolean;
  /** Why the compiler made it. Null for a call that the user wrote. */
  reason: string | null;
  /** Set where the result is only saved, and half of it can be saved as a seed. */
  seeded: boolean;
}

/** The three functions of every exported program. `compute` is the server's. */
export type ExportStage = 'encrypt' | 'compute' | 'decrypt';

export interface ExportRoutine {
  stage: ExportStage;
  /** In the order in which they run. */
  nodes: ExportCall[];
  /** The lists that it takes, by the name of each parameter. */
  given: Record<string, ExportCall[]>;
  results: ExportCall[];
  /** What to say above the calls of a line, by its index in `Program.values`. */
  comments: Map<number, string[]>;
  /** False on the server, where a reason could quote an input or its range. */
  showsReasons: boolean;
}

/** A ciphertext that crosses between client and server, and its file in an exchange folder. */
export interface Transfer {
  node: ExportCall;
  file: string;
}

/** The numbers that the client packs into one plaintext. */
export interface InputSlots {
  node: ExportCall;
  /** Its index in `Program.inputs`. */
  input: number;
  elements: Int32Array | null;
}

export type KeySource = 'generated' | 'file' | 'none';

export interface Attachment {
  path: string;
  bytes: Uint8Array;
  secret: boolean;
}

export interface ExportKeys {
  sources: Record<KeyKind, KeySource>;
  /** The keys that uploaded Galois keys hold. Null where the client makes them. */
  galoisElements: number[] | null;
  attachments: Attachment[];
  warnings: string[];
}

/** Which calls run where, and what crosses. None of it depends on the language. */
export interface ExportPlan {
  name: string;
  split: boolean;
  parameters: Parameters;
  routines: Record<ExportStage, ExportRoutine>;
  /** The call that holds the result of each step that runs. */
  byStep: ReadonlyMap<number, ExportCall>;
  slots: InputSlots[];
  /** For each step that an output is read from, the call that gives its numbers, or that keeps it encrypted. */
  readings: ReadonlyMap<number, ExportCall>;
  keys: ExportKeys;
  galoisSteps: number[];
  /** The keys that each side's functions take. */
  keysOf: Record<'client' | 'server', KeyKind[]>;
  request: Transfer[];
  reply: Transfer[];
  /** Equal for a client and a server that fit each other, in any two languages. */
  protocol: string;
  /** The files that `load` reads. */
  loaded: Attachment[];
}
