import { ListTree } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { Program, Step } from '../../compiler/program.ts';
import type { Row } from '../../editing/edits/steps-rows.ts';
import type { StepReport } from '../../engine/report.ts';
import { app } from '../../state/app.ts';
import { expandLine } from '../../state/compiler.ts';
import { notifyError } from '../../state/notices.ts';
import { selectStep } from '../../state/selection.ts';
import { focusRow, setUnfolded } from '../../state/step-editing.ts';
import { callText, stepName, stepState } from '../../state/step-facts.ts';
import { revealSelection } from '../../state/view.ts';
import { Button } from '../ui/Button.tsx';
import { Gauge } from './Gauge.tsx';
import { Source } from './Source.tsx';
import { StateIcon } from './StateIcon.tsx';
import styles from './StepRow.module.css';

interface CallRowProps {
  row: Row;
  program: Program;
  step: Step;
  reports: StepReport[] | null;
  fullBudget: number;
  selected: boolean;
  /** The last of its row offers to write them all into the script. */
  last: boolean;
}

/** One of the SEAL calls that a formula or a nested call became. */
export const CallRow = memo(function CallRow({
  row,
  program,
  step,
  reports,
  fullBudget,
  selected,
  last,
}: CallRowProps): ReactNode {
  const report = reports?.[step.id];
  const state = stepState(step, reports);
  const { line } = row.statement.span;
  return (
    <div className={styles.call} data-call={step.op} data-last={last}>
      <div className={styles.row} data-selected={selected}>
        <button
          type="button"
          className={styles.main}
          data-main
          aria-current={selected}
          tabIndex={selected ? 0 : -1}
          onClick={() => {
            selectStep(app, { id: step.id, line });
            revealSelection(app);
          }}
          onKeyDown={({ key }) => {
            if (key !== 'ArrowLeft') return;
            setUnfolded(app, row.key, false);
            focusRow(app, row);
          }}
        >
          <StateIcon state={state} />
          <span className={styles.code}>
            <b className={styles.name} data-tone={step.result.kind}>
              {stepName(program, step)}
            </b>
            <span className="muted"> = </span>
            <Source text={callText(program, step)} />
          </span>
          <Gauge
            step={step}
            report={report}
            fullBudget={fullBudget}
            ms={report && report.ms > 0 ? report.ms : null}
          />
          {step.reason && <span className={styles.reason}>{step.reason}</span>}
        </button>
      </div>
      {last && program.values[step.value]?.kind === 'formula' && (
        <Button
          size="sm"
          icon={ListTree}
          className={styles.expand}
          onClick={() => void expandLine(app, line).catch((error: unknown) => notifyError(app, error))}
        >
          Expand: write these calls into the script
        </Button>
      )}
    </div>
  );
});
