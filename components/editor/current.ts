import type { Report } from '../../engine/report.ts';
import type { Diagnostic } from '../../formats/common/diagnostic.ts';
import { useRun, useScript } from '../../state/app.ts';
import { diagnosticsOf } from '../../state/run.ts';

/** Null while the compiler lags behind the text, as the spans of what it said then lie elsewhere. */
export function currentDiagnostics(): Diagnostic[] | null {
  const run = useRun.getState();
  return run.analysis?.text === useScript.getState().text ? diagnosticsOf(run) : null;
}

export function currentReport(): Report | null {
  const { report, reportText } = useRun.getState();
  return reportText === useScript.getState().text ? report : null;
}
