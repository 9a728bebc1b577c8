import { badFile, damaged } from '../bytes/problems.ts';
import { viewOf } from '../bytes/views.ts';
import { Problem } from '../common/diagnostic.ts';
import type { Scheme, SealParameters } from '../parameters/model.ts';
import { isPrime } from '../parameters/primes.ts';
import { isDegree, MAX_DEGREE, MAX_PRIME_BITS, MAX_PRIMES } from '../parameters/tables.ts';
import type { FieldReader } from './cursor.ts';
import { startsWithHeader } from './header.ts';

/** SEAL has four layouts. A secret key is laid out as a plaintext, and a public key as a ciphertext. */
export type ObjectShape = 'parameters' | 'plaintext' | 'ciphertext' | 'key-table';

/** A run of coefficients, with the fields before it. */
export interface CoefficientBlock {
  id: string | null;
  ntt: boolean;
  /** A plaintext states neither its degree nor its primes. */
  degree: number | null;
  primeCount: number | null;
  size: number | null;
  scale: number;
  correctionFactor: bigint;
  /** Only the first part is stored, and a seed for the second. */
  seeded: boolean;
  start: number;
  count: number;
  /** For relinearization and Galois keys: which key it is a piece of, of how many that the table has room for. */
  table: { index: number; length: number } | null;
}

/** In the order of SEAL's `scheme_type`, from 1. */
export const SCHEME_CODES: readonly Scheme[] = ['bfv', 'ckks', 'bgv'];

const MAX_PARTS = 16;
const SEED_BYTES = 64;

/** No file states its kind, but each layout has its first inner header in another place. */
export function shapeOf(body: Uint8Array): ObjectShape {
  if (startsWithHeader(body, 17) && body[19] === 16 && body.length < 4096) return 'parameters';
  if (body.length === 40) return 'key-table';
  if (body.length < 48) throw damaged('it is too short for any SEAL object');
  // Where a plaintext has its scale, a key table has a small count and a ciphertext its degree, one byte on.
  const field = viewOf(body).getBigUint64(40, true);
  if (field <= MAX_PRIMES && body[41] === 0 && !startsWithHeader(body, 73)) return 'key-table';
  return startsWithHeader(body, 48) ? 'plaintext' : 'ciphertext';
}

function readDegree(cursor: FieldReader): number {
  const degree = cursor.word();
  if (degree < 2n || degree > 2n ** 17n || degree & (degree - 1n))
    throw damaged(`it gives ${degree} as its degree`);
  if (!isDegree(Number(degree)))
    throw new Problem('limit', `has degree ${degree}, and Ringside works with 1024 to ${MAX_DEGREE}.`);
  return Number(degree);
}

function readModulus(cursor: FieldReader): bigint {
  const end = cursor.enter();
  const value = cursor.word();
  cursor.leave(end);
  if (value >= 2n ** BigInt(MAX_PRIME_BITS)) throw damaged(`a modulus has more than ${MAX_PRIME_BITS} bits`);
  return value;
}

export function readParameterFields(cursor: FieldReader): SealParameters {
  const code = cursor.byte();
  const scheme = SCHEME_CODES[code - 1];
  if (!scheme) throw damaged(`it names scheme ${code}, which is none of BFV, BGV and CKKS`);
  const degree = readDegree(cursor);
  const primes = Array.from({ length: cursor.count('number of primes', 1, MAX_PRIMES) }, () =>
    readModulus(cursor),
  );
  const unfit = primes.find((prime) => prime % BigInt(2 * degree) !== 1n || !isPrime(prime));
  if (unfit !== undefined)
    throw badFile(
      `holds parameters that SEAL cannot use: ${unfit} is not a prime that is 1 modulo ${2 * degree}.`,
    );
  const plain = readModulus(cursor);
  if (scheme === 'ckks' ? plain !== 0n : plain < 2n)
    throw badFile(
      `holds parameters that SEAL cannot use: ${scheme.toUpperCase()} with the plain modulus ${plain}.`,
    );
  return { scheme, degree, primes, plainModulus: scheme === 'ckks' ? null : plain };
}

function* plaintextBlocks(cursor: FieldReader): Generator<CoefficientBlock> {
  const id = cursor.id();
  const count = cursor.count('number of coefficients', 0, MAX_DEGREE * MAX_PRIMES);
  const scale = cursor.float();
  const end = cursor.enter();
  cursor.count('length of data', count, count);
  const unstated = { degree: null, primeCount: null, size: null, table: null };
  yield {
    id,
    ntt: id !== null,
    scale,
    correctionFactor: 1n,
    seeded: false,
    start: cursor.offset,
    count,
    ...unstated,
  };
  cursor.skip(8 * count);
  cursor.leave(end);
}

function skipSeed(cursor: FieldReader): void {
  const end = cursor.enter();
  const generator = cursor.byte();
  if (generator !== 1 && generator !== 2)
    throw damaged('its seed is for a generator that SEAL does not have');
  cursor.skip(SEED_BYTES);
  cursor.leave(end);
}

function* ciphertextBlocks(
  cursor: FieldReader,
  table: CoefficientBlock['table'],
): Generator<CoefficientBlock> {
  const id = cursor.id();
  const form = cursor.byte();
  const size = cursor.count('number of parts', 0, MAX_PARTS);
  if (size === 0)
    throw badFile('is an empty ciphertext: it was saved before anything was encrypted into it.');
  if (id === null || form > 1 || size < 2) throw damaged('its fields are not those of any SEAL object');
  const degree = readDegree(cursor);
  const primeCount = cursor.count('number of primes', 1, MAX_PRIMES);
  const [scale, correctionFactor, end] = [cursor.float(), cursor.correctionFactor(), cursor.enter()];
  const count = Number(cursor.word());
  const seeded = size === 2 && count === degree * primeCount;
  if (!seeded && count !== size * degree * primeCount)
    throw damaged('the length of its data does not match its dimensions');
  const start = cursor.offset;
  yield {
    id,
    ntt: form === 1,
    degree,
    primeCount,
    size,
    scale,
    correctionFactor,
    seeded,
    start,
    count,
    table,
  };
  cursor.skip(8 * count);
  cursor.leave(end);
  if (seeded) skipSeed(cursor);
}

function* keyBlocks(
  cursor: FieldReader,
  id: string | null,
  table: CoefficientBlock['table'],
): Generator<CoefficientBlock> {
  const pieces = cursor.count('number of pieces of a key', 0, MAX_PRIMES);
  for (let piece = 0; piece < pieces; piece += 1) {
    const end = cursor.enter();
    for (const block of ciphertextBlocks(cursor, table)) {
      if (block.id !== id || block.primeCount !== pieces + 1 || block.size !== 2 || !block.ntt)
        throw damaged('one of its keys does not match the others');
      yield block;
    }
    cursor.leave(end);
  }
}

function* tableBlocks(cursor: FieldReader): Generator<CoefficientBlock> {
  const id = cursor.id();
  const length = cursor.count('number of keys', 0, MAX_DEGREE);
  for (let index = 0; index < length; index += 1) yield* keyBlocks(cursor, id, { index, length });
}

/** Each block is yielded before its coefficients are passed, so the first can be had from a file's beginning. */
export function readBlocks(
  cursor: FieldReader,
  shape: Exclude<ObjectShape, 'parameters'>,
): Generator<CoefficientBlock> {
  if (shape === 'plaintext') return plaintextBlocks(cursor);
  return shape === 'ciphertext' ? ciphertextBlocks(cursor, null) : tableBlocks(cursor);
}
