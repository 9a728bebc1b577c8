import { type ReactNode, useMemo, useState } from 'react';
import type { Program, Step } from '../../compiler/program.ts';
import type { Inspection, Report } from '../../engine/report.ts';
import { counted, formatCount } from '../../formats/common/words.ts';
import { hasBatching } from '../../formats/parameters/facts.ts';
import { stepName } from '../../state/step-facts.ts';
import { Term } from '../glossary/Term.tsx';
import { Checkbox, TextInput } from '../ui/fields.tsx';
import styles from './results.module.css';
import type { Series } from './series.ts';
import { SlotRows } from './SlotRows.tsx';
import { useMode, ValueView } from './ValueView.tsx';

interface SlotViewProps {
  report: Report;
  program: Program;
  step: Step;
  inspection: Inspection;
}

function seriesOf({ report, program, step, inspection }: SlotViewProps): Series {
  const measured = report.steps[step.id];
  const { scheme } = program.parameters;
  const value = program.values[step.value];
  const wrong = measured?.status === 'wrong' || measured?.status === 'affected';
  return {
    name: stepName(program, step),
    values: inspection.values ?? [],
    expected: inspection.expected,
    from: 0,
    unit:
      step.result.encoding === 'coefficients' || !hasBatching(program.parameters) ? 'coefficient' : 'slot',
    // Under CKKS no single step has a tolerance: only outputs do.
    tolerance:
      scheme !== 'ckks'
        ? 0
        : wrong
          ? Math.min(Infinity, ...program.outputs.map((output) => output.tolerance))
          : Infinity,
    error: scheme === 'ckks' ? (measured?.error ?? null) : null,
    view: value?.view ?? null,
  };
}

export function SlotView({ report, program, step, inspection }: SlotViewProps): ReactNode {
  const [everySlot, setEverySlot] = useState(false);
  const [sought, setSought] = useState('');
  const all = useMemo(
    () => seriesOf({ report, program, step, inspection }),
    [report, program, step, inspection],
  );
  const { length } = step.result;
  const used = useMemo(
    () => ({ ...all, values: all.values.slice(0, length), expected: all.expected?.slice(0, length) ?? null }),
    [all, length],
  );
  const [mode, modeSwitch] = useMode(used, all.name);
  const total = all.values.length;
  const goTo = /^\d+$/.test(sought) ? Math.min(Number(sought), total - 1) : null;
  const twoRows = all.unit === 'slot' && program.parameters.scheme !== 'ckks';
  return (
    <section aria-label="Slots" className={styles.card}>
      <div className={styles.head}>
        <h3>{all.unit === 'slot' ? <Term name="slot">Slots</Term> : 'Coefficients'}</h3>
        <span className={styles.tools}>{modeSwitch}</span>
      </div>
      <div className={styles.options}>
        <span className="muted">
          {formatCount(length)} of {counted(total, all.unit)} in use
        </span>
        {mode === 'table' ? (
          <TextInput
            aria-label={`Go to ${all.unit}`}
            placeholder={`Go to ${all.unit}`}
            inputMode="numeric"
            value={sought}
            onChange={(event) => setSought(event.target.value.trim())}
          />
        ) : (
          length < total && (
            <Checkbox checked={everySlot} onChange={setEverySlot}>
              Show them all
            </Checkbox>
          )
        )}
      </div>
      {mode === 'table' && twoRows && <SlotRows series={all} used={length} goTo={goTo} />}
      <ValueView
        series={mode === 'table' ? all : everySlot ? { ...all, view: null } : used}
        mode={mode}
        rows={twoRows ? 6 : 9}
        goTo={goTo}
      />
    </section>
  );
}
