import { closest, distance } from 'fastest-levenshtein';
import type { Interval, Scalar } from './values.ts';

/** A number for a message: exact where that is short. */
export function shown(value: Scalar): string {
  const exact = String(value);
  if (exact.length <= (typeof value === 'bigint' || Number.isSafeInteger(value) ? 20 : 6)) return exact;
  const rounded = Number(Number(value).toPrecision(4));
  // Written out, its zeros would pass for digits.
  return (Math.abs(rounded) >= 1e15 ? rounded.toExponential() : String(rounded)).replace('e+', 'e');
}

export function shownRange([low, high]: Interval): string {
  return `[${shown(low)}, ${shown(high)}]`;
}

export function shownScale(scale: number, decimals = 1): string {
  return `2^${Number(Math.log2(scale).toFixed(decimals))}`;
}

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** "a, b and c". Those past `most` are only counted. */
export function listed(all: readonly string[], joiner = 'and', most = Infinity): string {
  const words = all.length > most ? [...all.slice(0, most), `${formatCount(all.length - most)} more`] : all;
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} ${joiner} ${words.at(-1)}`;
}

/** The known word that was probably meant, if there is one. */
export function nearest(word: string, known: readonly string[]): string | null {
  const plain = (text: string): string => text.toLowerCase().replaceAll('_', '');
  const same = known.find((other) => plain(other) === plain(word));
  if (same !== undefined || known.length === 0 || word.length > 64) return same ?? null;
  const guess = closest(word, known);
  if (distance(word, guess) <= Math.max(1, word.length / 3)) return guess;
  return known.find((other) => word.length > 3 && other.startsWith(word)) ?? null;
}

export function formatShape(shape: readonly number[]): string {
  return shape.map(formatCount).join('×');
}

export function formatCount(count: number | bigint): string {
  return count.toLocaleString('en-US');
}

/** Limits are set in binary units, so they are named in them. */
export function formatLimit(bytes: number): string {
  return bytes >= 2 ** 20 ? `${Math.round(bytes / 2 ** 20)} MiB` : `${Math.round(bytes / 2 ** 10)} KiB`;
}

/** Someone's text, cut short for a message. */
export function excerpt(text: string): string {
  const line = text.slice(0, 200).replace(/[\s\p{Cc}]+/gu, ' ');
  return `"${line.length > 40 ? `${line.slice(0, 39)}…` : line}"`;
}

/** Integers in full; reals to a number of significant digits. */
export function formatScalar(value: Scalar, digits = 6): string {
  if (typeof value === 'bigint' || value === 0 || !Number.isFinite(value)) return String(value);
  const magnitude = Math.abs(value);
  if (magnitude >= 1e-4 && magnitude < 1e12) return String(Number(value.toPrecision(digits)));
  return value.toExponential(Math.min(digits - 1, 3)).replace(/\.?0*e\+?/, 'e');
}

/** As `formatScalar`, but no whole digit is rounded to a zero that looks real. */
export function formatWhole(value: Scalar, digits: number): string {
  return formatScalar(value, Math.max(digits, Math.abs(Number(value)).toFixed(0).length));
}

/** An error or a magnitude, to two digits. */
export function roughly(value: number): string {
  if (!Number.isFinite(value)) return 'more than a float can hold';
  const rounded = Number(value.toPrecision(2));
  const isPlain = rounded === 0 || (Math.abs(rounded) >= 1e-3 && Math.abs(rounded) < 1e7);
  return isPlain ? String(rounded) : rounded.toExponential().replace('e+', 'e');
}

export function shownBounds([low, high]: readonly [bigint, bigint]): string {
  return `${low} to ${high}`;
}

/** An element by its place, counted row by row: `y[1, 2]`. */
export function elementName(name: string, shape: readonly number[], flat: number): string {
  const index = [flat];
  for (const length of shape.slice(1).toReversed()) {
    const rest = index.shift() ?? 0;
    index.unshift(Math.floor(rest / length), rest % length);
  }
  return `${name}[${index.join(', ')}]`;
}
