import { compile } from '../compiler/compile.ts';
import { withFixes } from '../editing/fixes/index.ts';
import { clash } from '../editing/fixes/verify.ts';
import {
  applyEdits,
  type Diagnostic,
  type Fix,
  isError,
  type TextEdit,
} from '../formats/common/diagnostic.ts';
import type { Files } from '../formats/common/values.ts';
import type { Engine, RunRequest } from './report.ts';

export interface Mended {
  text: string;
  /** The titles of the fixes that were applied, in order. */
  applied: string[];
  /** What is still to say about `text`. */
  diagnostics: Diagnostic[];
}

/** A refused step hides the faults after it, so a long script may take a round for each. */
const MOST_ROUNDS = 100;

/** The first fix of each diagnostic that gives nothing up. Those that clash wait for the next round. */
function compatibleFixes(diagnostics: readonly Diagnostic[]): Fix[] {
  const chosen: Fix[] = [];
  const edits: TextEdit[] = [];
  for (const { fixes } of diagnostics) {
    const fix = fixes.find((each) => !each.weakens && each.edits.length > 0);
    if (!fix || fix.edits.some((edit) => edits.some((other) => clash(edit, other)))) continue;
    chosen.push(fix);
    edits.push(...fix.edits);
  }
  return chosen;
}

/** The compiler's errors, while it has fixes for them: SEAL need not run to find those. */
function foreseen(text: string, files: Files): Diagnostic[] | null {
  const compilation = compile(text, files);
  const errors = withFixes(compilation, compilation.diagnostics.filter(isError));
  return compatibleFixes(errors).length > 0 ? errors : null;
}

/** Applies fixes and runs again until the script runs right, or no fix is left. A right script stays as it is. */
export async function mend(engine: Engine, request: RunRequest): Promise<Mended> {
  let { text, keys } = request;
  let applied: string[] = [];
  let right: Mended | null = null;
  const seen = new Set<string>();
  const measured = async (): Promise<Diagnostic[]> => {
    const report = await engine.run({ ...request, text, keys });
    if (!report) throw new Error('Another run took the place of this one');
    keys = request.keys ?? report.keySet;
    return report.diagnostics;
  };
  for (;;) {
    const diagnostics = foreseen(text, request.files) ?? (await measured());
    const state = { text, applied, diagnostics };
    const errors = diagnostics.filter(isError);
    if (errors.length === 0) right = state;
    // A script that has to be changed anyway should not be left right by luck.
    const thin = applied.length > 0 ? diagnostics.filter((each) => each.code === 'thin-margin') : [];
    const fixes = compatibleFixes(errors.length > 0 ? errors : thin);
    seen.add(text);
    text = applyEdits(
      text,
      fixes.flatMap((fix) => fix.edits),
    );
    if (seen.has(text) || seen.size > MOST_ROUNDS) return right ?? state;
    applied = [...applied, ...fixes.map((fix) => fix.title)];
  }
}
