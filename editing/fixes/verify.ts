import type { Compilation } from '../../compiler/compilation.ts';
import { compile } from '../../compiler/compile.ts';
import {
  applyEdits,
  type Diagnostic,
  type Fix,
  isError,
  type TextEdit,
} from '../../formats/common/diagnostic.ts';
import { Meaning } from './meaning.ts';

// Whoever proposes a fix only guesses. Here each is applied and compiled, and that decides whether and where it is offered.

interface FixTrial {
  errors: Diagnostic[];
  /** False where the script had parameters, and has none now. */
  compiles: boolean;
  change: string | null;
}

/** A trial costs a few compilations, so a large script gets fewer. Later errors get their fixes once earlier ones are mended. */
const TRIALS = { least: 6, most: 80, work: 2_000_000 };
/** About how many values cost as much to compile as one step. */
const STEP_WORK = 100;

function affordableTrials({ script, program }: Compilation): number {
  const values = program?.values.reduce((sum, { length }) => sum + length, 0) ?? 0;
  const work = script.text.length + values + STEP_WORK * (program?.steps.length ?? 0);
  return Math.max(TRIALS.least, Math.min(TRIALS.most, Math.floor(TRIALS.work / work)));
}

/** Where an offset lies after the edits. One inside an edit goes to that edit's start or end. */
function moved(offset: number, edits: readonly TextEdit[], side: 'start' | 'end'): number {
  return edits.reduce((at, { start, end, text }) => {
    if (start > offset || (start === offset && side === 'start')) return at;
    if (end <= offset) return at + text.length - (end - start);
    return at - (offset - start) + (side === 'end' ? text.length : 0);
  }, offset);
}

function isAgain(earlier: Diagnostic, edits: readonly TextEdit[], { code, span }: Diagnostic): boolean {
  const [start, end] = [moved(earlier.span.start, edits, 'start'), moved(earlier.span.end, edits, 'end')];
  return code === earlier.code && span.start <= end && start <= span.end;
}

/** Edits that touch are taken to clash too: two insertions at one place may each add the same setting. */
export function clash(a: TextEdit, b: TextEdit): boolean {
  return a.start <= b.end && b.start <= a.end;
}

export class Verifier {
  private readonly original: Compilation;
  private readonly meaning: Meaning;
  private readonly trials = new Map<string, FixTrial>();
  /** How many more fixes may be tried. */
  private left: number;

  constructor(original: Compilation) {
    this.original = original;
    this.meaning = new Meaning(original);
    this.left = affordableTrials(original);
  }

  /**
   * The fixes that rid the script of the diagnostic. First come those that leave no new error, then those that
   * uncover the next one, and last those that give something up or change the meaning, as their titles then say.
   */
  ranked(diagnostic: Diagnostic, fixes: readonly Fix[]): Fix[] {
    const kept = fixes.flatMap((fix) => {
      const trial = this.trialOf(fix);
      if (!trial || !(trial.compiles || fix.weakens) || this.remains(diagnostic, fix, trial)) return [];
      const offered =
        trial.change && !fix.weakens
          ? { ...fix, title: `${fix.title} (${trial.change})`, weakens: true }
          : fix;
      return [{ offered, rank: offered.weakens ? 3 : this.harmOf(diagnostic, fix, trial) }];
    });
    const isMended = kept.some(({ rank }) => rank < 2);
    return kept
      .filter(({ rank }) => !(isMended && rank === 2))
      .toSorted((a, b) => a.rank - b.rank)
      .map(({ offered }) => offered);
  }

  private remains({ code, message, span }: Diagnostic, { edits }: Fix, { errors }: FixTrial): boolean {
    // A line may have the same slip twice, so only one that spans the very place counts.
    const [start, end] = [moved(span.start, edits, 'end'), moved(span.end, edits, 'start')];
    return errors.some(
      (error) =>
        error.code === code &&
        error.message === message &&
        error.span.start <= start &&
        error.span.end >= end,
    );
  }

  /** 0: no new error. 1: one further on, which this one hid. 2: one in the same place, or before it. */
  private harmOf({ span }: Diagnostic, { edits }: Fix, { errors }: FixTrial): number {
    const known = this.original.diagnostics.filter((each) => isError(each) && each.span !== span);
    const fresh = errors.filter((error) => !known.some((earlier) => isAgain(earlier, edits, error)));
    if (fresh.length === 0) return 0;
    const [start, end] = [moved(span.start, edits, 'start'), moved(span.end, edits, 'end')];
    return fresh.some(
      (error) => error.span.end <= end || (error.span.start >= start && error.span.start < end),
    )
      ? 2
      : 1;
  }

  /**
   * Where there are more fixes than trials, those within a line are tried as one. If together they keep the meaning,
   * each that leaves its line without an error has passed.
   */
  tryTogether(proposals: readonly (readonly [Diagnostic, Fix])[]): void {
    if (proposals.length <= this.left) return;
    const all: TextEdit[] = [];
    const joined = proposals.filter(([, { edits }]) => {
      const clashes = edits.some(
        (edit) =>
          /[\n\r]/.test(edit.text + this.original.script.text.slice(edit.start, edit.end)) ||
          all.some((other) => clash(edit, other)),
      );
      if (!clashes) all.push(...edits);
      return !clashes;
    });
    const { errors, compiles, change } = this.attempt(all);
    if (!compiles || change !== null) return;
    const failing = new Set(errors.map(({ span }) => span.line));
    for (const [{ span }, { edits }] of joined)
      if (!failing.has(span.line)) this.trials.set(JSON.stringify(edits), { errors: [], compiles, change });
  }

  private trialOf({ edits }: Fix): FixTrial | null {
    const key = JSON.stringify(edits);
    const known = this.trials.get(key);
    if (known || edits.length === 0 || this.left === 0) return known ?? null;
    const trial = this.attempt(edits);
    this.trials.set(key, trial);
    this.left -= 1;
    return trial;
  }

  private attempt(edits: readonly TextEdit[]): FixTrial {
    const { script, files, program } = this.original;
    const mended = compile(applyEdits(script.text, edits), files);
    const isWhole =
      program?.values.every(({ kind }) => kind !== 'broken') &&
      !this.original.diagnostics.some(({ code }) => code === 'syntax');
    return {
      errors: mended.diagnostics.filter(isError),
      compiles: mended.program !== null || !isWhole,
      change: this.meaning.changeIn(mended),
    };
  }
}
