import type { ReactNode } from 'react';
import { optionHelp } from '../../../editing/assist/help.ts';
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
      {template.operands.map(({ name, type, optional }, index) => {
        const value = operands[index] ?? '';
        return (
          <OperandField
            key={index}
            label={labelOf(name) + (optional ? ' (optional)' : '')}
            type={type}
            value={value}
            candidates={candidates}
            error={
              strict && !(optional && value.trim() === '') ? problemOf(() => fieldSource(value, type)) : null
            }
            onChange={(next) => onChange({ ...draft, operands: operands.with(index, next) })}
          />
        );
      })}
      {offered.length > 0 && (
        <div className={styles.optional}>
          {offered.map((name) => {
            const { label, usual, help } = optionHelp(name);
            const value = options[name] ?? '';
            return (
              <Field
                key={name}
                label={label}
                error={strict && value.trim() !== '' && problemOf(() => optionSource(name, value))}
              >
                <TextInput
                  mono
                  placeholder={usual}
                  title={help}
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
      {offered.includes('range') && <p className={styles.aside}>{optionHelp('range').help}</p>}
    </>
  );
}
