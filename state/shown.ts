import type { Program } from '../compiler/program.ts';
import type { StepReport } from '../engine/report.ts';
import type { Diagnostic } from '../formats/common/diagnostic.ts';
import type { RunState } from './run.ts';
import type { State } from './state.ts';

/** A program with all that is known about it, for one text. */
export interface Shown {
  text: string;
  program: Program | null;
  /** Null until it has run. */
  steps: StepReport[] | null;
  diagnostics: Diagnostic[];
}

export const NOTHING_SHOWN: Shown = { text: '', program: null, steps: null, diagnostics: [] };

/** A run that ends within this time replaces the one before it, with no bare state in between. */
const HOLD_MS = 700;

function latest({ analysis, report, reportText, stale }: RunState): Shown {
  if (report && reportText !== null && !stale)
    return {
      text: reportText,
      program: report.program,
      steps: report.steps,
      diagnostics: report.diagnostics,
    };
  return analysis
    ? { text: analysis.text, program: analysis.program, steps: null, diagnostics: analysis.diagnostics }
    : NOTHING_SHOWN;
}

export function followRun(state: State): void {
  let holding: ReturnType<typeof setTimeout> | undefined;

  function catchUp(): void {
    clearTimeout(holding);
    holding = undefined;
    const [now, next] = [state.shown.getState(), latest(state.run.getState())];
    if (now.program !== next.program || now.steps !== next.steps || now.diagnostics !== next.diagnostics)
      state.shown.setState(next);
  }

  state.run.subscribe(({ status, report }) => {
    const busy = status === 'compiling' || status === 'running';
    if (busy && report && state.shown.getState().steps) holding ??= setTimeout(catchUp, HOLD_MS);
    else catchUp();
  });
}
