import { parse } from '../../compiler/syntax/parser.ts';
import { printList, printScale, quote } from '../../compiler/syntax/print.ts';
import { setSettings, type SettingChanges } from '../../compiler/syntax/setting-edits.ts';
import { applyEdits } from '../../formats/common/diagnostic.ts';
import type { Interval } from '../../formats/common/values.ts';
import { type Conventions, KEY_FILES, PARAMETERS_FILE, type SentValue, type SharedKey } from './message.ts';

/* The pieces of script that a request or reply stands for. */

export function loadCall({ file, length, range, holds }: SentValue & { range?: Interval | null }): string {
  const options = [
    `length: ${length}`,
    range && `range: ${printList(range)}`,
    holds && `holds: ${quote(holds)}`,
  ];
  return `load(${[quote(file), ...options].filter(Boolean).join(', ')})`;
}

/** Leaves out what is the default anyway. */
export function conventionSettings({ security, integers, scale }: Conventions): SettingChanges {
  return {
    security: security === 128 ? null : String(security),
    integers: integers === 'signed' ? null : integers,
    scale: scale === null ? null : printScale(scale),
  };
}

/** Ties a script to the parameters and keys that were sent, whatever it said before. */
export function pinned(text: string, keys: readonly SharedKey[], others: SettingChanges = {}): string {
  const file = (kind: SharedKey): string | null => (keys.includes(kind) ? quote(KEY_FILES[kind]) : null);
  const changes: SettingChanges = {
    scheme: null,
    degree: null,
    coeff_modulus: null,
    plain_modulus: null,
    parameters: quote(PARAMETERS_FILE),
    secret_key: null,
    public_key: file('public'),
    relin_keys: file('relin'),
    galois_keys: file('galois'),
    ...others,
  };
  return applyEdits(text, setSettings(parse(text).script, changes));
}
