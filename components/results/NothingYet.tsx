import { CircleAlert, CirclePause, Play, Timer } from 'lucide-react';
import type { ReactNode } from 'react';
import { isError } from '../../formats/common/diagnostic.ts';
import { formatBytes, formatMs } from '../../formats/common/units.ts';
import { app, useRun } from '../../state/app.ts';
import { Button } from '../ui/Button.tsx';
import { Empty, Loading } from '../ui/display.tsx';

/** Says why there is no run to show. */
export function NothingYet(): ReactNode {
  const status = useRun((state) => state.status);
  const estimate = useRun((state) => state.analysis?.estimate);
  const failure = useRun((state) => state.failure);
  const error = useRun((state) => state.report?.diagnostics.find(isError));
  const runButton = (
    <Button icon={Play} onClick={() => void app.runner.run()}>
      Run now
    </Button>
  );
  if (status === 'compiling' || status === 'running') return <Loading>Running on SEAL…</Loading>;
  if (status === 'waiting' && estimate)
    return (
      <Empty icon={Timer} title="Ready when you are" actions={runButton}>
        This run takes about {formatMs(estimate.ms)} and {formatBytes(estimate.bytes)} of memory, so it does
        not start unasked. You can stop it at any time.
      </Empty>
    );
  if (status === 'stopped')
    return <Empty icon={CirclePause} title="The run was stopped" actions={runButton} />;
  if (status === 'crashed')
    return (
      <Empty icon={CircleAlert} title="The run failed" actions={runButton}>
        {failure}
      </Empty>
    );
  return (
    <Empty icon={CircleAlert} title="Nothing could run">
      {error?.message}
    </Empty>
  );
}
