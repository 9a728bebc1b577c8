import { trustedDecimals } from '../../engine/checks/accuracy.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { formatScalar } from '../../formats/common/words.ts';

const DOUBTFUL_DIGITS = 2;
const LEAST_DECIMALS = 3;
/** More would not fit a column. */
const MOST_DIGITS = 11;

/** Of the largest value, as CKKS errs by the same amount in every slot. */
export function trustedDigits(values: readonly Scalar[], error: number): number {
  const largest = values.reduce<number>((most, value) => Math.max(most, Math.abs(Number(value))), 0);
  const before = Math.floor(Math.log10(Math.max(largest, Number.MIN_VALUE))) + 1;
  return Number.isFinite(error) ? Math.max(0, Math.min(15, before + trustedDecimals(largest, error))) : 0;
}

function splitExponential(value: number, error: number): [trusted: string, doubtful: string] {
  const digits = Math.floor(Math.log10(Math.abs(value))) + trustedDecimals(value, error);
  return [value.toExponential(Math.max(0, Math.min(6, digits))), ''];
}

/** A decrypted value as the digits that can be trusted, and a few that cannot. */
export function splitDigits(value: Scalar, error: number | null): [trusted: string, doubtful: string] {
  if (typeof value === 'bigint' || error === null) return [formatScalar(value, 9), ''];
  if (!Number.isFinite(error) || !(Math.abs(value) < 1e15))
    return error * 1e4 < Math.abs(value) ? [formatScalar(value), ''] : ['', formatScalar(value)];
  if (error === 0 && Number.isInteger(value)) return [String(value), ''];
  // Rows of leading zeros would crowd out the digits of a tiny value.
  if (value !== 0 && Math.abs(value) < 1e-6 && error < Math.abs(value) / 2)
    return splitExponential(value, error);
  const before = Math.max(1, Math.floor(Math.log10(Math.abs(value))) + 1);
  const room = Math.max(LEAST_DECIMALS, MOST_DIGITS - before);
  const decimals = Math.min(room, trustedDecimals(value, error));
  const text = value.toFixed(Math.max(0, Math.min(room, decimals + DOUBTFUL_DIGITS)));
  const point = text.includes('.') ? text.indexOf('.') : text.length;
  const cut = Math.max(0, decimals > 0 ? point + 1 + decimals : point + decimals);
  return [text.slice(0, cut), text.slice(cut)];
}

/** A cleartext has no doubtful digits, and needs no zeros at its end. */
export function shownExpected(value: Scalar): string {
  return splitDigits(value, 0)
    .join('')
    .replace(/(\.\d*?)0+(?=e|$)/, '$1')
    .replace(/\.(?=e|$)/, '');
}
