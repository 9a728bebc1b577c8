import { type ReactNode, useRef } from 'react';
import { type Candidate, fitting, takesData, takesNames } from '../../../editing/edits/steps-form.ts';
import type { FieldType } from '../../../editing/edits/steps-templates.ts';
import { useFiles } from '../../../state/app.ts';
import { Button } from '../../ui/Button.tsx';
import { Checkbox, Field, Select, TextArea, TextInput } from '../../ui/fields.tsx';
import styles from './StepDialog.module.css';

interface OperandFieldProps {
  label: string;
  type: FieldType;
  value: string;
  candidates: readonly Candidate[];
  error: string | null;
  onChange: (value: string) => void;
}

const HOW_TO_GET: Partial<Record<FieldType, string>> = {
  ciphertext: 'There is no ciphertext before this step. Add an encrypt step first.',
  ciphertexts: 'There is no ciphertext before this step. Add an encrypt step first.',
  values: 'There is no value before this step. Add an encrypt step first.',
  plaintext: 'There is no plaintext before this step. Add an encode step first.',
  value: 'There is no value before this step. Add an encrypt or encode step first.',
  file: 'No file is attached yet. Drop one on the page, or add it under Files.',
};

const HINTS: Partial<Record<FieldType, string>> = {
  headers: 'Headers with commas, such as age, pay. Left empty, every column.',
  sizes: 'One number for each axis, such as 3, 4.',
};

const MOST_CHIPS = 16;

function optionOf({ name, kind }: Candidate): { value: string; label: string } {
  return { value: name, label: kind ? `${name}  (${kind})` : name };
}

/** What the script holds is always on offer, even where it is a nested call or does not fit. */
function PickField({
  label,
  type,
  value,
  error,
  onChange,
  options,
}: OperandFieldProps & { options: { value: string; label: string }[] }): ReactNode {
  const held = options.some((option) => option.value === value)
    ? []
    : [{ value, label: value.slice(0, 60) || 'Choose…' }];
  return (
    <Field label={label} error={options.length === 0 && !value ? HOW_TO_GET[type] : error}>
      <Select value={value} options={[...held, ...options]} onChange={onChange} />
    </Field>
  );
}

function FileField(props: OperandFieldProps): ReactNode {
  const files = useFiles((state) => state.files);
  return <PickField {...props} options={[...files.keys()].map((name) => ({ value: name, label: name }))} />;
}

function dataHint(type: FieldType, value: string): string {
  if (type === 'matrix') return 'One row a line, or paste cells from a spreadsheet.';
  if (/^\s*-?[\d.]+\s*$/.test(value))
    return `One number fills every slot. For a list of one, write [${value.trim()}].`;
  return 'With commas, spaces or line breaks, or pasted from a spreadsheet.';
}

/** Either an earlier value, or numbers typed here. */
function DataField({ label, type, value, candidates, error, onChange }: OperandFieldProps): ReactNode {
  const named = candidates.some(({ name }) => name === value);
  return (
    <>
      {candidates.length > 0 && (
        <Field label={label}>
          <Select
            value={named ? value : ''}
            options={[{ value: '', label: 'Numbers that I type' }, ...candidates.map(optionOf)]}
            onChange={onChange}
          />
        </Field>
      )}
      {!named && (
        <Field
          label={candidates.length > 0 && type === 'any' ? `Numbers for ${label}` : 'Numbers'}
          hint={dataHint(type, value)}
          error={error}
        >
          <TextArea
            mono
            rows={type === 'any' ? 1 : 3}
            placeholder={type === 'matrix' ? '1, 2\n3, 4' : '1, 2, 3'}
            value={value}
            aria-invalid={error !== null}
            onChange={(event) => onChange(event.target.value)}
          />
        </Field>
      )}
    </>
  );
}

function ListField({ label, type, value, candidates, error, onChange }: OperandFieldProps): ReactNode {
  const picked = value.split(', ').filter(Boolean);
  const toggle = (name: string, wanted: boolean): void =>
    onChange((wanted ? [...picked, name] : picked.filter((other) => other !== name)).join(', '));
  return (
    <fieldset className={styles.list}>
      <legend>{label}</legend>
      {candidates.map(({ name }) => (
        <Checkbox key={name} checked={picked.includes(name)} onChange={(wanted) => toggle(name, wanted)}>
          <code>{name}</code>
        </Checkbox>
      ))}
      {(candidates.length === 0 || error) && (
        <p role="alert">{candidates.length === 0 ? HOW_TO_GET[type] : error}</p>
      )}
    </fieldset>
  );
}

function FormulaField({ value, candidates, error, onChange }: OperandFieldProps): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null);
  function insert(name: string): void {
    const area = field.current;
    if (!area) return;
    area.setRangeText(name, area.selectionStart, area.selectionEnd, 'end');
    area.focus();
    onChange(area.value);
  }
  return (
    <>
      <Field label="Formula" hint="Use + - * / ^ @, brackets, and any function in the list." error={error}>
        <TextArea
          ref={field}
          mono
          rows={3}
          placeholder="3*x^2 + 1"
          value={value}
          aria-invalid={error !== null}
          onChange={(event) => onChange(event.target.value)}
        />
      </Field>
      <div className={styles.chips}>
        {candidates.slice(-MOST_CHIPS).map(({ name }) => (
          <Button
            key={name}
            size="sm"
            className="mono"
            aria-label={`Insert ${name}`}
            onClick={() => insert(name)}
          >
            {name}
          </Button>
        ))}
      </div>
    </>
  );
}

export function OperandField(all: OperandFieldProps): ReactNode {
  const props = { ...all, candidates: fitting(all.candidates, all.type) };
  const { label, type, value, error, onChange } = props;
  if (type === 'formula') return <FormulaField {...props} />;
  if (type === 'file') return <FileField {...props} />;
  if (takesNames(type)) return <ListField {...props} />;
  if (takesData(type) || type === 'any') return <DataField {...props} />;
  if (type === 'ciphertext' || type === 'plaintext' || type === 'value')
    return <PickField {...props} options={props.candidates.map(optionOf)} />;
  return (
    <Field label={label} hint={HINTS[type]} error={error}>
      <TextInput
        mono
        value={value}
        aria-invalid={error !== null}
        onChange={(event) => onChange(event.target.value)}
      />
    </Field>
  );
}
