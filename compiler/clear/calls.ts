import type { Scalar } from '../../formats/common/values.ts';
import { galoisElement } from '../../formats/parameters/galois.ts';
import type { Scheme } from '../../formats/parameters/model.ts';
import * as scalar from './scalar.ts';
import { constantSlots, listSlots, mapSlots, sliceSlots, slotAt, type Slots } from './slots.ts';

export interface ClearContext {
  scheme: Scheme;
  degree: number;
  reduce: scalar.Reduce;
  argument: number;
  galoisSteps: readonly number[];
}

/** What a call does to cleartext. Null where that is not known. */
export type ClearRule = (operands: readonly Slots[], context: ClearContext) => Slots | null;

type Binary = (a: Slots, b: Slots, context: ClearContext) => Slots | null;

/** Past this many products of coefficients, a polynomial goes unchecked rather than hold up the run. */
const MOST_PRODUCTS = 20_000_000;

function asPolynomial(value: Slots): Slots | null {
  if (value.encoding === 'slots') return null;
  return value.encoding === 'constant' ? listSlots([value.rest], 'coefficients') : value;
}

function pairwise(a: Slots, b: Slots, combine: (a: Scalar, b: Scalar) => Scalar): Slots {
  const length = Math.max(a.head.length, b.head.length);
  const head: Scalar[] = [];
  const rest = combine(a.rest, b.rest);
  for (let index = 0; index < length; index += 1) {
    const x = slotAt(a, index);
    const y = slotAt(b, index);
    // A rotation leaves a whole row in the head, and most of it unused.
    head.push(x === a.rest && y === b.rest ? rest : combine(x, y));
  }
  return { encoding: a.encoding === 'constant' ? b.encoding : a.encoding, head, rest };
}

/** Adds a term to a polynomial modulo x^degree + 1, where x^degree is -1. */
function addTerm(coefficients: Scalar[], exponent: number, value: Scalar, degree: number): void {
  const index = exponent % degree;
  const combine = exponent % (2 * degree) < degree ? scalar.add : scalar.subtract;
  coefficients[index] = combine(coefficients[index] ?? 0n, value);
}

function termsOf({ head }: Slots): [number, Scalar][] {
  return [...head.entries()].filter(([, value]) => value !== 0n);
}

const polynomialProduct: Binary = (a, b, { degree, reduce }) => {
  const [left, right] = [termsOf(a), termsOf(b)];
  if (left.length * right.length > MOST_PRODUCTS) return null;
  const result = Array.from({ length: Math.min(degree, a.head.length + b.head.length) }, (): Scalar => 0n);
  for (const [i, x] of left)
    for (const [j, y] of right) addTerm(result, i + j, scalar.multiply(x, y), degree);
  return listSlots(result.map(reduce), 'coefficients');
};

function binary(combine: (a: Scalar, b: Scalar) => Scalar, onPolynomials?: Binary): Binary {
  const inSlots: Binary = (a, b, { reduce }) => pairwise(a, b, (x, y) => reduce(combine(x, y)));
  return (a, b, context) => {
    if (a.encoding !== 'coefficients' && b.encoding !== 'coefficients') return inSlots(a, b, context);
    const [left, right] = [asPolynomial(a), asPolynomial(b)];
    return left && right && (onPolynomials ?? inSlots)(left, right, context);
  };
}

function folded(combine: Binary): ClearRule {
  return ([first, ...others], context) =>
    others.reduce<Slots | null>((total, next) => total && combine(total, next, context), first ?? null);
}

const times = binary(scalar.multiply, polynomialProduct);

export const same: ClearRule = ([value]) => value ?? null;
export const unknown: ClearRule = () => null;
export const zero: ClearRule = (_, { reduce }) => constantSlots(reduce(0n));
export const sum = folded(binary(scalar.add));
export const difference = folded(binary(scalar.subtract));
export const product = folded(times);
export const square: ClearRule = ([value], context) => (value ? times(value, value, context) : null);

export const negation: ClearRule = ([value], { reduce }) =>
  value ? mapSlots(value, (x) => reduce(scalar.negate(x))) : null;

export const power: ClearRule = ([value], context) => {
  let result = value ?? null;
  for (const bit of context.argument.toString(2).slice(1)) {
    result &&= times(result, result, context);
    if (value && bit === '1') result &&= times(result, value, context);
  }
  return result;
};

function substitute(value: Slots, step: number, { degree, reduce }: ClearContext): Slots {
  const element = galoisElement(degree, step);
  const result = Array.from({ length: degree }, (): Scalar => 0n);
  for (const [exponent, coefficient] of termsOf(value))
    addTerm(result, exponent * element, coefficient, degree);
  return listSlots(result.map(reduce), 'coefficients');
}

function turn(value: Slots, step: number, { scheme, degree }: ClearContext): Slots {
  const row = degree / 2;
  const rows = (scheme === 'ckks' ? [0] : [0, row]).map((start) => sliceSlots(value, start, start + row));
  const turned =
    step === 0 ? rows.toReversed() : rows.map((slots) => slots.slice(step).concat(slots.slice(0, step)));
  const head = (turned[0] ?? []).concat(turned[1] ?? []);
  head.length = head.findLastIndex((slot) => slot !== value.rest) + 1;
  return { ...value, head };
}

export const automorphism: ClearRule = ([value], context) => {
  if (!value || value.encoding === 'constant') return value ?? null;
  const apply = value.encoding === 'slots' ? turn : substitute;
  return context.galoisSteps.reduce((result, step) => apply(result, step, context), value);
};
