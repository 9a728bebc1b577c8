import { ScanSearch } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { NamedValue, Program, Step } from '../../compiler/program.ts';
import type { Report } from '../../engine/report.ts';
import { absentStep } from '../../state/absent-step.ts';
import { useRun, useScript, useSelection } from '../../state/app.ts';
import { lineResult, movesSlots } from '../../state/packing/routes.ts';
import { focusedStep, focusedValue } from '../../state/selection.ts';
import { LineMoves } from '../packing/LineMoves.tsx';
import { Empty } from '../ui/display.tsx';
import { Segmented } from '../ui/fields.tsx';
import { type ArrayAspect, ArrayCard } from './ArrayCard.tsx';
import { LayerCard } from './LayerCard.tsx';
import { NothingYet } from './NothingYet.tsx';
import styles from './results.module.css';
import { Staleness } from './Staleness.tsx';
import { StepCard } from './StepCard.tsx';

interface InspectedStepProps {
  report: Report;
  program: Program;
  step: Step;
  /** Set where a call inside a line was selected, and not the line. */
  start: Step | undefined;
}

const STEP_ASPECTS = [
  { value: 'slots', label: 'Ciphertext' },
  { value: 'moves', label: 'Step through' },
] as const;

/** More than a list in the leading slots of one ciphertext. */
function isArray({ placement, kind, shape, length }: NamedValue): boolean {
  if (kind === 'data') return length > 1;
  return placement !== null || kind === 'client' || (kind !== 'broken' && shape.length > 1);
}

function InspectedStep({ start, ...subject }: InspectedStepProps): ReactNode {
  const { report, program, step } = subject;
  const line = program.values[step.value];
  const result = useMemo(
    () => line && movesSlots(program, line) && lineResult(program, line),
    [program, line],
  );
  const [chosen, setAspect] = useState<'slots' | 'moves' | null>(null);
  const aspect = chosen ?? (start ? 'moves' : 'slots');
  const card = <StepCard {...subject} />;
  if (!result) return card;
  return (
    <>
      <section aria-label="Calls" className={styles.card}>
        <Segmented label="What to show" value={aspect} options={STEP_ASPECTS} onChange={setAspect} />
        {aspect === 'moves' && (
          <LineMoves key={`${step.id} ${start?.id}`} {...{ report, program, result, start }} />
        )}
      </section>
      {aspect === 'slots' && card}
    </>
  );
}

/** Everything about the selected array, plaintext or ciphertext. */
export function Inspector(): ReactNode {
  const report = useRun((state) => state.report);
  const selection = useSelection();
  const script = useScript((state) => state.script);
  const [aspect, setAspect] = useState<ArrayAspect>('packing');
  const program = report?.program;
  if (!program) return <NothingYet />;
  const absent = absentStep(script, program, selection);
  const [step, value] = [focusedStep(program, selection), focusedValue(program, selection)];
  const layer = program.layers[selection.layer ?? -1];
  return (
    <Staleness>
      {absent !== null ? (
        <Empty title={`${absent} has no value`}>This step did not run.</Empty>
      ) : layer ? (
        <LayerCard key={selection.layer} {...{ report, program, layer, aspect }} onAspect={setAspect} />
      ) : value && isArray(value) ? (
        <ArrayCard
          key={`${value.name} ${value.shape.join()}`}
          {...{ report, program, value, aspect }}
          onAspect={setAspect}
        />
      ) : step ? (
        <InspectedStep report={report} program={program} step={step} start={value ? undefined : step} />
      ) : (
        <Empty icon={ScanSearch} title="Nothing to look into">
          Select a step that holds a plaintext or a ciphertext.
        </Empty>
      )}
    </Staleness>
  );
}
