import { Download, Upload, X } from 'lucide-react';
import { type ChangeEvent, type ReactNode, useRef } from 'react';
import { costsCsv, operationsCsv } from '../../engine/bench/csv.ts';
import { writeResult } from '../../engine/bench/results.ts';
import { app } from '../../state/app.ts';
import { type BenchKind, currentResult, loadBaseline } from '../../state/benchmark.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { download } from '../ui/download.ts';
import styles from './benchmark.module.css';
import { useBenchmark } from './stores.ts';

function saveCsv(kind: BenchKind): void {
  const { operations, costs, baseline } = useBenchmark.getState();
  const csv = kind === 'costs' ? costsCsv(costs, baseline) : operationsCsv(operations, baseline);
  download(`ringside-${kind}.csv`, csv, 'text/csv');
}

function saveJson(): void {
  download('ringside-benchmark.json', writeResult(currentResult(app)), 'application/json');
}

function take({ target }: ChangeEvent<HTMLInputElement>): void {
  const file = target.files?.[0];
  if (file) void loadBaseline(app, file);
  // Else the same file could not be picked twice.
  target.value = '';
}

export function ResultFiles({ kind }: { kind: BenchKind }): ReactNode {
  const baseline = useBenchmark((state) => state.baseline);
  const empty = useBenchmark((state) => state[kind].length === 0);
  const picker = useRef<HTMLInputElement>(null);
  return (
    <div className={styles.files}>
      {baseline ? (
        <span className={styles.baseline} title={`${baseline.date}, ${baseline.platform}`}>
          <span>Baseline: {baseline.name}</span>
          <IconButton
            size="sm"
            icon={X}
            label="Remove the baseline"
            onClick={() => useBenchmark.setState({ baseline: null })}
          />
        </span>
      ) : (
        <Button icon={Upload} onClick={() => picker.current?.click()}>
          Load a baseline
        </Button>
      )}
      <input ref={picker} type="file" accept=".json,application/json" hidden onChange={take} />
      <Button icon={Download} aria-label="Download CSV" disabled={empty} onClick={() => saveCsv(kind)}>
        CSV
      </Button>
      <Button icon={Download} aria-label="Download JSON" disabled={empty} onClick={saveJson}>
        JSON
      </Button>
    </div>
  );
}
