import { useEffect, useState } from 'react';
import type { Inspection, Report } from '../../engine/report.ts';
import { app, useRun } from '../../state/app.ts';
import { messageOf } from '../../state/notices.ts';

interface InspectionResult {
  report: Report;
  step: number;
  inspection: Inspection | null;
  failure: string | null;
}

/** Holding an arrow key must not queue a decryption for every row that it passes. */
const PAUSE_MS = 40;

/** A step's slots, from the worker. The answer before stays until the next is in: `current` tells them apart. */
export function useInspection(
  report: Report,
  step: number,
): { answer: InspectionResult | null; current: boolean; lost: boolean } {
  const live = useRun((state) => state.live);
  const busy = useRun(({ status }) => status === 'compiling' || status === 'running');
  const [answer, setAnswer] = useState<InspectionResult | null>(null);
  useEffect(() => {
    if (!live) return undefined;
    let wanted = true;
    const timer = setTimeout(() => {
      app.runner.inspect(step).then(
        (inspection) => wanted && setAnswer({ report, step, inspection, failure: null }),
        (error: unknown) =>
          wanted && setAnswer({ report, step, inspection: null, failure: messageOf(error) }),
      );
    }, PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [report, step, live]);
  const current = answer?.report === report && answer.step === step;
  return { answer, current, lost: !current && !live && !busy };
}
