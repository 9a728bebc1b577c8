import type { KeyKind, SealParameters, ValueState } from './model.ts';
import { bitLength, isPrime } from './primes.ts';

/** Headers and the fields before the coefficients. */
const CIPHERTEXT_OVERHEAD = 113;
const PLAINTEXT_OVERHEAD = 88;

export function hasBatching({ scheme, degree, plainModulus }: SealParameters): boolean {
  if (scheme === 'ckks') return true;
  return plainModulus !== null && plainModulus % BigInt(2 * degree) === 1n && isPrime(plainModulus);
}

/** Without batching there are no slots, and this is the number of coefficients. */
export function slotCount({ scheme, degree }: Pick<SealParameters, 'scheme' | 'degree'>): number {
  return scheme === 'ckks' ? degree / 2 : degree;
}

function product(primes: readonly bigint[]): bigint {
  return primes.reduce((total, prime) => total * prime, 1n);
}

/** SEAL ends the chain where the modulus would no longer be above the plain modulus. */
function primesAtLevelZero({ primes, plainModulus }: SealParameters): number {
  let count = 1;
  while (count < primes.length && product(primes.slice(0, count)) <= (plainModulus ?? 0n)) count += 1;
  return count;
}

/** Relinearization and rotation need a special prime. */
export function hasKeySwitching(parameters: SealParameters): boolean {
  return parameters.primes.length > primesAtLevelZero(parameters);
}

/** The level of a fresh ciphertext. */
export function topLevel(parameters: SealParameters): number {
  return Math.max(0, parameters.primes.length - primesAtLevelZero(parameters) - 1);
}

export function primesAtLevel(parameters: SealParameters, level: number): bigint[] {
  return parameters.primes.slice(0, primesAtLevelZero(parameters) + level);
}

/** The size of the whole modulus, or of what is left of it at a level. */
export function modulusBits(parameters: SealParameters, level?: number): number {
  return bitLength(product(level === undefined ? parameters.primes : primesAtLevel(parameters, level)));
}

/** Equal exactly where keys and ciphertexts are interchangeable. Stored with key sets, so it never changes. */
export function fingerprint({ scheme, degree, primes, plainModulus }: SealParameters): string {
  return `${scheme}/${degree}/${primes.join(',')}/${plainModulus ?? 0n}`;
}

/** Saved without compression. */
export function valueBytes(
  parameters: SealParameters,
  state: Pick<ValueState, 'kind' | 'level' | 'size'>,
): number {
  if (state.kind === 'cleartext') return 8 * slotCount(parameters);
  const polynomial =
    8 * parameters.degree * (state.level === null ? 1 : primesAtLevel(parameters, state.level).length);
  return state.kind === 'plaintext'
    ? polynomial + PLAINTEXT_OVERHEAD
    : polynomial * (state.size ?? 2) + CIPHERTEXT_OVERHEAD;
}

/** A fresh ciphertext, saved without compression. */
export function ciphertextBytes(parameters: SealParameters): number {
  return valueBytes(parameters, { kind: 'ciphertext', level: topLevel(parameters), size: 2 });
}

/** Saved without compression. `count` is the number of Galois keys. */
export function keyBytes({ degree, primes }: SealParameters, kind: KeyKind, count = 1): number {
  const polynomial = 8 * degree * primes.length;
  if (kind === 'secret') return polynomial + PLAINTEXT_OVERHEAD;
  const pair = 2 * polynomial + CIPHERTEXT_OVERHEAD;
  if (kind === 'public') return pair;
  const index = 56 + 8 * (kind === 'galois' ? degree : 1);
  return index + count * pair * (primes.length - 1);
}

/** log2 of the modulus at a level. The modulus itself may be beyond a double. */
export function modulusLog(parameters: SealParameters, level: number): number {
  return primesAtLevel(parameters, level).reduce((bits, prime) => bits + Math.log2(Number(prime)), 0);
}
