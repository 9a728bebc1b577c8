import { plus, power, sum, times } from './algebra.ts';
import { type Coefficient, coefficientProduct, coefficientSum, isNothing } from './coefficient.ts';
import type { TermStore } from './store.ts';
import { log2Ceiling, type Term } from './term.ts';

/** The polynomials that another one is a sum of. */
export interface Basis {
  at: (degree: number) => Term;
  /** The quotient and remainder by the one of this degree, which is over half of their own. */
  divide: (coefficients: readonly Coefficient[], degree: number) => [Coefficient[], Coefficient[]];
}

export function powersOf(store: TermStore, x: Term): Basis {
  return {
    at: (degree) => power(store, x, BigInt(degree)),
    divide: (coefficients, degree) => [coefficients.slice(degree), coefficients.slice(0, degree)],
  };
}

/** For an x whose every slot lies in [-1, 1]. Then so does each of these, which keeps high degrees in bounds. */
export function chebyshevOf(store: TermStore, x: Term): Basis {
  const known = new Map([[1, x]]);
  const at = (degree: number): Term => {
    const half = 2 ** (log2Ceiling(degree) - 1);
    const term = known.get(degree) ?? make(half, degree - half);
    known.set(degree, term);
    return term;
  };
  // T(a + b) = 2 T(a) T(b) - T(a - b)
  const make = (a: number, b: number): Term => {
    const twice = { term: times(store, at(a), at(b)), factor: 2 };
    const term = a === b ? sum(store, [twice], -1) : sum(store, [twice, { term: at(a - b), factor: -1 }]);
    return store.fix(term, { range: [-1, 1], pad: [-1, 1] });
  };
  const divide: Basis['divide'] = (coefficients, degree) => [
    coefficients
      .slice(degree)
      .map((value, index) => (index === 0 ? value : coefficientProduct(value, 2, store.reduce))),
    coefficients
      .slice(0, degree)
      .map((value, index) =>
        coefficientSum(
          coefficientProduct(coefficients[2 * degree - index] ?? 0, -1, store.reduce),
          value,
          store.reduce,
        ),
      ),
  ];
  return { at, divide };
}

function trimmed(coefficients: readonly Coefficient[]): Coefficient[] {
  return coefficients.slice(0, coefficients.findLastIndex((value) => !isNothing(value)) + 1);
}

/**
 * Paterson and Stockmeyer's method: low powers (baby steps) are combined by coefficients, and joined by powers of
 * two (giant steps). The leading branch is split further, so that its coefficient takes no level of its own.
 * `inSlots` writes a coefficient out, where they are given in a shorter form.
 */
export function polynomial(
  store: TermStore,
  given: readonly Coefficient[],
  basis: Basis,
  inSlots = (coefficient: Coefficient): Coefficient => coefficient,
): Term {
  const all = trimmed(given.map((each) => (Array.isArray(each) ? each : store.reduce(each))));
  const depth = log2Ceiling(all.length);
  const babies = 2 ** Math.max(1, Math.floor(depth / 2) + (depth > 4 ? depth % 2 : 0));
  const build = (untrimmed: readonly Coefficient[], levels: number): Term => {
    const coefficients = trimmed(untrimmed);
    const degree = coefficients.length - 1;
    const fits = store.modulus !== null || log2Ceiling(degree) < levels;
    if (degree <= 1 || (degree < babies && fits)) {
      const parts = coefficients.flatMap((factor, index) =>
        index === 0 || isNothing(factor) ? [] : [{ term: basis.at(index), factor: inSlots(factor) }],
      );
      return sum(store, parts, inSlots(coefficients[0] ?? 0n));
    }
    const giant = 2 ** Math.floor(Math.log2(degree));
    const [quotient, remainder] = basis.divide(coefficients, giant);
    return plus(store, times(store, build(quotient, levels - 1), basis.at(giant)), build(remainder, levels));
  };
  return build(all, depth);
}
