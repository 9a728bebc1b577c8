import { CircleAlert, CircleCheck, Download, Eye } from 'lucide-react';
import { lazy, type ReactNode, useState } from 'react';
import type { Program } from '../../compiler/program.ts';
import type { OutputReport } from '../../engine/report.ts';
import { isError } from '../../formats/common/diagnostic.ts';
import { hasAxes } from '../../formats/tables/results.ts';
import { app, useRun, useSelection, useShown } from '../../state/app.ts';
import { Boundary } from '../ui/Boundary.tsx';
import { Button } from '../ui/Button.tsx';
import { Empty } from '../ui/display.tsx';
import { downloadResults } from './download-results.ts';
import { NothingYet } from './NothingYet.tsx';
import { OutputCard } from './OutputCard.tsx';
import styles from './results.module.css';
import { Staleness } from './Staleness.tsx';

const MainPlot = lazy(async () => ({
  default: (await app.firstResult.then(() => import('../plots/StepPlots.tsx'))).MainPlot,
}));

const CARDS_AT_ONCE = 12;

/** The verdict in one sign, for the places that lead to the results. */
export function VerdictMark(): ReactNode {
  const report = useRun((state) => state.report);
  const current = useShown(({ steps }) => steps !== null);
  if (!current) return null;
  if (report?.diagnostics.some(isError))
    return <CircleAlert role="img" aria-hidden={false} aria-label="has errors" color="var(--danger)" />;
  const right =
    report && report.outputs.length > 0 && report.outputs.every(({ status }) => status === 'correct');
  return right && <CircleCheck role="img" aria-hidden={false} aria-label="all correct" color="var(--ok)" />;
}

function bringIntoView(card: HTMLElement | null): void {
  card?.scrollIntoView({ block: 'nearest' });
}

function Outputs({
  outputs,
  program,
  early,
}: {
  outputs: OutputReport[];
  program: Program;
  early: boolean;
}): ReactNode {
  const [count, setCount] = useState(CARDS_AT_ONCE);
  const line = useSelection((selection) => selection.line);
  if (outputs.length === 0)
    return (
      <Empty icon={Eye} title="No outputs yet">
        Press the eye on a step. Its value is then decrypted, and shown here beside what it should be.
      </Empty>
    );
  // A step is selected when it is added, so this is also the newest.
  const selected = program.outputs.findLastIndex(
    (one) => one.line === line || program.values[one.value ?? -1]?.line === line,
  );
  // It and the wrong ones are never folded away.
  const shown = [...outputs.entries()].filter(
    ([index, { status }]) => index < count || index === selected || status === 'wrong',
  );
  const hidden = outputs.length - shown.length;
  return (
    <>
      {shown.map(([index, output]) => (
        <OutputCard
          key={`${index}:${output.name}`}
          output={output}
          program={program}
          index={index}
          early={early}
          ref={index === selected ? bringIntoView : null}
        />
      ))}
      <div className={styles.foot}>
        {hidden > 0 && (
          <Button size="sm" onClick={() => setCount(count + 50)}>
            Show more ({hidden})
          </Button>
        )}
        <Button
          size="sm"
          variant="ghost"
          icon={Download}
          aria-label="Download the results as CSV"
          onClick={() => downloadResults(outputs, 'csv')}
        >
          CSV
        </Button>
        <Button
          size="sm"
          variant="ghost"
          icon={Download}
          aria-label="Download the results as JSON"
          onClick={() => downloadResults(outputs, 'json')}
        >
          JSON
        </Button>
        {hasAxes(outputs) && (
          <Button
            size="sm"
            variant="ghost"
            icon={Download}
            aria-label="Download the results for NumPy"
            onClick={() => downloadResults(outputs, 'npz')}
          >
            NPZ
          </Button>
        )}
      </div>
    </>
  );
}

export function ResultsPanel(): ReactNode {
  const early = useRun((state) => state.earlyOutputs);
  const report = useRun((state) => state.report);
  const program = useRun((state) => (state.earlyOutputs ? state.analysis : state.report)?.program);
  const outputs = early ?? report?.outputs;
  const isFirstOutput =
    useRun(({ stale, analysis }) => stale && Boolean(analysis?.program?.outputs.length)) &&
    outputs?.length === 0;
  if (!outputs || !program || isFirstOutput) return <NothingYet />;
  return (
    <Staleness current={early !== null}>
      <Outputs outputs={outputs} program={program} early={early !== null} />
      {report && (
        <Boundary name="The plot" fallback={null}>
          <MainPlot />
        </Boundary>
      )}
    </Staleness>
  );
}
