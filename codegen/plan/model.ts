import type { OperationName } from '../../compiler/operations.ts';
import type { Data } from '../../compiler/program.ts';
import type { Scalar } from '../../formats/common/values.ts';
import type { KeyKind, Parameters, ValueState } from '../../formats/parameters/model.ts';

/** An input as the exported program checks it. */
export interface InputRule {
  name: string;
  /** The sample that `inputs.json` starts with. */
  data: Data;
  length: number;
  low: Scalar;
  high: Scalar;
  inferred: boolean;
}

/** Exactly one SEAL call. A step of the `Program` becomes none, one or several. */
export interface Node {
  op: OperationName;
  operands: Node[];
  result: ValueState;
  argument: number;
  /** What `encode` or `polynomial` packs: a constant, or an input. */
  data: Data | null;
  input: InputRule | null;
  /** What `load` reads, as a path in the project. */
  file: string | null;
  step: number | null;
  /** Its line, as an index in `Program.values`. Null for a call that only serves an output. */
  value: number | null;
  name: string | null;
  /** True where the user gave the name, so that the value must keep it. */
  named: boolean;
  reason: string | null;
  /** Set where the result is only saved, and half of it can be saved as a seed. */
  seeded: boolean;
}

/** The three functions of every exported program. With a split, `compute` is the server's. */
export type Stage = 'encrypt' | 'compute' | 'decrypt';

export interface Routine {
  stage: Stage;
  /** In the order in which they run. */
  nodes: Node[];
  /** Values of an earlier stage that it reads. */
  given: Node[];
  results: Node[];
  /** What to say above the calls of a line, by its index in `Program.values`. */
  comments: Map<number, string[]>;
  /** False on the server, where a reason could quote an input or its range. */
  showsReasons: boolean;
}

/** A value that crosses from one process to another as a file. */
export interface Transfer {
  node: Node;
  file: string;
  /** `vault`: it never leaves the client. */
  place: 'exchange' | 'vault';
}

export interface Printout {
  name: string;
  /** Cleartext, or a ciphertext where there is no secret key. */
  node: Node;
  from: number;
  to: number;
  /** Where a ciphertext is saved. */
  file: string;
}

export type KeySource = 'generated' | 'file' | 'none';

export interface Attachment {
  path: string;
  bytes: Uint8Array;
  secret: boolean;
}

export interface KeyPlan {
  sources: Record<KeyKind, KeySource>;
  /** The program reads a secret key that the project does not hold. */
  secretWithheld: boolean;
  attachments: Attachment[];
  warnings: string[];
}

/** Everything about an export that does not depend on its language. */
export interface Plan {
  name: string;
  split: boolean;
  parameters: Parameters;
  description: string[];
  /** What the parameters leave to spare. It comes from the inputs' ranges, so the server is not told. */
  outlook: string[];
  inputs: InputRule[];
  routines: Record<Stage, Routine>;
  printouts: Printout[];
  keys: KeyPlan;
  galoisSteps: number[];
  /** The keys that `compute` takes. */
  computeKeys: KeyKind[];
  /** What the client saves, and what it loads again. Empty without a split. */
  request: Transfer[];
  reply: Transfer[];
  /** Equal for a client and a server that fit each other, in any two languages. */
  protocol: string;
  attachments: Attachment[];
  warnings: string[];
}
