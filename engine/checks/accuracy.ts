import type { Scalar } from '../../formats/common/values.ts';

// How one decrypted value is judged and shown. The report, the command line and the page all go by this.

/** Within the limit, a value still differs where it is off by more than the aim and by more than this share of itself. */
const NOTABLE_SHARE = 0.01;
const MOST_DECIMALS = 20;

export function differs(
  gap: number,
  expected: Scalar,
  { aim, tolerance }: { aim: number; tolerance: number },
): boolean {
  return !(gap <= tolerance) || (gap > aim && gap > NOTABLE_SHARE * Math.abs(Number(expected)));
}

/** The decimal places that an error of this size leaves right, to half a unit. Negative where it reaches the tens. */
export function trustedDecimals(value: number, error: number): number {
  // A float has some 15 digits of its own, however small the error happens to be.
  const ofFloat = 14 - Math.floor(Math.log10(Math.abs(value) || 1));
  return Math.min(MOST_DECIMALS, ofFloat, Math.floor(-Math.log10(2 * error)));
}

/** A value to the last digit that its own error leaves standing. One that is off in its units keeps three digits at least. */
export function shownToError(value: Scalar, error: number | null): string {
  if (typeof value === 'bigint' || !Number.isFinite(value)) return String(value);
  if (error === null) return String(Number(value.toPrecision(7)));
  const decimals = trustedDecimals(value, error);
  if (decimals >= 0) return String(Number(value.toFixed(decimals)));
  const digits = Math.floor(Math.log10(Math.abs(value) || 1)) + 1 + decimals;
  return String(Number(value.toPrecision(digits > 3 ? digits : 3)));
}
