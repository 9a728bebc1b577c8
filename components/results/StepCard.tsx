import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Program, Step } from '../../compiler/program.ts';
import type { Report } from '../../engine/report.ts';
import { formatBytes, formatMs } from '../../formats/common/units.ts';
import { roughly, shownScale } from '../../formats/common/words.ts';
import { topLevel } from '../../formats/parameters/facts.ts';
import { app } from '../../state/app.ts';
import { openDialog } from '../../state/setup-dialogs.ts';
import { callText, stepName, stepState } from '../../state/step-facts.ts';
import { Term } from '../glossary/Term.tsx';
import { ModulusChain } from '../plots/ModulusChain.tsx';
import { STATES } from '../steps/StateIcon.tsx';
import { Button } from '../ui/Button.tsx';
import { Badge, Callout, Empty, Facts, KindBadge, Loading } from '../ui/display.tsx';
import { Appearance } from './Appearance.tsx';
import styles from './results.module.css';
import { SlotView } from './SlotView.tsx';
import { inspectStep, useInspection } from './use-inspection.ts';

interface InspectedStep {
  report: Report;
  program: Program;
  step: Step;
}

function maybe<Value>(value: Value | null | undefined, show: (value: Value) => ReactNode): ReactNode {
  return value === null || value === undefined ? null : show(value);
}

function Figures({ report, program, step }: InspectedStep): ReactNode {
  const { level, size, scale, ntt } = step.result;
  const measured = report.steps[step.id];
  return (
    <Facts
      facts={[
        [
          <Term key="budget" name="noise-budget">
            noise budget
          </Term>,
          maybe(measured?.noiseBudget, (bits) => `${bits} bits`),
        ],
        [
          <Term key="scale" name="scale">
            scale
          </Term>,
          maybe(scale, (exact) => <span title={String(exact)}>{shownScale(exact)}</span>),
        ],
        ['error', maybe(measured?.error, roughly)],
        [
          <Term key="level" name="level">
            level
          </Term>,
          maybe(level, (now) => `${now} of ${topLevel(program.parameters)}`),
        ],
        [
          <Term key="parts" name="parts">
            parts
          </Term>,
          size,
        ],
        [
          <Term key="form" name="ntt">
            form
          </Term>,
          ntt && program.parameters.scheme === 'bfv' ? 'NTT' : null,
        ],
        ['size', maybe(measured?.bytes, formatBytes)],
        ['time', maybe(measured?.ms, formatMs)],
      ]}
    />
  );
}

function Contents({ report, step }: InspectedStep): ReactNode {
  const { answer, current, lost } = useInspection(report, step.id, inspectStep);
  if (lost)
    return (
      <Empty
        title="Its values went with the worker"
        actions={<Button onClick={() => void app.runner.run()}>Run now</Button>}
      >
        Run the script again to look inside.
      </Empty>
    );
  const program = answer?.report.program;
  const answered = program?.steps[answer?.index ?? -1];
  if (!answer || !program || !answered) return <Loading>Decrypting…</Loading>;
  const { inspection, failure } = answer;
  if (!inspection) return <Empty title="It could not be read">{failure}</Empty>;
  return (
    <div className={styles.dated} data-stale={!current} aria-busy={!current}>
      {inspection.values ? (
        <SlotView report={answer.report} program={program} step={answered} inspection={inspection} />
      ) : (
        <div className={styles.card}>
          <Callout tone="secret">There is no secret key here, so the slots cannot be read.</Callout>
        </div>
      )}
      {answered.result.kind !== 'cleartext' && (
        <Appearance kind={answered.result.kind} sample={inspection.sample} />
      )}
    </div>
  );
}

/** One plaintext or ciphertext. */
export function StepCard(subject: InspectedStep): ReactNode {
  const { report, program, step } = subject;
  const name = stepName(program, step);
  const state = stepState(step, report.steps);
  const exists = state === 'ok' || state === 'wrong' || state === 'affected';
  const { kind, level } = step.result;
  const save = (): void =>
    openDialog(app, {
      kind: 'download',
      what: { kind: 'value', step: step.id },
      name: name.replace('#', 'step-'),
    });
  return (
    <>
      <section aria-label={`Value ${name}`} className={styles.card}>
        <div className={styles.head}>
          <h2 className="mono">{name}</h2>
          <KindBadge kind={kind} />
          {state !== 'ok' && <Badge tone={STATES[state].tone}>{state.replace('-', ' ')}</Badge>}
          <span className={styles.tools}>
            {exists && kind !== 'cleartext' && (
              <Button size="sm" icon={Download} aria-label={`Download ${name}`} onClick={save}>
                Download
              </Button>
            )}
          </span>
        </div>
        <p className={styles.note}>
          Line {step.line}: <code>{callText(program, step)}</code>
          {step.reason && ` · ${step.reason}`}
        </p>
        {exists && <Figures {...subject} />}
        {exists && level !== null && (
          <ModulusChain parameters={program.parameters} state={step.result} name={name} />
        )}
      </section>
      {exists ? <Contents {...subject} /> : <Empty title="It has no value">This step did not run.</Empty>}
    </>
  );
}
