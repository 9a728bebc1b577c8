import type { Plaintext } from 'node-seal';
import type { Data } from '../../compiler/program.ts';
import { Problem } from '../../formats/common/diagnostic.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { modulusLog, primesAtLevel, slotCount } from '../../formats/parameters/facts.ts';
import { mod } from '../../formats/parameters/integers.ts';
import type { Encoding, ValueState } from '../../formats/parameters/model.ts';
import type { Context } from './context.ts';
import { arrayOf, filled } from './handles.ts';

/** Every slot or coefficient. Integers are residues. */
export type Decoded = BigUint64Array | Float64Array;

/** Where the fields of a saved plaintext lie, in 64-bit words. */
const PLAINTEXT = { parmsId: 2, count: 6, scale: 7, array: 8, arrayCount: 10, coefficients: 11 } as const;
/** The magic number, the header's size, version 4.1 and no compression. */
const HEADER_START = 0x01_04_10_a1_5en;

/** node-seal cannot set a plaintext's coefficients, but it can load them. */
function plaintextOf(
  context: Context,
  coefficients: BigUint64Array,
  ntt?: { level: number | null; scale: number },
): Plaintext {
  const words = new BigUint64Array(PLAINTEXT.coefficients + coefficients.length);
  words.set([HEADER_START, BigInt(words.byteLength)]);
  if (ntt) words.set(arrayOf(BigUint64Array, context.parmsId(ntt.level).values()), PLAINTEXT.parmsId);
  words[PLAINTEXT.count] = words[PLAINTEXT.arrayCount] = BigInt(coefficients.length);
  new Float64Array(words.buffer)[PLAINTEXT.scale] = ntt?.scale ?? 1;
  words.set([HEADER_START, BigInt(words.byteLength - 8 * PLAINTEXT.array)], PLAINTEXT.array);
  words.set(coefficients, PLAINTEXT.coefficients);
  return filled(context.newPlaintext(), (plain) =>
    plain.loadFromArray(context.handle, new Uint8Array(words.buffer)),
  );
}

function encodeIntegers(context: Context, data: Data, plainModulus: bigint): Plaintext {
  const values = data.kind === 'number' ? [data.value] : data.values;
  const residues = new BigUint64Array(Math.max(values.length, 1));
  values.forEach((value, index) => (residues[index] = mod(BigInt(value), plainModulus)));
  if (data.kind !== 'list') return plaintextOf(context, residues);
  return filled(context.newPlaintext(), (plain) => context.batchEncoder.encode(residues, plain));
}

/** What SEAL's scalar `encode` does, which node-seal lacks: a constant is the same at every point of the NTT. */
function encodeConstant(context: Context, value: number, level: number | null, scale: number): Plaintext {
  const { degree } = context.parameters;
  const whole = BigInt(Math.sign(value) * Math.round(Math.abs(value * scale)));
  const primes = primesAtLevel(context.parameters, level ?? context.top);
  const coefficients = new BigUint64Array(degree * primes.length);
  primes.forEach((prime, index) =>
    coefficients.fill(mod(whole, prime), index * degree, (index + 1) * degree),
  );
  return plaintextOf(context, coefficients, { level, scale });
}

/** SEAL turns NaN into zeros, and traps where its transform overflows. */
function isEncodable(value: Scalar, scale: number): boolean {
  return Math.abs(Number(value) * scale) < 2 ** 1000;
}

function checkEncodable(value: Scalar, scale: number): number {
  if (isEncodable(value, scale)) return Number(value);
  throw new Problem('value-out-of-range', `${value} is beyond what CKKS can encode. Use smaller numbers.`);
}

/**
 * Encoding at the level itself spares a transform for each prime above it. It would refuse what does not fit there,
 * which a switch from the top lets through, and stock node-seal takes too long over a context.
 */
function contextToEncodeIn(context: Context, level: number, largest: number): Context {
  const fits = Math.log2(largest) + 3 < modulusLog(context.parameters, level);
  return level < context.top && fits && context.seal.arithmetic !== 'stock' ? context.downTo(level) : context;
}

function encodeReals(context: Context, data: Data, { level, scale: wanted }: ValueState): Plaintext {
  const scale = wanted ?? 1;
  if (data.kind === 'number') return encodeConstant(context, checkEncodable(data.value, scale), level, scale);
  const values = new Float64Array(data.values.length);
  let largest = 1;
  for (let index = 0; index < values.length; index += 1) {
    const value = Number(data.values[index]);
    values[index] = value;
    largest = Math.max(largest, Math.abs(value));
  }
  if (!isEncodable(largest, scale)) for (const value of data.values) checkEncodable(value, scale);
  const source = contextToEncodeIn(context, level ?? context.top, largest * scale);
  return filled(context.newPlaintext(), (plain) => {
    source.ckksEncoder.encode(values, scale, plain);
    if (level !== source.top) context.evaluator.plainModSwitchToInplace(plain, context.parmsId(level));
  });
}

export function encode(context: Context, data: Data, state: ValueState): Plaintext {
  const { plainModulus } = context.parameters;
  return plainModulus === null
    ? encodeReals(context, data, state)
    : encodeIntegers(context, data, plainModulus);
}

function coefficientsOf(context: Context, plain: Plaintext): BigUint64Array {
  const coefficients = new BigUint64Array(slotCount(context.parameters));
  new Uint8Array(coefficients.buffer).set(context.save(plain).subarray(8 * PLAINTEXT.coefficients));
  return coefficients;
}

/** Whether a value of this encoding is read as slots, and not as coefficients. */
export function readsAsSlots(context: Context, encoding: Encoding): boolean {
  return context.batching && encoding !== 'coefficients';
}

export function decode(context: Context, plain: Plaintext, encoding: Encoding): Decoded {
  if (context.parameters.scheme === 'ckks')
    return arrayOf(Float64Array, context.ckksEncoder.decodeFloat64(plain));
  if (!readsAsSlots(context, encoding)) return coefficientsOf(context, plain);
  return arrayOf(BigUint64Array, context.batchEncoder.decodeBigUint64(plain));
}
