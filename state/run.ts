import type { OutputReport, Report, RunEvent } from '../engine/report.ts';
import type { Diagnostic, Fix } from '../formats/common/diagnostic.ts';
import type { Analysis } from '../workers/analysis.ts';
import { notify } from './notices.ts';
import { editScript } from './script.ts';
import type { State } from './state.ts';

export type RunStatus =
  /** The script changed, and the compiler has it. */
  | 'compiling'
  /** Too heavy to start unasked. */
  | 'waiting'
  | 'running'
  | 'done'
  | 'stopped'
  /** The worker died: `failure` says how. */
  | 'crashed';

export interface RunState {
  status: RunStatus;
  /** The latest compilation. It lags the script by a moment: see `analysis.text`. */
  analysis: Analysis | null;
  /** The latest finished run, and the text that it ran. */
  report: Report | null;
  reportText: string | null;
  /** True where the script, its files or the keys have changed since `report`. */
  stale: boolean;
  /** True while the worker still holds the values of `report`, to inspect or save. */
  live: boolean;
  /** Where `report` stopped, if it was asked to. */
  untilLine: number | null;
  progress: Extract<RunEvent, { kind: 'progress' }> | null;
  /** The outputs of the run under way, while its checks go on. */
  earlyOutputs: OutputReport[] | null;
  failure: string | null;
}

export const NOTHING_RUN: RunState = {
  status: 'compiling',
  analysis: null,
  report: null,
  reportText: null,
  stale: false,
  live: false,
  untilLine: null,
  progress: null,
  earlyOutputs: null,
  failure: null,
};

const NONE: Diagnostic[] = [];

/** The run's diagnostics while they hold, else the compiler's. Their spans are in `analysis.text`. */
export function diagnosticsOf({ analysis, report, stale, reportText }: RunState): Diagnostic[] {
  if (report && !stale && reportText === analysis?.text) return report.diagnostics;
  return analysis?.diagnostics ?? NONE;
}

/** Applies a fix, unless the script has moved on from the text that it was made for. */
export function applyFix(state: State, fix: Fix, madeFor = state.run.getState().analysis?.text): void {
  if (madeFor === state.script.getState().text) editScript(state, fix.edits);
  else notify(state, 'The script has just changed. Try that again in a moment.');
}
