import type { Interval } from '../../../formats/common/values.ts';
import type { Tolerances } from '../../arrays/tolerance.ts';
import { type FormulaNode, type FormulaRules, itemAt, pairOf, rangeOf } from '../../graph/nodes.ts';
import {
  hull,
  minus,
  overlap,
  plus as plusRange,
  raised,
  times as timesRange,
  ZERO,
} from '../../interval.ts';
import { absorbing } from './absorb.ts';
import { plus, power, scaled, sum, times } from './algebra.ts';
import {
  approximateCurve,
  type Approximated,
  approximateMagnitude,
  approximateSign,
  type Request,
} from './approximate.ts';
import { isZeroTest } from './equality.ts';
import { matvec } from './matvec.ts';
import { polynomial, powersOf } from './polynomial.ts';
import { cycled, element, total, zeroPadded } from './slots.ts';
import type { TermStore } from './store.ts';
import type { Term } from './term.ts';

export interface Context {
  store: TermStore;
  node: FormulaNode;
  a: Term;
  b: Term;
  /** How many slots should hold the result. */
  width: number;
  tolerances: Tolerances;
  resolution: number;
  /** Notes an approximation for the page to show, and gives its term. */
  record: (name: string, x: Term, approximated: Approximated) => Term;
}

/** The total of `term`, whose values lie in `bounds`. */
function totalOf({ store, node, width }: Context, term: Term, bounds: Interval[]): Term {
  const { length } = itemAt(node.operands, 0);
  const over = (ranges: Interval[]): Interval =>
    ranges.length === 1 ? timesRange(itemAt(ranges, 0), [length, length]) : ranges.reduce(plusRange);
  return length === 1
    ? term
    : total(store, term, {
        length,
        width,
        range: over(bounds),
        partial: over(bounds.map((range) => hull(range, ZERO))),
      });
}

function plainTotal(context: Context): Term {
  return totalOf(context, context.a, itemAt(context.node.operands, 0).bounds);
}

/** Where the total has a mask or weights already, they divide too. */
function mean(context: Context): Term {
  const [whole, share] = [plainTotal(context), 1 / itemAt(context.node.operands, 0).length];
  return absorbing(context.store, whole, share) ?? scaled(context.store, whole, share);
}

/** From the totals of the values and of their squares, which takes two levels and no copy of the mean in each slot. */
function variance(context: Context): Term {
  const { store, node } = context;
  const { length, bounds } = itemAt(node.operands, 0);
  const clean = zeroPadded(store, context.a, length === 1 ? store.slots : length);
  const squares = totalOf(
    context,
    power(store, clean, 2n),
    bounds.map((range) => raised(range, 2n)),
  );
  const spread = sum(store, [
    { term: squares, factor: length },
    { term: power(store, totalOf(context, clean, bounds), 2n), factor: -1 },
  ]);
  return scaled(store, store.fix(spread), 1 / length ** 2);
}

/** A request about the first operand, or about the first less the second. `gain` is how much of its error counts. */
function requestFor({ store, node, a, b, tolerances }: Context, gain = 1): Request {
  const [first, second] = pairOf(node.operands);
  const slack = node.operands.reduce((errors, operand) => errors + tolerances.inherited(operand), 0);
  const common = { store, slack, tolerance: tolerances.own(node) / gain };
  if (node.operands.length === 1) return { ...common, x: a, range: rangeOf(first) };
  return { ...common, x: plus(store, a, b, -1n), range: minus(rangeOf(first), rangeOf(second)) };
}

/** The larger of a and b is (a + b + |a - b|) / 2, and the smaller has the other sign. */
function extreme(name: string, sign: number): (context: Context) => Term {
  return (context) => {
    const { store, node, a, b, record } = context;
    const request = requestFor(context, 0.5);
    const gap = record(name, request.x, approximateMagnitude(request));
    const halves = (node.operands.length === 1 ? [a] : [a, b]).map((term) => ({ term, factor: 0.5 }));
    return sum(store, [...halves, { term: gap, factor: sign / 2 }]);
  };
}

/** What each formula operator becomes, as arithmetic on whole ciphertexts. */
export const termRules: FormulaRules<Context, Term> = {
  add: ({ store, a, b }) => plus(store, a, b),
  subtract: ({ store, a, b }) => plus(store, a, b, -1n),
  multiply: ({ store, a, b }) => times(store, a, b),
  negate: ({ store, a }) => scaled(store, a, -1n),
  power: ({ store, a }, { exponent }) => power(store, a, exponent),
  sum: plainTotal,
  mean,
  variance,
  rotate: ({ store, node, a }, { steps }) => cycled(store, a, node.length, steps),
  index: ({ store, node, a, width }, { index }) =>
    itemAt(node.operands, 0).length === 1 ? a : element(store, a, index, width),
  matvec: ({ store, node, a }, { rows }) => matvec(store, a, rows, rangeOf(node)),
  polyval: ({ store, a }, { coefficients }) => polynomial(store, coefficients, powersOf(store, a)),
  assume: ({ store, node, a }) => store.fix(a, { range: overlap(a.range, rangeOf(node)) }),
  curve: (context, { curve }) =>
    context.record(curve.name, context.a, approximateCurve(requestFor(context), curve)),
  abs: (context) => context.record('abs', context.a, approximateMagnitude(requestFor(context))),
  relu: extreme('abs (for relu)', 1),
  max: extreme('abs (for max)', 1),
  min: extreme('abs (for min)', -1),
  sign: (context) =>
    context.record('sign', context.a, approximateSign(requestFor(context), context.resolution)),
  less: (context) => {
    const request = requestFor(context, 0.5);
    return scaled(
      context.store,
      context.record('sign (for a comparison)', request.x, approximateSign(request, context.resolution)),
      -0.5,
      0.5,
    );
  },
  equal: (context) => {
    const { x, range } = requestFor(context);
    return isZeroTest(context.store, x, range);
  },
};
