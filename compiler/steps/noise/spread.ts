// Which slots a CKKS error lies in. A mask leaves next to none in the slots that it drops, so masked parts that are added
// up keep the largest of their errors, not the sum. Without this, each change of layout would seem to cost 6 to 12 bits.
import type { Scalar } from '../../../formats/common/values.ts';
import { product } from '../../interval.ts';

/** A bit for each slot. */
export type SlotBits = bigint;

export const ALL_SLOTS: SlotBits = -1n;

/** `error` bounds the slots in `loud`, and `rest` all others. */
export interface Spread {
  error: number;
  loud: SlotBits;
  rest: number;
}

/** A part whose error is this much smaller than the other's is not worth following. */
const NEGLIGIBLE = 1 / 64;

export function evenly(error: number): Spread {
  return { error, loud: 0n, rest: error };
}

export function bitsWhere(length: number, isSet: (slot: number) => boolean): SlotBits {
  let digits = '';
  for (let first = 0; first < length; first += 28) {
    let word = 0;
    for (let slot = Math.min(first + 28, length) - 1; slot >= first; slot -= 1)
      word = (word << 1) | Number(isSet(slot));
    digits = word.toString(16).padStart(7, '0') + digits;
  }
  return BigInt(`0x0${digits}`);
}

const nonzeros = new WeakMap<readonly Scalar[], SlotBits>();

export function nonzeroIn(values: readonly Scalar[]): SlotBits {
  const bits = nonzeros.get(values) ?? bitsWhere(values.length, (slot) => Number(values[slot]) !== 0);
  nonzeros.set(values, bits);
  return bits;
}

/** To the left, as SEAL turns. */
export function turnedBits(bits: SlotBits, steps: number, slots: number): SlotBits {
  if (bits === 0n || bits === ALL_SLOTS) return bits;
  const turn = ((steps % slots) + slots) % slots;
  return (BigInt.asUintN(slots, bits) >> BigInt(turn)) | (BigInt.asUintN(turn, bits) << BigInt(slots - turn));
}

export function together(first: Spread, second: Spread): Spread {
  const [large, given] = first.error >= second.error ? [first, second] : [second, first];
  const small = given.error < NEGLIGIBLE * large.error ? evenly(given.error) : given;
  const meet = (large.loud & small.loud) !== 0n;
  return {
    error: meet ? large.error + small.error : Math.max(large.error + small.rest, small.error + large.rest),
    loud: small.loud === 0n ? large.loud : large.loud | small.loud,
    rest: large.rest + small.rest,
  };
}

/** An error times values of at most `size`, which are zero outside `filled`. */
export function magnified({ error, loud, rest }: Spread, size: number, filled: SlotBits): Spread {
  const most = product(size, error);
  if (rest < NEGLIGIBLE * error) return { error: most, loud: loud & filled, rest: product(size, rest) };
  return filled === ALL_SLOTS ? evenly(most) : { error: most, loud: filled, rest: 0 };
}
