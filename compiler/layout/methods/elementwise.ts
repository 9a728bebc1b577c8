// Operations element by element, on one tile. They work the same in any layout.
import { Problem } from '../../../formats/common/diagnostic.ts';
import type { Interval } from '../../../formats/common/values.ts';
import { MAX_PRIMES } from '../../../formats/parameters/tables.ts';
import { chebyshevAt, toUnit } from '../../graph/chebyshev.ts';
import { curveOf } from '../../graph/curves.ts';
import type { Elementwise } from '../../graph/model.ts';
import { type Fitted, type FormulaNode, type Node, isOp, pairOf, rangeOf } from '../../graph/nodes.ts';
import { isApproximated } from '../../graph/operations/index.ts';
import { hullOfRanges, pairRanges } from '../../graph/ranges.ts';
import { minus, overlap } from '../../interval.ts';
import type { Planner } from '../planner.ts';
import { absorbing } from '../terms/absorb.ts';
import { plus, power, scaled, sum, times } from '../terms/algebra.ts';
import {
  approximateCurve,
  approximateMagnitude,
  approximateSign,
  type FitRequest,
  guarded,
} from '../terms/approximate.ts';
import { type Coefficient, listOver, simplest } from '../terms/coefficient.ts';
import { isZeroTest } from '../terms/equality.ts';
import { isNegativeTest } from '../terms/order.ts';
import { chebyshevOf, polynomial, powersOf } from '../terms/polynomial.ts';
import type { TermStore } from '../terms/store.ts';
import { constantOf, type Term } from '../terms/term.ts';
import { relabelled } from '../tiles.ts';

interface TileJob {
  planner: Planner;
  store: TermStore;
  node: FormulaNode;
  a: Term;
  b: Term;
  elements: Int32Array;
}

const gaps = new WeakMap<FormulaNode, Interval>();

/** Of the first operand, or of the first less the second. */
function rangeOfGap(node: FormulaNode): Interval {
  const [first, second] = pairOf(node.operands);
  if (node.operands.length === 1) return rangeOf(first);
  const gap = gaps.get(node) ?? hullOfRanges(pairRanges(first.ranges, second.ranges, minus));
  gaps.set(node, gap);
  return gap;
}

/** `gain` is how much of the approximation's error counts. */
function requestFor({ store, node, a, b }: TileJob, gain = 1): FitRequest {
  const { tolerance = 0, slack = 0 } = node.allowance ?? {};
  return {
    store,
    slack,
    tolerance: tolerance / gain,
    x: node.operands.length === 1 ? a : plus(store, a, b, -1n),
    range: rangeOfGap(node),
  };
}

/** The larger of a and b is (a + b + |a - b|) / 2, and the smaller has the other sign. */
function extreme(name: string, sign: number): (job: TileJob) => Term {
  return (job) => {
    const { planner, store, node, a, b } = job;
    const request = requestFor(job, 0.5);
    const gap = planner.record(node, name, request.x, approximateMagnitude(request));
    const halves = (node.operands.length === 1 ? [a] : [a, b]).map((term) => ({ term, factor: 0.5 }));
    return sum(store, [...halves, { term: gap, factor: sign / 2 }]);
  };
}

function signOf(job: TileJob, name: string, gain: number): Term {
  const request = requestFor(job, gain);
  return job.planner.record(
    job.node,
    name,
    request.x,
    approximateSign(request, job.node.allowance?.resolution ?? 0),
  );
}

function scalesTotal(planner: Planner, { operands }: Node): boolean {
  const [secret, other] = operands.filter(({ type }) => type !== 'data');
  if (!secret || other || planner.demands(secret).named) return false;
  return (
    isOp(secret, 'total') ||
    isOp(secret, 'matmul') ||
    (isOp(secret, 'multiply') && scalesTotal(planner, secret))
  );
}

/** Where a total has a mask or weights already, they take its factor too. */
function product({ planner, store, node, a, b }: TileJob): Term {
  const [term, factor] = constantOf(a) === null ? [a, constantOf(b)] : [b, constantOf(a)];
  const isMean = typeof factor === 'number' && store.isCostly(factor) && scalesTotal(planner, node);
  return (isMean && absorbing(store, term, factor)) || times(store, a, b);
}

function onTheClient(): never {
  throw new TypeError('Only the client computes this');
}

const RULES: Readonly<
  Record<Exclude<Elementwise['op'], 'power' | 'polyval' | 'curve'>, (job: TileJob) => Term>
> = {
  add: ({ store, a, b }) => plus(store, a, b),
  subtract: ({ store, a, b }) => plus(store, a, b, -1n),
  multiply: product,
  negate: ({ store, a }) => scaled(store, a, -1n),
  assume: ({ store, node, a }) => store.fix(a, { range: overlap(a.range, rangeOf(node)) }),
  abs: (job) => job.planner.record(job.node, 'abs', job.a, approximateMagnitude(requestFor(job))),
  relu: extreme('abs (for relu)', 1),
  max: extreme('abs (for max)', 1),
  min: extreme('abs (for min)', -1),
  sign: (job) => signOf(job, 'sign', 1),
  less: (job) =>
    job.store.modulus === null
      ? approximateOrder(job)
      : isNegativeTest(job.store, requestFor(job).x, rangeOfGap(job.node)),
  equal: (job) =>
    job.store.modulus === null
      ? approximateEquality(job)
      : isZeroTest(job.store, requestFor(job).x, rangeOfGap(job.node)),
  divide: onTheClient,
  raise: onTheClient,
  reveal: onTheClient,
};

/** Views would keep a factor from joining its coefficients anyway, and a product of many needs its true range. */
function approximateOrder(job: TileJob): Term {
  const { planner, store, node } = job;
  const term = scaled(store, signOf(job, 'sign (for a comparison)', 0.5), -0.5, 0.5);
  const { tolerance = 0 } = node.allowance ?? {};
  const { readers } = planner.demands(node);
  const range: Interval = [-tolerance, 1 + tolerance];
  return readers.size > 1 && readers.values().every((reader) => isOp(reader, 'gather'))
    ? store.fix(term, { range, pad: range })
    : term;
}

/** For whole numbers too far apart for one polynomial: is the gap under a half? */
function approximateEquality(job: TileJob): Term {
  const { planner, store, node } = job;
  const request = requestFor(job);
  const signAt = (shift: number): Term => {
    const shifted = {
      ...request,
      x: scaled(store, request.x, 1, shift),
      range: minus(request.range, [-0.5, 0.5]),
    };
    return planner.record(node, 'sign (for ==)', request.x, approximateSign(shifted, 0.5));
  };
  return scaled(store, plus(store, signAt(0.5), signAt(-0.5), -1n), 0.5);
}

interface FitTable {
  longest: Fitted['fits'][number];
  /** For each fit, its place in the lists of `coefficients`. */
  choice: Int32Array;
  coefficients: Coefficient[];
}

const tables = new WeakMap<Fitted['fits'], FitTable>();

/** Many elements share a fit, and all tiles share this. */
function tableOf(fits: Fitted['fits']): FitTable {
  const known = tables.get(fits);
  if (known) return known;
  const longest = fits.reduce((best, fit) =>
    fit.coefficients.length > best.coefficients.length ? fit : best,
  );
  const distinct = Map.groupBy(fits.keys(), (index) => fits[index]?.coefficients ?? []);
  const choice = new Int32Array(fits.length);
  for (const [number, indices] of [...distinct.values()].entries())
    for (const index of indices) choice[index] = number;
  const coefficients = longest.coefficients.map((_, degree) =>
    simplest(Array.from(distinct.keys(), (own) => own[degree] ?? 0)),
  );
  const table = { longest, choice, coefficients };
  tables.set(fits, table);
  return table;
}

/** Each slot has the coefficients of its own element's fit. */
function ofFits({ planner, store, node, a, elements }: TileJob, { name, fits }: Fitted): Term {
  const used = planner.pool.usedBy(elements);
  const { longest, choice, coefficients } = tableOf(fits);
  const inSlots = (each: Coefficient): Coefficient =>
    Array.isArray(each)
      ? simplest(
          listOver(used, (slot) => each[choice[(elements[slot] ?? 0) % fits.length] ?? 0] ?? 0, store.reduce),
        )
      : each;
  const term = polynomial(store, coefficients, chebyshevOf(store, guarded(store, a)), inSlots);
  const { range, error, exact } = longest;
  const fitted = (x: number): number => chebyshevAt(longest.coefficients, toUnit(range, x));
  planner.record(node, name, a, {
    term,
    fit: { range, degrees: [coefficients.length - 1], error, exact, fitted },
  });
  return store.fix(term, { range: rangeOf(node) });
}

export function elementwiseTile(
  planner: Planner,
  node: FormulaNode,
  formula: Elementwise | Fitted,
  elements: Int32Array,
): Term {
  const { store } = planner;
  const [a, b] = pairOf(
    node.operands.map((operand) =>
      planner.fetch(
        operand,
        operand.length === node.length
          ? elements
          : relabelled(elements, (element) => element % operand.length),
      ),
    ),
  );
  const job = { planner, store, node, a, b, elements };
  // A fit takes long, and no chain would carry this one.
  if (store.modulus === null && a.depth > MAX_PRIMES && isApproximated(formula))
    throw new Problem(
      'too-deep',
      `${a.depth} levels are spent before ${node.label}, and SEAL takes at most ${MAX_PRIMES} primes.`,
    );
  if (formula.op === 'fitted') return ofFits(job, formula);
  if (formula.op === 'power') return power(store, a, formula.exponent);
  if (formula.op === 'polyval') return polynomial(store, formula.coefficients, powersOf(store, a));
  if (formula.op !== 'curve') return RULES[formula.op](job);
  const curve = curveOf(formula);
  return planner.record(node, curve.name, a, approximateCurve(requestFor(job), curve));
}
