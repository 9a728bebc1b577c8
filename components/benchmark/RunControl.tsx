import { Gauge, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../formats/common/words.ts';
import { app, useRun } from '../../state/app.ts';
import { availableSetups, type BenchKind, runBenchmark, stopBenchmark } from '../../state/benchmark.ts';
import { Button } from '../ui/Button.tsx';
import { Callout, Meter } from '../ui/display.tsx';
import { onSingleClick } from '../ui/single-click.ts';
import styles from './benchmark.module.css';
import { useBenchmark } from './stores.ts';

function Progress(): ReactNode {
  const progress = useBenchmark((state) => state.progress);
  return (
    <>
      <Meter role="progressbar" label="Benchmark" value={progress?.done ?? 0} max={progress?.total ?? 1} />
      <p className={styles.status}>{progress?.what ?? 'Starting'}</p>
    </>
  );
}

function Ending({ kind }: { kind: BenchKind }): ReactNode {
  const ending = useBenchmark((state) => state.endings[kind]);
  const rows = useBenchmark((state) => state[kind].length);
  if (ending?.how === 'failed')
    return <Callout tone="danger">The benchmark ended early. {ending.message}</Callout>;
  const count = counted(rows, 'measurement');
  if (!ending) return rows > 0 && <p className={styles.status}>{count} from an earlier visit.</p>;
  return (
    <p className={styles.status}>{`${ending.how === 'stopped' ? 'Stopped' : 'Finished'} with ${count}.`}</p>
  );
}

export function RunControl({ kind }: { kind: BenchKind }): ReactNode {
  const running = useBenchmark((state) => state.running);
  const chosen = useBenchmark((state) => state.chosen);
  const analysis = useRun((run) => run.analysis);
  const nothing = kind === 'operations' && !availableSetups(analysis).some(({ id }) => chosen.includes(id));
  return (
    <div className={styles.run}>
      <Button
        variant={running ? 'default' : 'primary'}
        icon={running ? Square : Gauge}
        disabled={!running && nothing}
        onClick={onSingleClick(() => (running ? stopBenchmark(app) : void runBenchmark(app, kind)))}
      >
        {running ? 'Stop measuring' : 'Measure'}
      </Button>
      {running && <Progress />}
      <div role="status">
        {!running &&
          (nothing ? <p className={styles.status}>Tick some parameters first.</p> : <Ending kind={kind} />)}
      </div>
    </div>
  );
}
