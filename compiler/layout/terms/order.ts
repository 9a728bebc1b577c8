// Exact comparisons under BFV and BGV, as polynomials through every value that the difference can take.
import { Problem } from '../../../formats/common/diagnostic.ts';
import type { Interval } from '../../../formats/common/values.ts';
import { shownRange } from '../../../formats/common/words.ts';
import { inverseMod, mod } from '../../../formats/parameters/integers.ts';
import { remembering } from '../../arrays/approximation/memory.ts';
import { constant, power, scaled, times } from './algebra.ts';
import { MOST_ROOTS } from './equality.ts';
import { polynomial, powersOf } from './polynomial.ts';
import type { TermStore } from './store.ts';
import { log2Ceiling, type Term } from './term.ts';

/** Each place, and the value there as a numerator and a denominator. */
type Points = [place: bigint, numerator: bigint, denominator: bigint][];

/** Lagrange's polynomial, lowest coefficient first. Null where two places are too alike modulo the modulus. */
function through(points: Points, modulus: bigint): bigint[] | null {
  let all = [1n];
  for (const [place] of points) {
    const before = all;
    all = [...before, 0n].map((value, degree) => ((before[degree - 1] ?? 0n) - place * value) % modulus);
  }
  const result = points.map(() => 0n);
  for (const [place, numerator, denominator] of points.filter((point) => point[1] !== 0n)) {
    const spread = points.reduce(
      (product, [other]) => (other === place ? product : (product * (place - other)) % modulus),
      denominator,
    );
    const inverse = inverseMod(mod(spread, modulus), modulus);
    if (inverse === null) return null;
    // Dividing the place's own factor out of `all`, from the top.
    for (let degree = points.length - 1, carried = 0n; degree >= 0; degree -= 1) {
      carried = (carried * place + (all[degree + 1] ?? 0n) * numerator * inverse) % modulus;
      result[degree] = (result[degree] ?? 0n) + carried;
    }
  }
  return result;
}

const polynomials = remembering<bigint[] | null>();

/** 1 where `gap`, which lies in `range`, is below zero, and 0 elsewhere. */
export function isNegativeTest(store: TermStore, gap: Term, range: Interval): Term {
  const modulus = store.modulus ?? 2n;
  const [low, high] = [Math.ceil(range[0]), Math.floor(range[1])];
  if (low >= 0 || high < 0) return constant(store, BigInt(high < 0));
  // 2 * gap + 1 is never zero, and its sign is an odd function, which has half the terms.
  const half = Math.max(-low, high + 1);
  const isOdd = log2Ceiling(2 * half - 1) <= log2Ceiling(high - low) || high - low > MOST_ROOTS;
  if (half > MOST_ROOTS + 1) {
    const message = `An exact comparison is a polynomial through every difference, up to ${MOST_ROOTS} either way, and here the difference may lie anywhere in ${shownRange(range)}. Narrow the ranges, count in larger units, or compare under CKKS.`;
    throw new Problem('too-deep', message);
  }
  const points: Points = isOdd
    ? Array.from({ length: half }, (_, index) => [BigInt(2 * index + 1) ** 2n, -1n, BigInt(4 * index + 2)])
    : Array.from({ length: high - low + 1 }, (_, index) => [
        BigInt(low + index),
        BigInt(low + index < 0),
        1n,
      ]);
  const coefficients = polynomials(`${low} ${high} ${modulus}`, () => through(points, modulus));
  if (!coefficients)
    throw new Problem(
      'invalid-parameters',
      `An exact comparison needs a prime plain modulus above ${2 * half}, and ${modulus} is none. Set it by size, as in plain_modulus: 17 bits.`,
    );
  if (!isOdd) return polynomial(store, coefficients, powersOf(store, gap));
  const odd = store.fix(scaled(store, gap, 2n, 1n));
  const ofSquare = polynomial(store, coefficients, powersOf(store, store.fix(power(store, odd, 2n))));
  return scaled(store, times(store, odd, store.fix(ofSquare)), 1n, (modulus + 1n) / 2n);
}
