import { Problem } from '../../formats/common/diagnostic.ts';
import { LIMITS } from '../../formats/common/limits.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { mod } from '../../formats/parameters/integers.ts';
import type { SealParameters } from '../../formats/parameters/model.ts';

/** Two integers give an exact integer; anything else gives a float. */
export function add(a: Scalar, b: Scalar): Scalar {
  return typeof a === 'bigint' && typeof b === 'bigint' ? a + b : Number(a) + Number(b);
}

export function multiply(a: Scalar, b: Scalar): Scalar {
  return typeof a === 'bigint' && typeof b === 'bigint' ? a * b : Number(a) * Number(b);
}

export function negate(value: Scalar): Scalar {
  return typeof value === 'bigint' ? -value : 0 - value;
}

export function subtract(a: Scalar, b: Scalar): Scalar {
  return add(a, negate(b));
}

export function divide(a: Scalar, b: Scalar): Scalar {
  const exact = typeof a === 'bigint' && typeof b === 'bigint' && b !== 0n && a % b === 0n;
  return exact ? a / b : Number(a) / Number(b);
}

export function absolute(value: Scalar): Scalar {
  return value < 0 ? negate(value) : value;
}

export function isWhole(value: Scalar): boolean {
  return typeof value === 'bigint' || Number.isInteger(value);
}

/** Applied to each result, to keep it in the numbers that a computation is about. */
export type Reduce = (value: Scalar) => Scalar;

export function power(base: Scalar, exponent: bigint, reduce: Reduce): Scalar {
  if (typeof base === 'number') return base ** Number(exponent);
  let result: Scalar = 1n;
  for (const bit of exponent.toString(2)) {
    result = reduce(multiply(result, result));
    if (bit === '1') result = reduce(multiply(result, base));
  }
  return result;
}

const LARGEST_CONSTANT = 2n ** BigInt(LIMITS.integerBits);

/** For constants, which are exact and so must be kept from growing without end. */
export const bounded: Reduce = (value) => {
  if (typeof value === 'number' || absolute(value) <= LARGEST_CONSTANT) return value;
  throw new Problem('limit', `This integer is too large: the limit is ${LIMITS.integerBits} bits.`);
};

/** As SEAL holds a value. */
export function residues({ plainModulus }: Pick<SealParameters, 'plainModulus'>): Reduce {
  return (value) => (plainModulus === null ? Number(value) : mod(BigInt(value), plainModulus));
}

const HUGE = 2n ** 512n;

/**
 * As the script means a value. Repeated squaring would outgrow any memory, so an integer over 2^512 is replaced
 * by one just over it, with the same sign and residue. Both overflow every plain modulus.
 */
export function unreduced({ plainModulus }: Pick<SealParameters, 'plainModulus'>): Reduce {
  if (plainModulus === null) return Number;
  const ceiling = (HUGE / plainModulus + 1n) * plainModulus;
  return (value) => {
    const whole = BigInt(value);
    if (whole > HUGE) return ceiling + (whole % plainModulus);
    return whole < -HUGE ? (whole % plainModulus) - ceiling : whole;
  };
}

/** As the client computes, in the clear: integers stay exact, and a quotient may be a fraction in any scheme. */
export function onClient({ plainModulus }: Pick<SealParameters, 'plainModulus'>): Reduce {
  return plainModulus === null ? Number : (value) => (absolute(value) > HUGE ? Number(value) : value);
}
