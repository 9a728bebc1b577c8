import type { Scalar } from '../../formats/common/values.ts';
import { formatScalar } from '../ui/format.ts';

const DOUBTFUL_DIGITS = 2;
const MOST_DECIMALS = 12;

/** The decimal places that an error of this size leaves right, to half a unit. Negative where it reaches the tens. */
export function trustedDecimals(error: number): number {
  return Math.min(MOST_DECIMALS, Math.floor(-Math.log10(2 * error)));
}

/** Of the largest value, as CKKS errs by the same amount in every slot. */
export function trustedDigits(values: readonly Scalar[], error: number): number {
  const largest = values.reduce<number>((most, value) => Math.max(most, Math.abs(Number(value))), 0);
  const before = Math.floor(Math.log10(Math.max(largest, Number.MIN_VALUE))) + 1;
  return Number.isFinite(error) ? Math.max(0, Math.min(15, before + trustedDecimals(error))) : 0;
}

/** A decrypted value as the digits that can be trusted, and a few that cannot. */
export function splitDigits(value: Scalar, error: number | null): [trusted: string, doubtful: string] {
  if (typeof value === 'bigint' || error === null) return [formatScalar(value, 9), ''];
  if (!Number.isFinite(error) || !(Math.abs(value) < 1e15))
    return error * 1e4 < Math.abs(value) ? [formatScalar(value), ''] : ['', formatScalar(value)];
  const decimals = trustedDecimals(error);
  const text = value.toFixed(Math.max(0, decimals + DOUBTFUL_DIGITS));
  const point = text.includes('.') ? text.indexOf('.') : text.length;
  const cut = Math.max(0, decimals > 0 ? point + 1 + decimals : point + decimals);
  return [text.slice(0, cut), text.slice(cut)];
}
