import type { ReactNode } from 'react';
import { Checkbox, Field, TextInput } from '../ui/fields.tsx';

export interface Lock {
  on: boolean;
  passphrase: string;
  repeated: string;
}

export const NO_LOCK: Lock = { on: false, passphrase: '', repeated: '' };

export function isReady({ on, passphrase, repeated }: Lock): boolean {
  return !on || (passphrase !== '' && passphrase === repeated);
}

export function passphraseOf({ on, passphrase }: Lock): string | null {
  return on ? passphrase : null;
}

function complaint({ passphrase, repeated }: Lock): string | false {
  if (passphrase === repeated) return false;
  return repeated === '' ? 'Type the passphrase once more.' : 'The two passphrases differ.';
}

/** It is asked for twice, as nobody can open a file whose passphrase was mistyped. */
export function Passphrase({ lock, onChange }: { lock: Lock; onChange: (lock: Lock) => void }): ReactNode {
  const { on } = lock;
  const field = (name: 'passphrase' | 'repeated'): ReactNode => (
    <TextInput
      type="password"
      autoComplete="new-password"
      value={lock[name]}
      onChange={(event) => onChange({ ...lock, [name]: event.target.value })}
    />
  );
  return (
    <>
      <Checkbox checked={on} onChange={(checked) => onChange({ ...lock, on: checked })}>
        Lock with a passphrase
      </Checkbox>
      {on && (
        <>
          <Field inline label="Passphrase">
            {field('passphrase')}
          </Field>
          <Field
            inline
            label="Once more"
            hint="Several unrelated words make a good one. If it is lost, so is the key."
            error={complaint(lock)}
          >
            {field('repeated')}
          </Field>
        </>
      )}
    </>
  );
}
