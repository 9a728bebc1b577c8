import { Problem } from '../../../formats/common/diagnostic.ts';
import type { Interval } from '../../../formats/common/values.ts';
import { inverseMod, mod } from '../../../formats/parameters/integers.ts';
import { isPrime } from '../../../formats/parameters/primes.ts';
import { magnitude } from '../../interval.ts';
import { constant, power, scaled } from './algebra.ts';
import { polynomial, powersOf } from './polynomial.ts';
import type { TermStore } from './store.ts';
import { log2Ceiling, type Term } from './term.ts';

/** Past this, a polynomial has more steps than Fermat's power has levels to save. */
export const MOST_ROOTS = 2048;

/** The polynomial that is 1 at zero and 0 at each root. Null where a root has no inverse. */
function vanishingAt(roots: readonly bigint[], modulus: bigint): bigint[] | null {
  let coefficients = [1n];
  for (const root of roots) {
    const inverse = inverseMod(root, modulus);
    if (inverse === null) return null;
    const before = coefficients;
    coefficients = [...before, 0n].map((value, index) =>
      mod(value - inverse * (before[index - 1] ?? 0n), modulus),
    );
  }
  return coefficients;
}

function overRange(store: TermStore, gap: Term, range: Interval, modulus: bigint): Term | null {
  const [low, high] = [Math.min(0, Math.ceil(range[0])), Math.max(0, Math.floor(range[1]))];
  const most = magnitude([low, high]);
  // A polynomial in the square has half the terms, and serves where it is no deeper.
  const even = log2Ceiling(2 * most) <= log2Ceiling(high - low);
  const count = even ? most : high - low;
  if (count > MOST_ROOTS || (2 * most >= modulus && isPrime(modulus))) return null;
  const roots = Array.from({ length: count }, (_, index) =>
    even ? BigInt(index + 1) ** 2n : BigInt(low + index + Number(low + index >= 0)),
  );
  const coefficients = vanishingAt(roots, modulus);
  return (
    coefficients &&
    polynomial(store, coefficients, powersOf(store, even ? store.fix(power(store, gap, 2n)) : gap))
  );
}

/** 1 where `gap`, which lies in `range`, is zero, and 0 elsewhere. */
export function isZeroTest(store: TermStore, gap: Term, range: Interval): Term {
  const modulus = store.modulus ?? 2n;
  if ((range[0] > 0 || range[1] < 0) && magnitude(range) < modulus) return constant(store, 0n);
  const small = overRange(store, gap, range, modulus);
  if (small) return small;
  // Fermat: modulo a prime t, anything but zero to the power t - 1 is 1.
  if (isPrime(modulus)) return scaled(store, power(store, gap, modulus - 1n), -1n, 1n);
  throw new Problem(
    'invalid-parameters',
    `== needs a prime plain modulus, and ${modulus} is not prime. Set it by size, as in plain_modulus: 17 bits.`,
  );
}
