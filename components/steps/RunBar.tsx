import {
  CircleAlert,
  CircleCheck,
  CirclePause,
  type LucideIcon,
  Square,
  Timer,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Report } from '../../engine/report.ts';
import { isError } from '../../formats/common/diagnostic.ts';
import { formatBytes, formatMs } from '../../formats/common/units.ts';
import { counted } from '../../formats/common/words.ts';
import { app, useRun, useView } from '../../state/app.ts';
import type { RunState } from '../../state/run.ts';
import { selectLine } from '../../state/selection.ts';
import { Button } from '../ui/Button.tsx';
import { Meter, Spinner, type Tone } from '../ui/display.tsx';
import { onSingleClick } from '../ui/single-click.ts';
import { useLasting } from '../ui/use-lasting.ts';
import styles from './RunBar.module.css';

interface RunSummary {
  tone: Tone;
  icon: LucideIcon;
  text: string;
  detail?: string;
  action?: { label: string; run: () => void };
}

const PHASES = { keys: 'Making keys', steps: 'Running', checks: 'Checking' } as const;
const runAll = (): void => void app.runner.run();

function finished({ diagnostics, steps, ms }: Report, untilLine: number | null): RunSummary {
  const errors = diagnostics.filter(isError);
  const ran = steps.filter(({ status }) => status === 'ok' || status === 'wrong' || status === 'affected');
  const stepsMs = ran.reduce((total, step) => total + step.ms, 0);
  const detail =
    ran.length > 0
      ? `${counted(ran.length, 'SEAL call')} in ${formatMs(stepsMs)} · set-up ${formatMs(ms.setup)} · checks ${formatMs(ms.checks)}`
      : undefined;
  const [first] = errors.length > 0 ? errors : diagnostics;
  if (untilLine !== null)
    return {
      tone: 'accent',
      icon: CirclePause,
      text: `Ran up to line ${untilLine}`,
      detail,
      action: { label: 'Run all', run: runAll },
    };
  if (!first)
    return { tone: 'ok', icon: CircleCheck, text: ran.length > 0 ? 'Done' : 'Nothing to run yet', detail };
  const show = (): void => {
    selectLine(app, first.span.line);
    useView.setState({ pane: 'compute' });
  };
  const action = { label: `Go to line ${first.span.line}`, run: show };
  if (errors.length > 0)
    return { tone: 'danger', icon: CircleAlert, text: counted(errors.length, 'error'), detail, action };
  return {
    tone: 'warning',
    icon: TriangleAlert,
    text: counted(diagnostics.length, 'warning'),
    detail,
    action,
  };
}

function summaryOf({ status, analysis, report, untilLine, failure }: RunState): RunSummary | null {
  const again = { label: 'Run again', run: runAll };
  if (status === 'crashed')
    return {
      tone: 'danger',
      icon: CircleAlert,
      text: 'SEAL’s worker failed. A new one takes over, with the same keys.',
      detail: failure ?? undefined,
      action: again,
    };
  if (status === 'stopped') return { tone: 'neutral', icon: CirclePause, text: 'Stopped', action: again };
  if (status !== 'waiting' || !analysis?.estimate) return report && finished(report, untilLine);
  const { ms, bytes } = analysis.estimate;
  return {
    tone: 'accent',
    icon: Timer,
    text: `Waiting: this takes about ${formatMs(ms)} and ${formatBytes(bytes)} of memory`,
    action: { label: 'Run it', run: runAll },
  };
}

function Progress({ status, progress, analysis }: RunState): ReactNode {
  const phase = status === 'compiling' ? 'Compiling' : progress ? PHASES[progress.phase] : 'Starting SEAL';
  const estimate = status === 'running' && analysis?.estimate;
  return (
    <>
      <Spinner />
      <strong role="status" className={styles.phase}>
        {phase}…
      </strong>
      <span className={styles.detail}>{progress?.what}</span>
      {estimate && estimate.ms >= 1000 && (
        <span className={styles.total}>about {formatMs(estimate.ms)} in all</span>
      )}
      {progress && (
        <span className={styles.meter}>
          <Meter role="progressbar" label={phase} value={progress.done} max={progress.total} />
        </span>
      )}
      <Button size="sm" variant="danger" icon={Square} onClick={onSingleClick(() => app.runner.stop())}>
        Stop
      </Button>
    </>
  );
}

export function RunBar(): ReactNode {
  const state = useRun();
  const busy = state.status === 'compiling' || state.status === 'running';
  const summary = summaryOf(state);
  const working = useLasting(busy) || !summary;
  return (
    <div
      data-testid="run-bar"
      data-status={state.status}
      data-tone={working ? 'neutral' : summary.tone}
      data-urgent={state.status === 'waiting' || state.status === 'crashed'}
      className={styles.bar}
    >
      {working ? (
        <Progress {...state} />
      ) : (
        <>
          <summary.icon aria-hidden />
          <strong role="status">{summary.text}</strong>
          <span className={styles.detail} title={summary.detail}>
            {summary.detail}
          </span>
          {summary.action && (
            <Button size="sm" onClick={onSingleClick(summary.action.run)}>
              {summary.action.label}
            </Button>
          )}
        </>
      )}
    </div>
  );
}
