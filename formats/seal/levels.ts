import { blake2b } from '@noble/hashes/blake2.js';
import { toHex, viewOf } from '../bytes/views.ts';
import { hasKeySwitching, primesAtLevel, topLevel } from '../parameters/facts.ts';
import type { SealParameters } from '../parameters/model.ts';
import { SCHEME_CODES } from './layout.ts';

/** Where in a modulus chain an object belongs. Without a special prime, keys and data share a place. */
export interface ChainPlace {
  primes: bigint[];
  /** Null for the key level. */
  level: number | null;
  holdsKeys: boolean;
}

/** SEAL's `parms_id`: every key, ciphertext and NTT plaintext begins with this hash of the parameters at its level. */
export function parmsId({ scheme, degree, primes, plainModulus }: SealParameters): string {
  const words = [BigInt(SCHEME_CODES.indexOf(scheme) + 1), BigInt(degree), ...primes, plainModulus ?? 0n];
  const bytes = new Uint8Array(8 * words.length);
  const view = viewOf(bytes);
  for (const [index, word] of words.entries()) view.setBigUint64(8 * index, word, true);
  return toHex(blake2b(bytes, { dkLen: 32 }));
}

export function placeOf(id: string | null, parameters: SealParameters): ChainPlace | null {
  const keysApart = hasKeySwitching(parameters);
  if (parmsId(parameters) === id)
    return { primes: parameters.primes, level: keysApart ? null : 0, holdsKeys: true };
  for (let level = topLevel(parameters); level >= 0; level -= 1) {
    const primes = primesAtLevel(parameters, level);
    if (parmsId({ ...parameters, primes }) === id) return { primes, level, holdsKeys: false };
  }
  return null;
}
