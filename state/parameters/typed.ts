/** What is typed into the form's boxes, as settings. A string in their place says why it cannot be used. */
import { parse } from '../../compiler/syntax/parser.ts';
import type { SettingChanges } from '../../compiler/syntax/setting-edits.ts';
import { walk } from '../../compiler/syntax/tree.ts';
import { MAX_PRIME_BITS } from '../../formats/parameters/tables.ts';
import { chainSetting } from './chain.ts';
import { LEAST_PRIME, settingsOf } from './form.ts';

export type TypedSettings = SettingChanges | string;

const EXAMPLES = { plain_modulus: '20', scale: '2^40', precision: '1e-6', resolution: '0.5' } as const;
export type NumberSetting = keyof typeof EXAMPLES;

/** Up to here, a number typed as bits is taken to mean bits, even if SEAL allows fewer. */
const MOST_MEANT_AS_BITS = 128;

/** Whether it is arithmetic on numbers that can stand after a colon, and is no comment or further line. */
function isNumeric(text: string): boolean {
  const { script, diagnostics } = parse(`setting: ${text}`);
  const [setting] = settingsOf(script);
  if (!setting || diagnostics.length > 0 || script.statements.length > 1 || script.comments.length > 0)
    return false;
  return walk(setting.value).every(({ kind }) => kind === 'number' || kind === 'binary' || kind === 'negate');
}

export function typedNumber(name: NumberSetting, text: string): TypedSettings {
  if (text === '' || text.toLowerCase() === 'auto') return { [name]: null };
  if (isNumeric(text)) return { [name]: text };
  return `“${text}” cannot be read as a number. Write one such as ${EXAMPLES[name]}, or nothing for Auto.`;
}

/** A scale of 40 would keep next to no digits: whoever types it means the power. */
export function typedScale(text: string): TypedSettings {
  return typedNumber('scale', /^\d\d$/.test(text) ? `2^${text}` : text);
}

/** No modulus has 65537 bits, so that is the modulus itself, whatever the unit says. */
export function typedPlainModulus(text: string, unit: 'bits' | 'value'): TypedSettings {
  const inBits = unit === 'bits' && /^\d+$/.test(text) && Number(text) <= MOST_MEANT_AS_BITS;
  return typedNumber('plain_modulus', inBits ? `${text} bits` : text);
}

/** One number replaces the prime at a place, none removes it, and several are the whole chain. */
export function typedPrimes(chain: readonly bigint[], at: number, text: string): TypedSettings {
  const words = text.split(/[\s,;[\]{}()]+/).filter(Boolean);
  if (!words.every((word) => /^\d+$/.test(word)))
    return `“${text}” is no size of a prime. Write its bits, such as 40, or a whole chain, such as 60, 40, 40, 60.`;
  const links = words.map(BigInt);
  const odd = links.find((link) => link < 2 || (link > MAX_PRIME_BITS && link < LEAST_PRIME));
  if (odd !== undefined) return `A prime has 2 to ${MAX_PRIME_BITS} bits in SEAL, not ${odd}.`;
  return chainSetting(links.length > 1 ? links : chain.toSpliced(at, 1, ...links));
}
