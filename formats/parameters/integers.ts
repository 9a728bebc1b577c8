import type { Scalar } from '../common/values.ts';
import { shown } from '../common/words.ts';
import type { Integers, Parameters } from './model.ts';
import { MAX_PRIME_BITS } from './tables.ts';

type IntegerRules = Pick<Parameters, 'plainModulus' | 'integers'>;

export function mod(value: bigint, modulus: bigint): bigint {
  const rest = value % modulus;
  return rest < 0n ? rest + modulus : rest;
}

/** The residue that lies nearest to zero. */
export function centred(value: bigint, modulus: bigint): bigint {
  const residue = mod(value, modulus);
  return residue > modulus / 2n ? residue - modulus : residue;
}

export function powMod(base: bigint, exponent: bigint, modulus: bigint): bigint {
  let result = 1n % modulus;
  for (let square = mod(base, modulus), left = exponent; left > 0n; left >>= 1n) {
    if (left & 1n) result = (result * square) % modulus;
    square = (square * square) % modulus;
  }
  return result;
}

/** Null where the value shares a factor with the modulus. */
export function inverseMod(value: bigint, modulus: bigint): bigint | null {
  let [rest, nextRest, factor, nextFactor] = [modulus, mod(value, modulus), 0n, 1n];
  while (nextRest !== 0n) {
    const quotient = rest / nextRest;
    [rest, nextRest, factor, nextFactor] = [
      nextRest,
      rest - quotient * nextRest,
      nextFactor,
      factor - quotient * nextFactor,
    ];
  }
  return rest === 1n ? mod(factor, modulus) : null;
}

/** The least and greatest integer that decrypts as itself. */
export function integerBounds(plainModulus: bigint, integers: IntegerRules['integers']): [bigint, bigint] {
  return integers === 'signed'
    ? [plainModulus / 2n + 1n - plainModulus, plainModulus / 2n]
    : [0n, plainModulus - 1n];
}

/** A residue as the user reads it. CKKS values pass as they are. */
export function present(residue: bigint, rules: IntegerRules): bigint;
export function present(residue: Scalar, rules: IntegerRules): Scalar;
export function present(residue: Scalar, { plainModulus, integers }: IntegerRules): Scalar {
  if (typeof residue === 'number' || plainModulus === null) return residue;
  return integers === 'signed' ? centred(residue, plainModulus) : mod(residue, plainModulus);
}

/** Whether a value comes back from the plain modulus as it is meant. */
export function fits(value: Scalar, rules: IntegerRules): boolean {
  return rules.integers === 'modular' || present(value, rules) === value;
}

/** What to do about a value that the plain modulus cannot hold. */
export function overflowAdvice(value: Scalar, integers: Integers): string {
  if (value < 0 && integers === 'unsigned') return 'Use integers: signed for negative values.';
  const least = BigInt(value < 0 ? -value : value) * (integers === 'signed' ? 2n : 1n);
  return least < 2n ** BigInt(MAX_PRIME_BITS)
    ? `Use a plain modulus above ${shown(least)}, or integers: modular if wrapping is meant.`
    : `No plain modulus holds that, as one has at most ${MAX_PRIME_BITS} bits. Use smaller values or CKKS, or integers: modular if wrapping is meant.`;
}
