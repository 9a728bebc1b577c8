import type { Scalar } from '../common/values.ts';

export type DecimalMark = '.' | ',';

/** A number as someone wrote it. `1,250` has a reading for each decimal mark; `1,25` has one. */
export interface Numeral {
  readings: Partial<Record<DecimalMark, Scalar>>;
  /** A currency, `%`, or nothing. */
  unit: string;
  /** With their marks, without sign, unit and exponent. */
  digits: string;
}

const MAX_CHARACTERS = 1400;
const PLAIN_INTEGER = /^-?\d{1,15}$/;

/** With a fraction, and not of the shape of 1.250. */
const PLAIN_DECIMAL = /^-?(?![1-9]\d{0,2}\.\d{3}$)\d{1,15}\.(?=\d*[1-9])\d{1,20}$/;

const CODES =
  'USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|ZAR|RUB|KRW|TRY|SGD|HKD';
const UNIT = String.raw`[A-Z]{0,2}\p{Sc}|${CODES}|S?Fr\.?|kr\.?|Rs\.?|zł|Kč|Ft|%`;
const NUMERAL = new RegExp(
  String.raw`^([-+(]?) ?(${UNIT})? ?([-+(]?) ?([\d.,](?:[\d.,' ]*[\d.,])?)(?:[eE]([-+]?\d{1,4}))? ?([-)]?) ?(${UNIT})?([-)]?)$`,
  'u',
);

/** The sign marks of a number, in their order: accountants write -5 as (5) or 5-. */
const NEGATIVE: ReadonlyMap<string, boolean> = new Map([
  ['|', false],
  ['+|', false],
  ['-|', true],
  ['(|)', true],
  ['|-', true],
]);

/** Groups of three, or India's groups of two before the last three, with one and the same separator. */
const GROUPED = /^[1-9]\d{0,2}([.,' ])(?:\d{3}\1)*\d{3}$|^[1-9]\d?,(?:\d\d,)+\d{3}$/;

function tidy(text: string): string {
  return text
    .replace(/\p{Cf}/gu, '')
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/\p{Zs}+/gu, ' ')
    .replace(/[−‐‑‒–]/g, '-')
    .replace(/[’ʼ]/g, "'")
    .trim()
    .replace(/^'|^="(.*)"$/, '$1');
}

/** Exact for a whole number of any size. Undefined where no double can hold it. */
function toScalar(digits: string, exponent: number, negative: boolean): Scalar | undefined {
  const sign = negative ? '-' : '';
  const rounded = Number(`${sign}${digits}e${exponent}`);
  if (exponent > 0 && !Number.isFinite(rounded)) return undefined;
  if (exponent >= 0) return BigInt(sign + digits) * 10n ** BigInt(exponent);
  if (!/[1-9]/.test(digits.slice(exponent))) return BigInt(sign + (digits.slice(0, exponent) || '0'));
  return Number.isFinite(rounded) ? rounded : undefined;
}

function readWith(
  mark: DecimalMark,
  digits: string,
  exponent: number,
  negative: boolean,
): Scalar | undefined {
  const [whole = '', fraction = '', ...more] = digits.split(mark);
  const valid = more.length === 0 && /^\d*$/.test(fraction) && (/^\d*$/.test(whole) || GROUPED.test(whole));
  const all = whole.replace(/\D/g, '') + fraction;
  return valid && all !== '' ? toScalar(all, exponent - fraction.length, negative) : undefined;
}

function readParts(parts: (string | undefined)[]): Numeral | null {
  const [, open, before, inner, digits = '', power, close, after, outer] = parts;
  const negative = NEGATIVE.get([open, inner, '|', close, outer].join(''));
  if (negative === undefined || (before && after)) return null;
  const unit = [before, after].join('');
  const exponent = Number(power ?? 0) - (unit === '%' ? 2 : 0);
  const point = readWith('.', digits, exponent, negative);
  const comma = readWith(',', digits, exponent, negative);
  return (point ?? comma) === undefined ? null : { readings: { '.': point, ',': comma }, unit, digits };
}

/** The two plain forms come first only because they are most cells, and much quicker to read. */
export function readNumeral(text: string): Numeral | null {
  if (PLAIN_INTEGER.test(text)) {
    const value = BigInt(text);
    return { readings: { '.': value, ',': value }, unit: '', digits: text.replace('-', '') };
  }
  if (PLAIN_DECIMAL.test(text))
    return { readings: { '.': Number(text) }, unit: '', digits: text.replace('-', '') };
  const parts = text.length <= MAX_CHARACTERS && /[\d０-９]/.test(text) ? NUMERAL.exec(tidy(text)) : null;
  return parts && readParts(parts);
}

/** The only decimal mark that it can be read with, where there is only one. */
export function provenMark({ readings }: Numeral): DecimalMark | null {
  if (readings[','] === undefined) return '.';
  return readings['.'] === undefined ? ',' : null;
}

export function isAmbiguous(numeral: Numeral): boolean {
  return provenMark(numeral) === null && numeral.readings['.'] !== numeral.readings[','];
}
