import type { ReactNode } from 'react';
import type { OptionName } from '../../../compiler/operations.ts';
import {
  type Candidate,
  type StepDraft,
  fieldSource,
  optionSource,
} from '../../../editing/edits/steps-form.ts';
import type { Scheme } from '../../../formats/parameters/model.ts';
import { messageOf } from '../../../state/notices.ts';
import { Field, TextInput } from '../../ui/fields.tsx';
import { OperandField } from './OperandField.tsx';
import styles from './StepDialog.module.css';

interface DraftFieldsProps {
  draft: StepDraft;
  candidates: readonly Candidate[];
  scheme: Scheme | null;
  /** Empty fields are faulted only once the user has tried to finish. */
  strict: boolean;
  onChange: (draft: StepDraft) => void;
}

const LABELS: Readonly<Record<string, string>> = {
  c: 'Ciphertext',
  p: 'Plaintext',
  v: 'Value',
  list: 'Ciphertexts',
};

const OPTIONS: Readonly<Record<OptionName, { label: string; placeholder: string; title: string }>> = {
  range: {
    label: 'Range',
    placeholder: 'as the data',
    title: 'A range, such as 0, 100, is what the values may be in real use.',
  },
  scale: { label: 'Scale', placeholder: 'as the script', title: 'The CKKS scale, such as 2^30.' },
  level: { label: 'Level', placeholder: 'the top', title: 'The level in the modulus chain; 0 is the last.' },
  holds: { label: 'Holds', placeholder: 'list', title: 'What was encoded: list, number or polynomial.' },
  decimal: { label: 'Decimal mark', placeholder: 'as the file shows', title: 'A point or a comma.' },
  missing: { label: 'Missing cells', placeholder: 'are an error', title: 'skip leaves their rows out.' },
  length: { label: 'Length', placeholder: 'all slots', title: 'How many slots hold values.' },
};

function labelOf(name: string): string {
  return LABELS[name] ?? (name.length > 1 ? name.charAt(0).toUpperCase() + name.slice(1) : name);
}

function problemOf(write: () => string): string | null {
  try {
    write();
    return null;
  } catch (error) {
    return messageOf(error);
  }
}

export function DraftFields({ draft, candidates, scheme, strict, onChange }: DraftFieldsProps): ReactNode {
  const { template, operands, options } = draft;
  const offered = template.options.filter(
    (name) => name !== 'scale' || scheme === 'ckks' || options.scale !== undefined,
  );
  return (
    <>
      {template.operands.map(({ name, type }, index) => {
        const value = operands[index] ?? '';
        return (
          <OperandField
            key={index}
            label={labelOf(name)}
            type={type}
            value={value}
            candidates={candidates}
            error={strict ? problemOf(() => fieldSource(value, type)) : null}
            onChange={(next) => onChange({ ...draft, operands: operands.with(index, next) })}
          />
        );
      })}
      {offered.length > 0 && (
        <div className={styles.optional}>
          {offered.map((name) => {
            const { label, ...hints } = OPTIONS[name];
            const value = options[name] ?? '';
            return (
              <Field
                key={name}
                label={label}
                error={strict && value.trim() !== '' && problemOf(() => optionSource(name, value))}
              >
                <TextInput
                  mono
                  {...hints}
                  value={value}
                  onChange={(event) =>
                    onChange({ ...draft, options: { ...options, [name]: event.target.value } })
                  }
                />
              </Field>
            );
          })}
        </div>
      )}
      {offered.includes('range') && <p className={styles.aside}>{OPTIONS.range.title}</p>}
    </>
  );
}
