import { type ReactNode, useMemo } from 'react';
import { COUNTS, FACTOR } from '../../engine/bench/contenders.ts';
import { GROUP_LABELS, isDefaultSetup, SCHEMES } from '../../engine/bench/plan.ts';
import { counted } from '../../formats/common/words.ts';
import { app, useRun } from '../../state/app.ts';
import { availableSetups, chooseStock } from '../../state/benchmark.ts';
import { Checkbox, Field, Select } from '../ui/fields.tsx';
import styles from './benchmark.module.css';
import { useBenchmark } from './stores.ts';

interface TicksProps<Value> {
  legend: string;
  options: readonly { id: Value; label: string }[];
  chosen: readonly Value[];
  onChange: (chosen: Value[]) => void;
  columns?: number;
}

function Ticks<Value extends string>({
  legend,
  options,
  chosen,
  onChange,
  columns = 3,
}: TicksProps<Value>): ReactNode {
  return (
    <fieldset className={styles.ticks} style={{ gridTemplateColumns: `repeat(${columns}, 1fr)` }}>
      <legend>{legend}</legend>
      {options.map(({ id, label }) => (
        <Checkbox
          key={id}
          checked={chosen.includes(id)}
          onChange={(on) => onChange(on ? [...chosen, id] : chosen.filter((other) => other !== id))}
        >
          {label}
        </Checkbox>
      ))}
    </fieldset>
  );
}

const EFFORT_OPTIONS = [
  { value: 'quick', label: 'Quick: 3 samples or more' },
  { value: 'careful', label: 'Careful: 9 samples or more' },
] as const;

const SEAL_OPTIONS = [
  { value: 'kernels', label: "With Ringside's kernels" },
  { value: 'stock', label: 'Stock node-seal' },
] as const;

function SealFields(): ReactNode {
  const { stock, againstStock } = useBenchmark();
  return (
    <>
      <Field label="SEAL" hint="Also for your scripts, in this browser. The results are the same.">
        <Select
          value={stock ? 'stock' : 'kernels'}
          options={SEAL_OPTIONS}
          onChange={(next) => chooseStock(app, next === 'stock')}
        />
      </Field>
      {!stock && (
        <Checkbox checked={againstStock} onChange={(on) => useBenchmark.setState({ againstStock: on })}>
          Measure stock too, as the baseline
        </Checkbox>
      )}
    </>
  );
}

export function OperationsForm(): ReactNode {
  const { chosen, schemes, effort, running } = useBenchmark();
  const analysis = useRun((run) => run.analysis);
  const setups = useMemo(() => availableSetups(analysis), [analysis]);
  const choice = { chosen, onChange: (next: string[]) => useBenchmark.setState({ chosen: next }) };
  return (
    <fieldset disabled={running === 'operations'} className={styles.form}>
      <p>How long each SEAL operation takes in this browser, on one thread.</p>
      <Ticks
        legend="Degree, with SEAL's default modulus"
        options={setups.filter(isDefaultSetup)}
        {...choice}
      />
      <Ticks
        legend="Other parameters"
        columns={1}
        options={setups.filter((setup) => !isDefaultSetup(setup))}
        {...choice}
      />
      <Ticks
        legend="Scheme"
        options={SCHEMES.map((id) => ({ id, label: GROUP_LABELS[id] }))}
        chosen={schemes}
        onChange={(next) =>
          useBenchmark.setState({ schemes: SCHEMES.filter((scheme) => next.includes(scheme)) })
        }
      />
      <Field
        label="Effort"
        hint={chosen.includes('32768') && 'Degree 32768 takes minutes, and about 1 GB of memory.'}
      >
        <Select
          value={effort}
          options={EFFORT_OPTIONS}
          onChange={(next) => useBenchmark.setState({ effort: next })}
        />
      </Field>
      <SealFields />
    </fieldset>
  );
}

const COUNT_OPTIONS = COUNTS.slice(1).map((count) => ({
  value: String(count),
  label: counted(count, 'number'),
}));
const PATIENCE_OPTIONS = [2, 8, 60, 300].map((seconds) => ({
  value: String(1000 * seconds),
  label: counted(seconds, 'second'),
}));

export function CostsForm(): ReactNode {
  const { maxCount, patienceMs, running } = useBenchmark();
  return (
    <fieldset disabled={running === 'costs'} className={styles.form}>
      <p>
        One task in five ways: encrypt N numbers, add them, multiply the total by {FACTOR}, and decrypt. Each
        is really run, and its result checked.
      </p>
      <Field label="Up to">
        <Select
          value={String(maxCount)}
          options={COUNT_OPTIONS}
          onChange={(next) => useBenchmark.setState({ maxCount: Number(next) })}
        />
      </Field>
      <Field
        label="Longest single run"
        hint="A scheme stops where its next size would take longer. No time is extrapolated."
      >
        <Select
          value={String(patienceMs)}
          options={PATIENCE_OPTIONS}
          onChange={(next) => useBenchmark.setState({ patienceMs: Number(next) })}
        />
      </Field>
    </fieldset>
  );
}
