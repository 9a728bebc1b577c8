import type { Choice, Compilation } from '../compiler/compilation.ts';
import type { Program } from '../compiler/program.ts';
import type { Diagnostic, Fix } from '../formats/common/diagnostic.ts';
import type { Scheme } from '../formats/parameters/model.ts';

/** What the page needs of a compilation, as plain data. */
export interface Analysis {
  /** The text that every span and edit in here refers to. */
  text: string;
  /** For the engine, which need not compile again. */
  compiled: Omit<Compilation, 'files'>;
  scheme: Scheme;
  program: Program | null;
  diagnostics: Diagnostic[];
  choices: Choice[];
  /** Writes the chosen settings into the script. */
  pin: Fix | null;
  estimate: { ms: number; bytes: number } | null;
  /** What smaller parameters, or the client, would save. It takes a search, so it comes a moment after the rest. */
  advice: { message: string; fix: Fix } | null;
}
