// The exact form of each SEAL object in a message, so that a program can refuse any other before SEAL sees it.
import { bytesToHex } from '@noble/hashes/utils.js';
import { primesAtLevel, topLevel } from '../../formats/parameters/facts.ts';
import type { KeyKind, SealParameters, ValueState } from '../../formats/parameters/model.ts';
import { NATIVE_MINOR, writeHeader } from '../../formats/seal/header.ts';
import { parmsId } from '../../formats/seal/levels.ts';

/** One after the other: bytes that must be there, in hex; a count of free bytes; or, if negative, a count of zeros. */
export type ByteForm = (string | number)[];

const HEADER_BYTES = 16;
const SEED_BYTES = 64;

export function sizeOf(form: ByteForm): number {
  return form.reduce<number>(
    (size, part) => size + (typeof part === 'string' ? part.length / 2 : Math.abs(part)),
    0,
  );
}

function hex(words: BigUint64Array | Float64Array): string {
  return bytesToHex(new Uint8Array(words.buffer));
}

function word(value: number): string {
  return hex(BigUint64Array.of(BigInt(value)));
}

function object(body: ByteForm): ByteForm {
  const header = writeHeader({ minor: NATIVE_MINOR, compression: 'none', size: HEADER_BYTES + sizeOf(body) });
  return [bytesToHex(header), ...body];
}

function joined(form: ByteForm): ByteForm {
  const parts: ByteForm = [];
  for (const part of form.filter((each) => each !== 0)) {
    const last = parts.at(-1);
    if (typeof part === 'string' && typeof last === 'string') parts[parts.length - 1] = last + part;
    else parts.push(part);
  }
  return parts;
}

/** `parameters` have the primes of its level. A scale of null leaves it free. */
function ciphertext(
  parameters: SealParameters,
  { size, ntt, scale }: Pick<ValueState, 'size' | 'ntt' | 'scale'>,
  seeded: boolean,
): ByteForm {
  const { degree, primes, scheme } = parameters;
  const count = (seeded ? 1 : (size ?? 2)) * degree * primes.length;
  return object([
    parmsId(parameters),
    ntt ? '01' : '00',
    ...[size ?? 2, degree, primes.length].map(word),
    scale === null ? 8 : hex(Float64Array.of(scale)),
    scheme === 'bgv' ? 8 : word(1),
    ...object([word(count), 8 * count]),
    ...(seeded ? object(['01', SEED_BYTES]) : []),
  ]);
}

/** The full form, and the seeded one where SEAL has it. */
export function ciphertextForms(parameters: SealParameters, state: ValueState): ByteForm[] {
  const atLevel = { ...parameters, primes: primesAtLevel(parameters, state.level ?? 0) };
  return (state.size === 2 ? [false, true] : [false]).map((seeded) =>
    joined(ciphertext(atLevel, state, seeded)),
  );
}

/** A table with a place for each key that there could be, and the pieces of those that are there. */
function keyTable(
  parameters: SealParameters,
  piece: ByteForm,
  places: number,
  taken: readonly number[],
): ByteForm {
  const count = primesAtLevel(parameters, topLevel(parameters)).length;
  const key = [word(count), ...Array.from({ length: count }, () => piece).flat()];
  const sorted = [...new Set(taken)].toSorted((a, b) => a - b);
  const keys = sorted.flatMap((place, index) => [-8 * (place - (sorted[index - 1] ?? -1) - 1), ...key]);
  return object([parmsId(parameters), word(places), ...keys, -8 * (places - (sorted.at(-1) ?? -1) - 1)]);
}

export function keyForms(
  parameters: SealParameters,
  kind: KeyKind,
  galoisElements: readonly number[],
): ByteForm[] {
  return [false, true].map((seeded) => {
    const piece = ciphertext(parameters, { size: 2, ntt: true, scale: 1 }, seeded);
    if (kind === 'public') return joined(piece);
    if (kind === 'relin') return joined(keyTable(parameters, piece, 1, [0]));
    return joined(
      keyTable(
        parameters,
        piece,
        parameters.degree,
        galoisElements.map((element) => (element - 1) / 2),
      ),
    );
  });
}
