import type { Diagnostic } from '../formats/common/diagnostic.ts';
import type { Files } from '../formats/common/values.ts';
import type { Scheme } from '../formats/parameters/model.ts';
import type { Slots } from './clear/slots.ts';
import type { Program } from './program.ts';
import type { Script } from './syntax/tree.ts';

export type SettingName =
  | 'scheme'
  | 'degree'
  | 'coeff_modulus'
  | 'plain_modulus'
  | 'integers'
  | 'scale'
  | 'precision'
  | 'resolution'
  | 'security'
  | 'parameters'
  | 'secret_key'
  | 'public_key'
  | 'relin_keys'
  | 'galois_keys';

/** A setting that the script leaves out. */
export interface Choice {
  setting: SettingName;
  /** As it would be written in the script. */
  text: string;
  why: string;
}

export interface Compilation {
  script: Script;
  files: Files;
  scheme: Scheme;
  /** Null where there are no valid parameters. A program with errors still holds the steps that can run. */
  program: Program | null;
  /** What can be known without running. `withFixes` adds the fixes for refused steps and for parameters. */
  diagnostics: Diagnostic[];
  choices: Choice[];
  /**
   * What each of `program.values` means, from the syntax tree; null where that is unknown. Integers are not
   * reduced by the plain modulus, unless `integers` is `modular`. A formula promises only its own length.
   */
  meanings: (Slots | null)[];
  /** What the samples showed, as a file for someone who must not have them. Null for a script with no samples. */
  sampled: string | null;
}
