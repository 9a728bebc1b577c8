import type { ReactNode } from 'react';
import { app, useView } from '../../state/app.ts';
import { navigate } from '../../state/view.ts';
import { Segmented } from '../ui/fields.tsx';
import styles from './benchmark.module.css';
import { CostResults } from './CostResults.tsx';
import { OperationResults } from './OperationResults.tsx';
import { CostsForm, OperationsForm } from './PlanForms.tsx';
import { ResultFiles } from './ResultFiles.tsx';
import { RunControl } from './RunControl.tsx';

const KINDS = [
  { value: 'operations', label: 'Operations' },
  { value: 'costs', label: 'What it costs' },
] as const;

export function BenchmarkView(): ReactNode {
  const kind = useView(({ routeDetail }) => (routeDetail === 'costs' ? 'costs' : 'operations'));
  return (
    <div className={styles.page}>
      <div className={styles.head}>
        <h1>Benchmark</h1>
        <Segmented
          label="Benchmark"
          value={kind}
          options={KINDS}
          onChange={(next) => navigate(app, 'benchmark', next)}
        />
        <ResultFiles kind={kind} />
      </div>
      <section aria-label="What to measure" className={styles.plan}>
        {kind === 'costs' ? <CostsForm /> : <OperationsForm />}
        <RunControl kind={kind} />
      </section>
      <div className={styles.results}>{kind === 'costs' ? <CostResults /> : <OperationResults />}</div>
    </div>
  );
}
