import type { Scalar } from '../../formats/common/values.ts';
import { mod } from '../../formats/parameters/integers.ts';
import { itemAt, pairOf } from '../graph/nodes.ts';
import { operations } from '../operations.ts';
import type { Data } from '../program.ts';
import { ENCRYPTIONS, factorCount, goesDown, levelOf, scaleOf, type Situation } from './call.ts';
import { factsOf, hashOf } from './list-facts.ts';

/**
 * A stand-in for a value: one number, modulo a large prime, for each of its polynomials. Sums and products act on
 * the numbers as they do on the polynomials. So where a ciphertext's random parts cancel, as in (x + y) - y - x,
 * these cancel too, and that shows without running anything.
 */
export type Signature = readonly bigint[];

const PRIME = 2n ** 61n - 1n;
const MIXER = 0x1b87_3593_cc9e_2d51n;

/** For what is not linear. It keeps zero. */
export function scramble(value: bigint, salt: number): bigint {
  return ((((value * MIXER + BigInt(salt)) % PRIME) ** 2n % PRIME) * value) % PRIME;
}

function ofData(data: Data, { result, chain: { plainModulus } }: Situation): bigint {
  const scale = scaleOf({ result });
  const held = (value: Scalar): Scalar =>
    plainModulus === null ? Math.round(Number(value) * scale) : mod(BigInt(value), plainModulus);
  if (data.kind === 'number')
    return Number.isFinite(Number(held(data.value))) ? mod(BigInt(held(data.value)), PRIME) : 1n;
  if (data.values.every((value) => Number(held(value)) === 0)) return 0n;
  return scramble(BigInt(factsOf(data.values).hash) + 1n, hashOf([scale, data.kind.length]));
}

function sum(a: Signature, b: Signature, sign: bigint): Signature {
  return (a.length > b.length ? a : b).map((_, index) =>
    mod((a[index] ?? 0n) + sign * (b[index] ?? 0n), PRIME),
  );
}

function convolution(a: Signature, b: Signature): Signature {
  return Array.from({ length: a.length + b.length - 1 }, (_, index) =>
    a.reduce((total, part, at) => (total + part * (b[index - at] ?? 0n)) % PRIME, 0n),
  );
}

function linear({ call: { op }, chain }: Situation, operands: readonly Signature[]): Signature | null {
  const [a, b] = pairOf(operands);
  if (op === 'negate') return sum([], a, -1n);
  if (op === 'sub') return sum(a, b, -1n);
  if (op === 'add' || op === 'add_many') return operands.reduce((total, next) => sum(total, next, 1n));
  if (op === 'add_plain' || op === 'sub_plain')
    return sum(a, [scramble(itemAt(b, 0), 1)], op === 'add_plain' ? 1n : -1n);
  if (op === 'multiply_plain') return convolution(a, b);
  if (op === 'relinearize') return sum(a.slice(0, 2), [scramble(a[2] ?? 0n, 2), scramble(a[2] ?? 0n, 3)], 1n);
  if (op !== 'multiply' && op !== 'square') return null;
  // BFV rounds each part of a product.
  return convolution(a, b).map((part) => (chain.scheme === 'bfv' ? scramble(part, 4) : part));
}

function descended({ call, result, chain }: Situation, [first]: [Signature, Signature]): Signature {
  const rounds =
    call.op.startsWith('rescale') ||
    (call.op.startsWith('mod_switch') && chain.scheme !== 'ckks' && result.kind === 'ciphertext');
  let parts = first;
  for (let level = levelOf(itemAt(call.operands, 0)); rounds && level > levelOf({ result }); level -= 1) {
    // Rounding to the nearest commutes with a change of sign, as a cube does. BGV rounds otherwise.
    parts = parts.map((part) =>
      chain.scheme === 'bgv' ? scramble(part, level) : (part ** 3n * (MIXER + BigInt(level))) % PRIME,
    );
  }
  return parts;
}

/** `id` is the step's own, from which a fresh value takes its randomness. */
export function signatureOf(situation: Situation, operands: readonly Signature[], id: number): Signature {
  const { call, result } = situation;
  if (call.data) return [ofData(call.data, situation)];
  if (ENCRYPTIONS.has(call.op) || result.kind !== call.operands[0]?.result.kind) {
    const seed =
      call.file === undefined ? id : hashOf(Array.from(call.file, (letter) => letter.charCodeAt(0)));
    return Array.from({ length: result.size ?? 1 }, (_, part) => scramble(BigInt(seed + 1), part + 5));
  }
  if (goesDown(call)) return descended(situation, pairOf(operands));
  // What changes values in a way that is not followed here is taken to cancel with nothing.
  const changes = operations[call.op].range && factorCount(call) !== 1;
  const steps = call.galoisSteps ?? (changes ? [id + 2 ** 20] : []);
  const turned = (parts: Signature, step: number): Signature =>
    parts.map((part) => scramble(part, step + 2 ** 16));
  return linear(situation, operands) ?? steps.reduce(turned, itemAt(operands, 0));
}

/** A ciphertext with no random part left can be read without the secret key. */
export function isTransparent(signature: Signature): boolean {
  return signature.length > 1 && signature.slice(1).every((part) => part === 0n);
}
