import { slotAt, type Slots } from '../../compiler/clear/slots.ts';
import type { Scalar } from '../../formats/common/values.ts';
import type { Decoded } from '../seal/encoding.ts';

/** The largest of something over a value's own length, and over all its slots. */
export interface Peak {
  used: number;
  all: number;
}

/** What a decryption showed. */
export interface Reading {
  /** Integers are residues. */
  preview: Scalar[];
  /** The distance to the twin; under BFV and BGV, 1 for any difference. Null where there is no twin. */
  gap: Peak | null;
  /** CKKS: the slots are those of random coefficients. */
  random: boolean;
}

const PREVIEW_LENGTH = 8;
const DUST = 1e-3;

/** NaN is as far off as can be. */
export function distance(a: Scalar, b: Scalar): number {
  if (typeof a === 'bigint' && typeof b === 'bigint') return Math.abs(Number(a - b));
  const gap = Math.abs(Number(a) - Number(b));
  return Number.isNaN(gap) ? Infinity : gap;
}

export function magnitudeOf({ head, rest }: Slots, length: number, slotCount: number): Peak {
  const restSize = distance(rest, 0);
  const peak = { used: head.length < length ? restSize : 0, all: head.length < slotCount ? restSize : 0 };
  head.forEach((value, index) => {
    const size = distance(value, 0);
    peak.all = Math.max(peak.all, size);
    if (index < length) peak.used = Math.max(peak.used, size);
  });
  return peak;
}

function realGap(slots: Float64Array, { head, rest }: Slots, from: number, to: number): number {
  let gap = 0;
  for (let index = from; index < to; index += 1)
    gap = Math.max(gap, Math.abs((slots[index] ?? 0) - Number(index < head.length ? head[index] : rest)));
  return Number.isNaN(gap) ? Infinity : gap;
}

function integerGap(slots: BigUint64Array, { head, rest }: Slots, from: number, to: number): number {
  for (let index = from; index < to; index += 1)
    if (slots[index] !== (index < head.length ? head[index] : rest)) return 1;
  return 0;
}

export function gapBetween(slots: Decoded, twin: Slots, length: number): Peak {
  const over = (from: number, to: number): number =>
    slots instanceof Float64Array ? realGap(slots, twin, from, to) : integerGap(slots, twin, from, to);
  const used = over(0, Math.min(length, slots.length));
  return { used, all: Math.max(used, over(length, slots.length)) };
}

/** A real value that should be zero, and is but for a little error, shows as zero. */
export function previewOf(slots: Decoded, length: number, twin: Slots | null): Scalar[] {
  return [...slots.subarray(0, Math.min(length, PREVIEW_LENGTH))].map((value, index) => {
    const meant = twin && slotAt(twin, index);
    return typeof value === 'number' && meant === 0 && Math.abs(value) < DUST ? 0 : value;
  });
}
