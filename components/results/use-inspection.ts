import { useEffect, useState } from 'react';
import type { ArrayInspection, Inspection, Report } from '../../engine/report.ts';
import { app, useRun } from '../../state/app.ts';
import { messageOf } from '../../state/notices.ts';

interface InspectionResult<Inspected> {
  report: Report;
  index: number;
  inspection: Inspected | null;
  failure: string | null;
}

export const inspectStep = (id: number): Promise<Inspection> => app.runner.inspect(id);
export const inspectArray = (index: number): Promise<ArrayInspection> => app.runner.inspectArray(index);

/** Holding an arrow key must not queue a decryption for every row that it passes. */
const PAUSE_MS = 40;

/** A step's slots or a value's elements, from the worker. The answer before stays until the next is in: `current` tells them apart. */
export function useInspection<Inspected>(
  report: Report,
  index: number,
  inspect: (index: number) => Promise<Inspected>,
): { answer: InspectionResult<Inspected> | null; current: boolean; lost: boolean } {
  const live = useRun((state) => state.live);
  const busy = useRun(({ status }) => status === 'compiling' || status === 'running');
  const [answer, setAnswer] = useState<InspectionResult<Inspected> | null>(null);
  useEffect(() => {
    if (!live) return undefined;
    let wanted = true;
    const timer = setTimeout(() => {
      inspect(index).then(
        (inspection) => wanted && setAnswer({ report, index, inspection, failure: null }),
        (error: unknown) =>
          wanted && setAnswer({ report, index, inspection: null, failure: messageOf(error) }),
      );
    }, PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [report, index, inspect, live]);
  const current = answer?.report === report && answer.index === index;
  return { answer, current, lost: !current && !live && !busy };
}
