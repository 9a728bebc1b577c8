import { ChartLine } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Program } from '../../compiler/program.ts';
import { formatBytes, formatMs } from '../../formats/common/units.ts';
import { useRun, useSelection, useShown } from '../../state/app.ts';
import { focusedStep } from '../../state/selection.ts';
import { stepName } from '../../state/step-facts.ts';
import { NothingYet } from '../results/NothingYet.tsx';
import { Empty } from '../ui/display.tsx';
import { ApproximationPlot } from './ApproximationPlot.tsx';
import { byteCosts, type Cost, timeCosts } from './costs.ts';
import { ModulusChain } from './ModulusChain.tsx';
import styles from './plots.module.css';
import { MainPlot, ScaleAndLevelPlots } from './StepPlots.tsx';

const MOST_APPROXIMATIONS = 6;

function Bars({
  title,
  costs,
  format,
}: {
  title: string;
  costs: Cost[];
  format: (amount: number) => string;
}): ReactNode {
  const largest = Math.max(...costs.map((cost) => cost.amount));
  return (
    <table className={styles.bars}>
      <caption>{title}</caption>
      <tbody>
        {costs.map(({ label, amount, tone }) => (
          <tr key={label} data-tone={tone}>
            <th scope="row">{label}</th>
            <td aria-hidden>
              <span style={{ width: `${(100 * amount) / largest}%` }} />
            </td>
            <td>{format(amount)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Costs({ program }: { program: Program }): ReactNode {
  const report = useRun((state) => state.report);
  if (report?.program !== program) return null;
  return (
    <div className={styles.part}>
      <Bars title="Where the time goes" costs={timeCosts(program, report)} format={formatMs} />
      <Bars title="Where the bytes go" costs={byteCosts(program, report)} format={formatBytes} />
    </div>
  );
}

function Chain({ program }: { program: Program }): ReactNode {
  const step = focusedStep(program, useSelection());
  if (!step || step.result.level === null) return null;
  return (
    <div className={styles.part}>
      <figure className={styles.figure}>
        <figcaption>Modulus chain</figcaption>
        <ModulusChain parameters={program.parameters} state={step.result} name={stepName(program, step)} />
      </figure>
    </div>
  );
}

export function PlotsPanel(): ReactNode {
  const { program, steps } = useShown();
  const line = useSelection((selection) => selection.line);
  if (!program) return <NothingYet />;
  if (program.steps.length === 0)
    return (
      <Empty icon={ChartLine} title="Nothing to plot yet">
        Add a step that encrypts something.
      </Empty>
    );
  const approximations = program.approximations.filter(
    ({ value }, index) => index < MOST_APPROXIMATIONS || program.values[value]?.line === line,
  );
  return (
    <div className={styles.panel}>
      <MainPlot />
      <ScaleAndLevelPlots />
      <Chain program={program} />
      {approximations.map((approximation, index) => (
        <div key={index} className={styles.part}>
          <ApproximationPlot approximation={approximation} program={program} reports={steps} />
        </div>
      ))}
      {approximations.length < program.approximations.length && (
        <p className={styles.part}>There are more approximations. Select a step to see its own.</p>
      )}
      <Costs program={program} />
    </div>
  );
}
