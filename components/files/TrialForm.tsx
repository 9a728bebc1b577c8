import { Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ModelSummary } from '../../compiler/front/models/summary.ts';
import { formatCount } from '../../formats/common/words.ts';
import type { ColumnPreview } from '../../formats/tables/preview.ts';
import { leftOutColumn, numericColumns, type SampleSource } from '../../state/intake/samples.ts';
import { firstTrial, fittingFor, misfitOf, trialScript, wantedCount } from '../../state/intake/trial.ts';
import { Button } from '../ui/Button.tsx';
import { Callout } from '../ui/display.tsx';
import { Checkbox, Field, Select, TextInput } from '../ui/fields.tsx';
import styles from './model.module.css';

interface TrialFormProps {
  file: string;
  model: ModelSummary;
  source: SampleSource;
  onRun: (text: string) => void;
}

interface ColumnsProps {
  all: readonly ColumnPreview[];
  picked: readonly ColumnPreview[];
  wanted: number | null;
  onChange: (picked: readonly ColumnPreview[]) => void;
}

const PRECISIONS = [
  { value: '', label: 'chosen for me' },
  { value: '0.001', label: '0.001' },
  { value: '0.01', label: '0.01' },
  { value: '0.05', label: '0.05: quicker' },
];

/** An ONNX file does not name its features, so only the user knows which columns they are. */
function Columns({ all, picked, wanted, onChange }: ColumnsProps): ReactNode {
  return (
    <fieldset className={styles.columns}>
      <legend>
        Columns, in the order of training: {picked.length}
        {wanted !== null && ` of the ${wanted} that it takes`}
      </legend>
      {all.map((column, at) => (
        <Checkbox
          key={at}
          checked={picked.includes(column)}
          onChange={(on) => onChange(on ? [...picked, column] : picked.filter((other) => other !== column))}
        >
          {picked.includes(column) && <b aria-hidden>{picked.indexOf(column) + 1} </b>}
          {column.title}
        </Checkbox>
      ))}
    </fieldset>
  );
}

function LeftOut({ read }: Pick<SampleSource, 'read'>): ReactNode {
  const text = typeof read !== 'string' && leftOutColumn(read);
  return text && <Callout tone="warning">{text}</Callout>;
}

export function TrialForm({ file, model, source, onRun }: TrialFormProps): ReactNode {
  const [first] = useState(() => firstTrial(model, source));
  const [columns, setColumns] = useState(first.columns);
  const [typed, setTyped] = useState({
    rows: String(first.rows),
    divisor: String(first.divisor),
    precision: String(first.precision ?? ''),
  });
  const trial = {
    source,
    columns,
    rows: Number(typed.rows),
    divisor: Number(typed.divisor),
    precision: Number(typed.precision) || null,
  };
  const fitting = fittingFor(model, trial);
  const hasRows = Number.isInteger(trial.rows) && trial.rows >= 1;
  const hasDivisor = Number.isFinite(trial.divisor) && trial.divisor > 0;
  const text = fitting && hasRows && hasDivisor && trialScript(file, model, trial, fitting);
  return (
    <>
      {typeof source.read !== 'string' && (
        <Columns
          all={numericColumns(source.read)}
          picked={columns}
          wanted={wantedCount(model)}
          onChange={setColumns}
        />
      )}
      <LeftOut read={source.read} />
      {fitting ? (
        <div className={styles.fields}>
          <Field
            label={`Rows to encrypt, of ${formatCount(fitting.rows)}`}
            error={!hasRows && 'Give a whole number, from 1 up.'}
          >
            <TextInput
              type="number"
              min={1}
              max={fitting.rows}
              value={typed.rows}
              onChange={({ target }) => setTyped({ ...typed, rows: target.value })}
            />
          </Field>
          <Field label="Divide the data by" error={!hasDivisor && 'Give a number above 0.'}>
            <TextInput
              type="number"
              min={0}
              step="any"
              value={typed.divisor}
              onChange={({ target }) => setTyped({ ...typed, divisor: target.value })}
            />
          </Field>
          <Field label="Largest error">
            <Select
              value={typed.precision}
              options={PRECISIONS}
              onChange={(precision) => setTyped({ ...typed, precision })}
            />
          </Field>
        </div>
      ) : (
        <Callout tone="warning" role="status">
          {misfitOf(model, trial)}
        </Callout>
      )}
      {text && (
        <>
          <pre className={styles.script}>{text}</pre>
          <div className={styles.run}>
            <span className="muted">It opens as a workspace of its own.</span>
            <Button variant="primary" icon={Play} onClick={() => onRun(text)}>
              Run on {source.file}
            </Button>
          </div>
        </>
      )}
    </>
  );
}
