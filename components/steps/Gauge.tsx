import type { ReactNode } from 'react';
import type { Step } from '../../compiler/program.ts';
import type { StepReport } from '../../engine/report.ts';
import { formatMs } from '../../formats/common/units.ts';
import { shownScale } from '../../formats/common/words.ts';
import styles from './StepRow.module.css';

/** Under this many bits, one more multiplication is too many. */
const LOW_BUDGET = 10;

export interface GaugeProps {
  step: Step | null;
  report: StepReport | undefined;
  /** What fills the bar: the largest budget in the program. */
  fullBudget: number;
  ms: number | null;
}

function Budget({ bits, measured, full }: { bits: number; measured: boolean; full: number }): ReactNode {
  const tone = !measured ? 'neutral' : bits === 0 ? 'danger' : bits < LOW_BUDGET ? 'warning' : 'ciphertext';
  return (
    <span
      className={styles.budget}
      data-tone={tone}
      title={measured ? 'Noise budget left' : 'Noise budget, as forecast'}
    >
      <span aria-hidden className={styles.track}>
        <span style={{ width: `${Math.min(100, (100 * bits) / full)}%` }} />
      </span>
      <span>
        <span className="sr-only">noise budget </span>
        {!measured && '≥'}
        {bits} bits
      </span>
    </span>
  );
}

function Reading({ step, report, fullBudget }: GaugeProps): ReactNode {
  if (step?.status !== 'ready') return null;
  const { scale, level, kind } = step.result;
  if (scale !== null && level !== null) return <span>{`${shownScale(scale)} · level ${level}`}</span>;
  const bits = report?.noiseBudget ?? step.forecast.budget;
  if (kind !== 'ciphertext' || bits === null) return <span>{kind}</span>;
  return (
    <Budget
      bits={Math.max(0, Math.floor(bits))}
      measured={typeof report?.noiseBudget === 'number'}
      full={fullBudget}
    />
  );
}

/** A step's budget, or its scale and level, and its time. */
export function Gauge(props: GaugeProps): ReactNode {
  return (
    <span className={styles.gauge}>
      <Reading {...props} />
      <span className={styles.time}>{props.ms !== null && formatMs(props.ms)}</span>
    </span>
  );
}
