import type { Diagnostic } from '../formats/common/diagnostic.ts';
import type { KeyKind } from '../formats/parameters/model.ts';

/** Counted from 1, with both ends included. */
export type LineRange = [first: number, last: number];

export interface ProjectFile {
  /** Relative, with `/` between folders. */
  path: string;
  /** Bytes for keys, ciphertexts and data files. */
  content: string | Uint8Array;
  /** Monaco's name for its language. */
  language: string;
  /** The lines of each step, by its id in the `Program`. */
  steps: Record<number, LineRange[]>;
  /** A secret key: only its owner should be able to read it. */
  secret: boolean;
}

/** In bytes, with their tickets. The evaluation keys travel with a client's first request only. */
export interface MessageSizes {
  keys: number;
  request: number;
  reply: number;
}

/** Plain data: it passes between workers as it is. */
export interface Project {
  /** Safe as the name of a folder or a zip file. */
  name: string;
  /** The file that holds the computation comes first. */
  files: ProjectFile[];
  warnings: string[];
  /** Whether it has the folders `client/` and `server/`. */
  split: boolean;
  /** What its client and its server give each other, also within one program. */
  sizes: MessageSizes;
}

export interface ProjectOptions {
  /** Write `client/` and `server/` in place of one program. */
  split?: boolean;
  /** What the workspace is called. */
  name?: string;
  /** Let an uploaded secret key travel with the project. */
  includeSecretKey?: boolean;
  /** Uploaded keys that the script does not name. Keys that are not given are made by the program. */
  keys?: Partial<Record<KeyKind, Uint8Array>>;
  /** The compiler's, or better a run's. Errors become warnings, and steps that SEAL refused are left out. */
  diagnostics?: readonly Diagnostic[];
}
