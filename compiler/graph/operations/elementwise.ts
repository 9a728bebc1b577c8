import type { Interval, Scalar } from '../../../formats/common/values.ts';
import * as scalar from '../../clear/scalar.ts';
import * as interval from '../../interval.ts';
import { chebyshevAt } from '../chebyshev.ts';
import { curveOf, curveRange, isDefinedOn } from '../curves.ts';
import type { Elementwise } from '../model.ts';
import { type Fitted, itemAt, pairOf, rangeOf } from '../nodes.ts';
import { pairRanges, rangesBy } from '../ranges.ts';
import type { Rule } from './rule.ts';

const { ANYTHING, magnitude, plus, point, times } = interval;

/** An operation on one or two numbers. One with a single operand gets it twice. */
interface Pointwise {
  at: (a: Scalar, b: Scalar, reduce: scalar.Reduce) => Scalar;
  range: (a: Interval, b: Interval) => Interval;
  /** The range where both operands are one value, which is tighter. */
  alone?: (a: Interval) => Interval;
  /** Against an error in the operand that lies in `own`. Left out, it is 1. */
  slope?: (own: Interval, other: Interval) => number;
}

function steepest(at: (x: number) => number, [low, high]: Interval): number {
  const x = (index: number): number => low + (high - low) * Math.sin((Math.PI * index) / 2048) ** 2;
  const slopes = Array.from(
    { length: 1024 },
    (_, index) => Math.abs((at(x(index + 1)) - at(x(index))) / (x(index + 1) - x(index))) || 0,
  );
  return Math.max(0, ...slopes);
}

function unlessBlurred(combine: (a: Scalar, b: Scalar) => Scalar): Pointwise['at'] {
  return (a, b) => (Number.isNaN(a) || Number.isNaN(b) ? NaN : combine(a, b));
}

function endwise(choose: (a: number, b: number) => number): Pointwise['range'] {
  return (a, b) => [choose(a[0], b[0]), choose(a[1], b[1])];
}

function raise(base: Scalar, exponent: Scalar): Scalar {
  if (!scalar.isWhole(exponent) || exponent < 0) return Number(base) ** Number(exponent);
  return scalar.power(base, BigInt(exponent), scalar.bounded);
}

const same: Pointwise = { at: (a) => a, range: (a) => a };
const truth = (): Interval => [0, 1];

const PLAIN: Readonly<Record<Exclude<Elementwise['op'], 'power' | 'polyval' | 'curve'>, Pointwise>> = {
  add: { at: scalar.add, range: plus },
  subtract: { at: scalar.subtract, range: interval.minus, alone: () => interval.ZERO },
  multiply: {
    at: scalar.multiply,
    range: times,
    alone: (a) => interval.raised(a, 2n),
    slope: (_, other) => magnitude(other),
  },
  divide: {
    at: scalar.divide,
    range: (a, b) => (b[0] > 0 || b[1] < 0 ? times(a, [1 / b[1], 1 / b[0]]) : ANYTHING),
  },
  raise: { at: raise, range: () => ANYTHING },
  negate: { at: scalar.negate, range: interval.negated },
  abs: { at: scalar.absolute, range: interval.absolute },
  relu: { at: (a) => (a < 0 ? 0n : a), range: (a) => [Math.max(0, a[0]), Math.max(0, a[1])] },
  max: { at: unlessBlurred((a, b) => (a > b ? a : b)), range: endwise(Math.max) },
  min: { at: unlessBlurred((a, b) => (a < b ? a : b)), range: endwise(Math.min) },
  sign: { at: unlessBlurred((a) => BigInt(a > 0) - BigInt(a < 0)), range: () => [-1, 1] },
  less: { at: unlessBlurred((a, b) => BigInt(a < b)), range: truth },
  equal: { at: unlessBlurred((a, b) => BigInt(Number(scalar.subtract(a, b)) === 0)), range: truth },
  assume: same,
  reveal: same,
};

function power(exponent: bigint): Pointwise {
  return {
    at: (a, _, reduce) => scalar.power(a, exponent, reduce),
    range: (a) => interval.raised(a, exponent),
    slope: (own) => Number(exponent) * magnitude(own) ** Math.max(0, Number(exponent) - 1),
  };
}

function polyval(coefficients: readonly Scalar[]): Pointwise {
  const at: Pointwise['at'] = (x, _, reduce) =>
    coefficients.reduceRight((sum, each) => reduce(scalar.add(scalar.multiply(sum, x), each)));
  const range = (x: Interval): Interval => {
    const terms = coefficients.map((each, degree) => times(point(each), interval.raised(x, BigInt(degree))));
    const horner = coefficients.map(point).reduceRight((sum, each) => plus(times(sum, x), each));
    return interval.overlap(terms.reduce(plus), horner);
  };
  return { at, range, slope: (own) => steepest(onFloats(coefficients), own) };
}

function onFloats(coefficients: readonly Scalar[]): (x: number) => number {
  const floats = Float64Array.from(coefficients, Number);
  return (x) => {
    let sum = floats.at(-1) ?? 0;
    for (let degree = floats.length - 2; degree >= 0; degree -= 1) sum = sum * x + (floats[degree] ?? 0);
    return sum;
  };
}

function pointwise(operation: Elementwise): Pointwise {
  if (operation.op === 'power') return power(operation.exponent);
  if (operation.op === 'polyval') return polyval(operation.coefficients);
  if (operation.op !== 'curve') return PLAIN[operation.op];
  const curve = curveOf(operation);
  return {
    at: (x) => curve.at(Number(x)),
    range: (x) => (isDefinedOn(curve, x) ? curveRange(curve, x) : ANYTHING),
    slope: (own) => steepest(curve.at, own),
  };
}

export const elementwise: Rule<Elementwise> = {
  meaning(operation, { operands, length, reduce }) {
    const [[a, b], { at }] = [pairOf(operands), pointwise(operation)];
    const result: Scalar[] = [];
    for (let index = 0; index < length; index += 1)
      result.push(reduce(at(a[index % a.length] ?? 0, b[index % b.length] ?? 0, reduce)));
    return result;
  },
  ranges(operation, operands) {
    const [[a, b], { range, alone }] = [pairOf(operands), pointwise(operation)];
    // A polynomial's rule is slow, so many ranges go through it as one.
    if (operation.op === 'polyval' && a.ranges.low.length * operation.coefficients.length > 4096)
      return rangesBy(1, () => range(rangeOf(a), rangeOf(a)));
    return pairRanges(a.ranges, b.ranges, (a === b || a.identity === b.identity) && alone ? alone : range);
  },
  sensitivity(operation, operands, index) {
    const [own, other] = [itemAt(operands, index), itemAt(operands, 1 - index)];
    return pointwise(operation).slope?.(rangeOf(own), rangeOf(other)) ?? 1;
  },
};

export const fitted: Rule<Fitted> = {
  meaning: ({ fits }, { operands }) =>
    itemAt(operands, 0).map((unit, index) =>
      chebyshevAt(itemAt(fits, index % fits.length).coefficients, Number(unit)),
    ),
  ranges: ({ fits }) =>
    rangesBy(fits.length, (index) => {
      const most = itemAt(fits, index).coefficients.reduce((sum, each) => sum + Math.abs(each), 0);
      return [-most, most];
    }),
  sensitivity: ({ fits }) =>
    fits.reduce(
      (most, { range, exact }) => Math.max(most, (steepest(exact, range) * (range[1] - range[0])) / 2),
      0,
    ),
};
