import { viewOf } from '../bytes/views.ts';
import { bitLength } from '../parameters/primes.ts';
import type { CoefficientBlock } from './layout.ts';

/* A block holds its polynomials one after the other, and each of those as one row of `degree` words for each prime. */

/** Compares halves: BigInt would take seconds on a set of Galois keys. */
function rowIsBelow(view: DataView, start: number, count: number, modulus: bigint): boolean {
  const high = Number(modulus >> 32n);
  const low = Number(modulus & 0xffffffffn);
  for (let offset = start; offset < start + 8 * count; offset += 8) {
    const upper = view.getUint32(offset + 4, true);
    if (upper > high || (upper === high && view.getUint32(offset, true) >= low)) return false;
  }
  return true;
}

export function isReduced(
  body: Uint8Array,
  block: CoefficientBlock,
  degree: number,
  moduli: readonly bigint[],
): boolean {
  const view = viewOf(body);
  for (let row = 0; row * degree < block.count; row += 1) {
    const count = Math.min(degree, block.count - row * degree);
    if (!rowIsBelow(view, block.start + 8 * row * degree, count, moduli[row % moduli.length] ?? 0n))
      return false;
  }
  return true;
}

function readRow(body: Uint8Array, block: CoefficientBlock, degree: number, row: number): BigUint64Array {
  const start = block.start + 8 * row * degree;
  const words = new BigUint64Array(degree);
  new Uint8Array(words.buffer).set(body.subarray(start, start + 8 * degree));
  return words;
}

/** The size of each row's prime: of a thousand random residues, some are as long as it is. */
export function rowBits(body: Uint8Array, block: CoefficientBlock, degree: number, rows: number): number[] {
  return Array.from({ length: rows }, (_, row) =>
    bitLength(readRow(body, block, degree, row).reduce((all, word) => all | word, 0n)),
  );
}

/**
 * A secret key's coefficients are -1, 0 and 1. The values of a polynomial in NTT form add up to the degree times
 * its first coefficient, so this tests that one without a transform. It also notices any changed value.
 */
export function couldBeTernary(
  body: Uint8Array,
  block: CoefficientBlock,
  degree: number,
  primes: readonly bigint[],
): boolean {
  const sums = primes.map((_, row) =>
    readRow(body, block, degree, row).reduce((sum, word) => sum + word, 0n),
  );
  return [-1n, 0n, 1n].some((first) =>
    primes.every((prime, row) => ((sums[row] ?? 0n) - first * BigInt(degree)) % prime === 0n),
  );
}
