import type { Scalar } from '../../../formats/common/values.ts';
import { add, multiply } from '../../clear/scalar.ts';
import { simplest } from './coefficient.ts';
import { polynomial, powersOf } from './polynomial.ts';
import type { TermStore } from './store.ts';
import type { Term, TermOf } from './term.ts';

// The pass that finds a polynomial that was written out, term by term or by Horner's rule.

interface Expansion {
  base: Term;
  coefficients: Scalar[];
}

const MOST_TERMS = 257;

function product({ reduce }: TermStore, a: readonly Scalar[], b: readonly Scalar[]): Scalar[] {
  return Array.from({ length: a.length + b.length - 1 }, (_, index) =>
    reduce(a.reduce((sum, value, at) => add(sum, multiply(value, b[index - at] ?? 0n)), 0n)),
  );
}

class Expander {
  private readonly store: TermStore;
  private readonly known = new Map<Term, Expansion>();

  constructor(store: TermStore) {
    this.store = store;
  }

  expand(term: Term): Expansion {
    const expansion = this.known.get(term) ?? this.attempt(term) ?? { base: term, coefficients: [0n, 1n] };
    this.known.set(term, expansion);
    return expansion;
  }

  private attempt(term: Term): Expansion | null {
    if (term.kind !== 'sum' && term.kind !== 'product') return null;
    const inner = (term.kind === 'sum' ? term.parts : term.factors).map((each) => this.expand(each.term));
    const base = inner[0]?.base;
    if (!base || inner.some((each) => each.base !== base)) return null;
    const coefficients = term.kind === 'sum' ? this.ofSum(term) : this.ofProduct(term);
    return coefficients && { base, coefficients };
  }

  private ofSum({ parts, constant }: TermOf<'sum'>): Scalar[] | null {
    const first = simplest(constant);
    if (Array.isArray(first)) return null;
    const coefficients = [first];
    for (const { term, factor } of parts) {
      if (Array.isArray(factor)) return null;
      for (const [index, value] of this.expand(term).coefficients.entries()) {
        coefficients[index] = this.store.reduce(add(coefficients[index] ?? 0n, multiply(value, factor)));
      }
    }
    return coefficients;
  }

  private ofProduct({ factors }: TermOf<'product'>): Scalar[] | null {
    let coefficients: Scalar[] = [1n];
    for (const { term, power } of factors) {
      const inner = this.expand(term).coefficients;
      if (coefficients.length + Number(power) * (inner.length - 1) > MOST_TERMS) return null;
      for (let times = 0n; times < power; times += 1n)
        coefficients = product(this.store, coefficients, inner);
    }
    return coefficients;
  }
}

function isSumOfPowers(term: Term, base: Term): boolean {
  const isPower = (part: Term): boolean =>
    part === base || (part.kind === 'product' && part.factors.every((factor) => factor.term === base));
  return term.kind === 'sum' && term.parts.length > 2 && term.parts.every((part) => isPower(part.term));
}

/** Products such as (x - 100)^8 stay as they are unless depth is gained: multiplied out, they lose precision. */
export function recognisePolynomial(store: TermStore, term: Term): Term {
  const { base, coefficients } = new Expander(store).expand(term);
  if (coefficients.length <= 3 || !coefficients.every((value) => Number.isFinite(Number(value)))) return term;
  const stepped = polynomial(store, coefficients, powersOf(store, base));
  const dense =
    coefficients.filter((value) => Number(value) !== 0).length > Math.sqrt(coefficients.length) + 1;
  return stepped.depth < term.depth || (stepped.depth === term.depth && dense && isSumOfPowers(term, base))
    ? stepped
    : term;
}
