import { centred, mod } from '../../../formats/parameters/integers.ts';
import { itemAt, pairOf } from '../../graph/nodes.ts';
import type { Step } from '../../program.ts';
import {
  ADDITIONS,
  ENCRYPTIONS,
  factorCount,
  goesDown,
  levelOf,
  productOfMany,
  type Situation,
  sizeOf,
} from '../call.ts';
import { type Chain, levelAt } from '../chain.ts';
import { scramble } from '../signature.ts';
import { ERROR_DEVIATION, secretNorm } from './constants.ts';

/**
 * The noise of a BFV or BGV ciphertext, where t is the plain modulus. The rules follow SEAL's evaluator.cpp. `TAIL`,
 * `LUCK` and the factors 1.1 and 2.5 are fitted to measurements, not derived.
 */
export interface IntegerNoise {
  /** log2 of the root mean square of the coefficients of t times the error. */
  bits: number;
  /** How many factors of the secret key the noise holds. They are one polynomial, so they do not average out. */
  secretPower: number;
  /** Stands for BGV's correction factor: equal here means equal in SEAL. */
  correction: bigint;
}

/** From the root mean square to the largest coefficient, in bits. */
const TAIL = { bfv: Math.log2(7), bgv: 1, ckks: 0 } as const;
/** For keys and ciphertexts that are worse than the average, in bits for each product. */
const LUCK = 0.5;

/** Noises add outright, not as independent ones, because two operands often share theirs. */
function logSum(...bits: number[]): number {
  const most = Math.max(...bits);
  return Number.isFinite(most)
    ? most + Math.log2(bits.reduce((sum, each) => sum + 2 ** (each - most), 0))
    : most;
}

function plainBits({ plainModulus }: Chain): number {
  return Math.log2(Number(plainModulus));
}

/** What dividing by a prime leaves: each part is rounded, and then multiplied by a power of the secret key. */
function roundingBits(chain: Chain, size = 2): number {
  // BGV rounds in one direction only. That gathers the noise in a few slots, where one unlucky value can dominate.
  const spread = chain.scheme === 'bgv' ? 3 / Math.sqrt(3) : 1 / Math.sqrt(12);
  return plainBits(chain) + Math.log2(spread * secretNorm(chain.degree, size - 1));
}

/** Each digit of the ciphertext times a key's error, over the special prime, and the rounding of that division. */
function keySwitched(noise: IntegerNoise, chain: Chain, level: number): IntegerNoise {
  const digits = Math.log2(
    2.5 * ERROR_DEVIATION * Math.sqrt(chain.degree / 3) * levelAt(chain, level).switching,
  );
  return { ...noise, bits: logSum(noise.bits, plainBits(chain) + digits, roundingBits(chain)) };
}

export function switchedDown(
  noise: IntegerNoise,
  chain: Chain,
  [from, to]: [number, number],
  size = 2,
): IntegerNoise {
  let result = noise;
  for (let level = from; level > to; level -= 1) {
    const bits =
      logSum(2 * (result.bits - Math.log2(levelAt(chain, level).prime)), 2 * roundingBits(chain, size)) / 2;
    result = {
      ...result,
      bits,
      correction: BigInt.asUintN(64, result.correction * BigInt(2 * level + 1001) ** 5n),
    };
  }
  return result;
}

function fresh({ call, result, chain }: Situation): IntegerNoise {
  const error = plainBits(chain) + Math.log2(ERROR_DEVIATION * 1.1);
  const masked = error + Math.log2(Math.SQRT2 * secretNorm(chain.degree, 1));
  // With a special prime, SEAL encrypts under the whole modulus and divides by that prime.
  const publicKey = chain.keySwitching
    ? logSum(masked - Math.log2(Number(chain.primes.at(-1))), roundingBits(chain))
    : masked;
  // BGV's rules take the largest coefficient to be near the root mean square, which these two are not.
  const peak = chain.scheme === 'bgv' && (call.op === 'encrypt_symmetric' || !chain.keySwitching) ? 2 : 0;
  const noise = {
    bits: (call.op === 'encrypt_symmetric' ? error : publicKey) + peak,
    secretPower: 1,
    correction: call.stored?.correctionFactor ?? 1n,
  };
  return switchedDown(noise, chain, [call.op === 'load' ? 0 : chain.top, levelOf({ result })]);
}

function product(
  chain: Chain,
  [a, b]: [IntegerNoise, IntegerNoise],
  [sizeA, sizeB]: [number, number],
): IntegerNoise {
  const secretPower = Math.max(a.secretPower + sizeB, b.secretPower + sizeA) - 1;
  const correction = BigInt.asUintN(64, a.correction * b.correction);
  // The worst case, as BGV's rounding gathers both noises in the same few slots.
  if (chain.scheme === 'bgv')
    return { bits: a.bits + b.bits + Math.log2(chain.degree) - 0.5, secretPower, correction };
  const growth = (size: number): number =>
    plainBits(chain) +
    Math.log2(
      Math.sqrt(chain.degree / 12) *
        secretNorm(chain.degree, size - 1) *
        Math.min(secretPower, 14) ** ((size - 1) / 2),
    ) +
    LUCK;
  const rounding = roundingBits(chain, sizeA + sizeB - 1) + Math.log2(4 * chain.primes.length);
  return { bits: logSum(a.bits + growth(sizeB), b.bits + growth(sizeA), rounding), secretPower, correction };
}

/** How much a plaintext multiplies the noise, in bits: the size of its coefficients, not of its slots. */
function multiplierBits({ data }: Step, chain: Chain): number {
  const t = chain.plainModulus ?? 2n;
  // A batched plaintext's coefficients are uniform, however small its slots.
  if (!data || data.kind === 'list')
    return plainBits(chain) + Math.log2(Math.sqrt(chain.degree / 12)) + 3 * LUCK;
  const terms = (data.kind === 'number' ? [data.value] : data.values)
    .map(BigInt)
    .filter((value) => value !== 0n);
  // BFV's short cut for a single term takes a negative one as t less its magnitude.
  const lift = chain.scheme === 'bfv' && terms.length === 1 ? mod : centred;
  return Math.log2(terms.reduce((sum, value) => sum + Math.abs(Number(lift(value, t))), 0) || 1);
}

function sum(chain: Chain, a: IntegerNoise, b: IntegerNoise): IntegerNoise {
  const secretPower = Math.max(a.secretPower, b.secretPower);
  if (chain.scheme === 'bfv' || a.correction === b.correction)
    return { ...a, bits: logSum(a.bits, b.bits), secretPower };
  // SEAL first multiplies both sides, by up to t, to make their correction factors agree.
  return {
    bits: logSum(a.bits, b.bits) + plainBits(chain),
    secretPower,
    correction: scramble(a.correction + 3n * b.correction, 0) | 1n,
  };
}

function descended({ call, result, chain }: Situation, noise: IntegerNoise): IntegerNoise {
  const levels: [number, number] = [levelOf(itemAt(call.operands, 0)), levelOf({ result })];
  if (call.op.startsWith('mod_switch')) return switchedDown(noise, chain, levels, sizeOf({ result }));
  // Dropping a prime keeps BGV's noise as it is. BFV's message lies in the bits that go.
  return chain.scheme === 'bfv' && levels[0] > levels[1] ? { ...noise, bits: Infinity } : noise;
}

function arithmetic({ call, chain }: Situation, operands: readonly IntegerNoise[]): IntegerNoise | null {
  const [a, b] = pairOf(operands);
  const [first, second] = pairOf(call.operands);
  if (call.op === 'multiply' || call.op === 'square')
    return product(chain, [a, b], [sizeOf(first), sizeOf(second)]);
  if (call.op === 'multiply_plain') return { ...a, bits: a.bits + multiplierBits(second, chain) };
  if (!ADDITIONS.has(call.op)) return null;
  return second.result.kind === 'plaintext'
    ? { ...a, bits: logSum(a.bits, plainBits(chain) - 1) }
    : operands.reduce((total, next) => sum(chain, total, next));
}

const NONE: IntegerNoise = { bits: -Infinity, secretPower: 0, correction: 1n };

export function integerNoise(
  situation: Situation,
  operands: readonly (IntegerNoise | null)[],
): IntegerNoise | null {
  const { call, result, chain } = situation;
  if (result.kind !== 'ciphertext') return null;
  if (ENCRYPTIONS.has(call.op) || call.op === 'load') return fresh(situation);
  const known = operands.map((operand) => operand ?? NONE);
  const first = itemAt(known, 0);
  const switched = (noise: IntegerNoise): IntegerNoise => keySwitched(noise, chain, levelOf({ result }));
  if (goesDown(call)) return descended(situation, first);
  if (call.op === 'relinearize') return switched(first);
  const factors = Array.from({ length: factorCount(call) }, (_, index) => itemAt(known, index));
  const ofMany = productOfMany(factors, (a, b) => switched(product(chain, [a, b], [2, 2])));
  return ofMany ?? arithmetic(situation, known) ?? (call.galoisSteps ?? []).reduce(switched, first);
}

/** As SEAL counts it, but below zero where the modulus falls short. */
export function budgetOf({ bits }: IntegerNoise, chain: Chain, level: number | null): number {
  return levelAt(chain, level).bits - Math.floor(bits + TAIL[chain.scheme]) - 2;
}
