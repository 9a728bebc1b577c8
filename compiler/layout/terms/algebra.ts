import { power as scalarPower } from '../../clear/scalar.ts';
import { itemAt } from '../../graph/nodes.ts';
import { isZero } from '../../interval.ts';
import {
  type Coefficient,
  coefficientProduct,
  coefficientSum,
  isNothing,
  listOver,
  supportOf,
} from './coefficient.ts';
import { sumContents, type TermStore } from './store.ts';
import { constantOf, type Factor, type Part, type Term } from './term.ts';

// The pass that folds constants: sums and products are kept flat, with like parts merged, so x - x is no work at all.

function inScheme(store: TermStore, coefficient: Coefficient): Coefficient {
  return Array.isArray(coefficient) ? coefficient : store.reduce(coefficient);
}

/** A number that is added to the used slots alone leaves the others zero, which may save a mask later, and costs nothing. */
function keepingZeros(store: TermStore, parts: Part[], constant: Coefficient): Coefficient {
  if (isNothing(constant)) return store.reduce(0n);
  if (Array.isArray(constant) || parts.length === 0) return constant;
  const { used, pad } = sumContents(parts, 0);
  return !store.isEverySlot(used) && isZero(pad) ? listOver(used, () => constant, store.reduce) : constant;
}

export function sum(store: TermStore, given: readonly Part[], added: Coefficient = 0n): Term {
  const { reduce } = store;
  const factors = new Map<Term, Coefficient>();
  let constant = inScheme(store, added);
  for (const { term, factor } of given) {
    const scale = inScheme(store, factor);
    const inner = term.kind === 'sum' ? term.parts : [{ term, factor: reduce(1n) }];
    if (term.kind === 'sum' && !isNothing(term.constant))
      constant = coefficientSum(constant, coefficientProduct(term.constant, scale, reduce), reduce);
    for (const part of inner)
      factors.set(
        part.term,
        coefficientSum(factors.get(part.term) ?? 0n, coefficientProduct(part.factor, scale, reduce), reduce),
      );
  }
  const parts = Array.from(factors, ([term, factor]) => ({ term, factor })).filter(
    ({ factor }) => !isNothing(factor),
  );
  const [only] = parts;
  if (only && parts.length === 1 && only.factor === reduce(1n) && isNothing(constant)) return only.term;
  return store.rawSum(
    parts.toSorted((a, b) => a.term.id - b.term.id),
    keepingZeros(store, parts, constant),
  );
}

export function constant(store: TermStore, value: Coefficient): Term {
  return sum(store, [], value);
}

export function scaled(store: TermStore, term: Term, factor: Coefficient, added: Coefficient = 0n): Term {
  return sum(store, [{ term, factor }], added);
}

export function plus(store: TermStore, a: Term, b: Term, sign = 1n): Term {
  return sum(store, [
    { term: a, factor: 1n },
    { term: b, factor: sign },
  ]);
}

/** Under CKKS only a moderate number is drawn out of a product: (x / 1000)^8 would leave one too small to encode. */
function drawnOut(store: TermStore, term: Term, power: bigint): Part {
  const [part] = term.kind === 'sum' && term.parts.length === 1 && isNothing(term.constant) ? term.parts : [];
  const whole = { term, factor: store.reduce(1n) };
  if (!part) return whole;
  if (Array.isArray(part.factor)) return store.modulus !== null && power === 1n ? part : whole;
  const factor = scalarPower(part.factor, power, store.reduce);
  return store.modulus !== null || Math.abs(Math.log2(Math.abs(Number(factor)))) <= 6
    ? { term: part.term, factor }
    : whole;
}

function factorsOf(term: Term): Factor[] {
  return term.kind === 'product' ? term.factors : [{ term, power: 1n }];
}

export function times(store: TermStore, a: Term, b: Term): Term {
  const [first, second] = [constantOf(a), constantOf(b)];
  if (first !== null) return scaled(store, b, first);
  if (second !== null) return scaled(store, a, second);
  if (a === b) return power(store, a, 2n);
  const [left, right] = [drawnOut(store, a, 1n), drawnOut(store, b, 1n)];
  const powers = new Map<Term, bigint>();
  for (const factor of [...factorsOf(left.term), ...factorsOf(right.term)])
    powers.set(factor.term, (powers.get(factor.term) ?? 0n) + factor.power);
  const factors = Array.from(powers, ([term, exponent]) => ({ term, power: exponent })).toSorted(
    (x, y) => x.term.id - y.term.id,
  );
  return scaled(
    store,
    store.rawProduct(factors),
    coefficientProduct(left.factor, right.factor, store.reduce),
  );
}

export function power(store: TermStore, base: Term, exponent: bigint): Term {
  if (exponent <= 1n) return exponent === 1n ? base : constant(store, 1n);
  const known = constantOf(base);
  if (known !== null) {
    const raise = (value: bigint | number): bigint | number => scalarPower(value, exponent, store.reduce);
    return constant(
      store,
      Array.isArray(known)
        ? listOver(supportOf(known), (slot) => raise(known[slot] ?? 0), store.reduce)
        : raise(known),
    );
  }
  const { term, factor } = drawnOut(store, base, exponent);
  const inner = factorsOf(term);
  const single = inner.length === 1 ? itemAt(inner, 0) : { term, power: 1n };
  return scaled(store, store.rawProduct([{ term: single.term, power: single.power * exponent }]), factor);
}
