// The pass that fits a function over each element's own range. The change of range becomes a node, which weights can absorb.
import type { Interval } from '../../formats/common/values.ts';
import { type Curve, curveOf, isDefinedOn } from '../graph/curves.ts';
import { derived, derivedData } from '../graph/derived.ts';
import type { Ranges } from '../graph/model.ts';
import { type Allowance, type Fitted, type FormulaNode, itemAt, type Node, rangeOf } from '../graph/nodes.ts';
import { hullOfRanges, mapRanges, rangeAt, uniform } from '../graph/ranges.ts';
import { roundedOutward } from '../interval.ts';
import { fitOf, MOST_DEGREE, MOST_DEGREE_FOR_A_BEND, widened } from './approximation/chebyshev.ts';

/** Each takes a fit of its own. */
const MOST_FITS = 64;

/** 1 at zero, and 0 at every other whole number. */
const SINC: Curve = {
  name: '== (of whole numbers)',
  at: (x) => (x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x)),
  domain: 'all',
};

/** Through more, the polynomial swings so far between them that the noise costs more than its levels save. */
const MOST_WHOLES = 8;

/** As SINC at the few whole numbers of a range, and of a far lower degree than its fit. Null where there are many. */
function throughWholes([low, high]: Interval): Curve | null {
  const count = Math.floor(high) - Math.ceil(low) + 1;
  if (count < 2 || count > MOST_WHOLES) return null;
  const roots = Array.from({ length: count }, (_, at) => Math.ceil(low) + at).filter((root) => root !== 0);
  return { ...SINC, name: 'wholes', at: (x) => roots.reduce((product, root) => product * (1 - x / root), 1) };
}

function curveFor({ formula }: FormulaNode): Curve | null {
  if (formula.op === 'curve') return curveOf(formula);
  if (formula.op === 'relu') return { name: 'relu', at: (x) => Math.max(0, x), domain: 'all' };
  if (formula.op === 'abs') return { name: 'abs', at: Math.abs, domain: 'all' };
  return formula.op === 'equal' ? SINC : null;
}

function distinct(ranges: Ranges): Map<string, Interval> {
  return new Map(
    Array.from(ranges.low, (_, element) => [rangeAt(ranges, element).join(), rangeAt(ranges, element)]),
  );
}

/** Rounded outward, to a grid so coarse that few are left. */
function fewer(ranges: Ranges, curve: Curve): Ranges {
  const [low, high] = hullOfRanges(ranges);
  if (distinct(ranges).size <= MOST_FITS) return ranges;
  if (!isDefinedOn(curve, [low, high]) || curve.domain !== 'all')
    return mapRanges(ranges, (range) => roundedOutward(range, false));
  for (let cell = (high - low) / 64; ; cell *= 2) {
    const coarse = mapRanges(ranges, ([from, to]) => [
      Math.max(low, cell * Math.floor(from / cell)),
      Math.min(high, cell * Math.ceil(to / cell)),
    ]);
    if (distinct(coarse).size <= MOST_FITS) return coarse;
  }
}

function fitsFor(
  curve: Curve,
  given: Ranges,
  { tolerance, slack }: Allowance,
  most: number,
  isEven: boolean,
): Fitted['fits'] | null {
  const ranges = fewer(
    mapRanges(given, (range) => widened(range, slack, curve)),
    curve,
  );
  const fits = new Map<string, Fitted['fits'][number]>();
  // The widest is the first to fail.
  for (const [key, range] of [...distinct(ranges)].toSorted(([, a], [, b]) => b[1] - b[0] - (a[1] - a[0]))) {
    // The polynomial through whole numbers is steep at its roots, so an error from before would grow.
    const own = (curve === SINC && slack === 0 && throughWholes(range)) || curve;
    const fit = fitOf(own, range, tolerance, most);
    if (fit.error > tolerance) return null;
    fits.set(key, { ...fit, range, exact: own.at });
  }
  const degree = fits
    .values()
    .reduce((longest, { coefficients }) => Math.max(longest, coefficients.length - 1), 0);
  // The longest polynomial sets the cost, so the others may as well have as many terms.
  for (const [key, { range, error }] of isEven && curve !== SINC ? fits : []) {
    const longer = fitOf(curve, range, error / 1000, degree);
    if (longer.error < error) fits.set(key, { ...longer, range, exact: curve.at });
  }
  return Array.from(ranges.low).flatMap((_, element) => fits.get(rangeAt(ranges, element).join()) ?? []);
}

/** A list with one range for all is left to the layout stage, as is a bend that one polynomial cannot follow. */
export function fitted(node: FormulaNode, allowance: Allowance, isVector: boolean): Node {
  const curve = curveFor(node);
  if (!curve) return node;
  const x =
    curve === SINC ? derived(node, { op: 'subtract' }, node.operands, node.shape) : itemAt(node.operands, 0);
  if (isVector && node.sampled === null && curve !== SINC && isDefinedOn(curve, rangeOf(x))) return node;
  const bends = node.formula.op === 'abs' || node.formula.op === 'relu';
  // In a network the levels of a row of polynomials are dearer than the terms of a long one.
  const fits = fitsFor(
    curve,
    x.ranges,
    allowance,
    bends && node.sampled === null ? MOST_DEGREE_FOR_A_BEND : MOST_DEGREE,
    node.sampled !== null,
  );
  const [least, most] = rangeOf(x);
  if (!fits || (bends && (least >= 0 || most <= 0))) return node;
  const factors = derivedData(
    node,
    fits.map(({ range: [low, high] }) => 2 / (high - low)),
  );
  const shifts = derivedData(
    node,
    fits.map(({ range: [low, high] }) => -(low + high) / (high - low)),
  );
  const unit = derived(
    node,
    { op: 'add' },
    [derived(node, { op: 'multiply' }, [x, factors], x.shape), shifts],
    x.shape,
    { ranges: uniform([-1, 1]) },
  );
  const ranges = mapRanges(node.ranges, ([low, high]) => [
    low - allowance.tolerance,
    high + allowance.tolerance,
  ]);
  return derived(node, { op: 'fitted', name: curve.name, fits }, [unit], node.shape, {
    ranges,
    allowance,
  });
}
