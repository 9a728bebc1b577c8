import { fingerprint } from '../formats/parameters/facts.ts';
import type { Analysis } from '../workers/analysis.ts';

type Cost = Pick<Analysis, 'program' | 'estimate'>;

export interface PastRun {
  analysis: Cost;
  /** Without making keys, which the next run will not do again. */
  ms: number;
}

export const QUICK_MS = 3000;
const QUICK_BYTES = 600e6;
/** A moment in which the machine was busy with other things must not stop small scripts from running. */
const SLOWEST_PACE = 2;

/** Whether a run may start unasked: it is light, or little more than one that has just proved quick. */
export function isQuick({ program, estimate }: Cost, past: PastRun | null, pace = 1): boolean {
  if (!program || !estimate) return true;
  const lenience = Math.max(1, pace / SLOWEST_PACE);
  if (estimate.ms <= QUICK_MS * lenience && estimate.bytes <= QUICK_BYTES) return true;
  const before = past?.analysis;
  if (!past || !before?.program || !before.estimate) return false;
  return (
    fingerprint(before.program.parameters) === fingerprint(program.parameters) &&
    past.ms + Math.max(0, estimate.ms - before.estimate.ms) <= QUICK_MS
  );
}
