import type { Interval, Scalar } from '../../formats/common/values.ts';
import * as interval from '../interval.ts';
import { operations } from '../operations.ts';
import { curveRange } from './curves.ts';
import {
  applyRule,
  type CallNode,
  type Formula,
  type FormulaRules,
  itemAt,
  type Node,
  pairOf,
  rangeOf,
  rotated,
  type Shape,
  wholeRangeOf,
  zipped,
} from './nodes.ts';

const { hull, minus, plus, point, times, ZERO } = interval;

interface Operands {
  a: Node;
  b: Node;
}

function total({ bounds, length }: Pick<Shape, 'bounds' | 'length'>): Interval {
  return bounds.length === 1 ? times(itemAt(bounds, 0), point(length)) : bounds.reduce(plus);
}

function polynomialRange(coefficients: readonly Scalar[], x: Interval): Interval {
  const terms = coefficients.map((coefficient, power) =>
    times(point(coefficient), interval.raised(x, BigInt(power))),
  );
  const horner = coefficients.map(point).reduceRight((sum, coefficient) => plus(times(sum, x), coefficient));
  return interval.overlap(terms.reduce(plus), horner);
}

function rowRange(row: readonly Scalar[], bounds: readonly Interval[]): Interval {
  return row.reduce((sum, weight, index) => plus(sum, times(point(weight), itemAt(bounds, index))), ZERO);
}

function endwise(choose: (a: number, b: number) => number): (a: Interval, b: Interval) => Interval {
  return (a, b) => [choose(a[0], b[0]), choose(a[1], b[1])];
}

const formulaRules: FormulaRules<Operands, Interval[]> = {
  add: ({ a, b }) => zipped(a.bounds, b.bounds, plus),
  subtract: ({ a, b }) => (a.identity === b.identity ? [ZERO] : zipped(a.bounds, b.bounds, minus)),
  multiply: ({ a, b }) =>
    a.identity === b.identity
      ? a.bounds.map((x) => interval.raised(x, 2n))
      : zipped(a.bounds, b.bounds, times),
  negate: ({ a }) => a.bounds.map(interval.negated),
  power: ({ a }, { exponent }) => a.bounds.map((x) => interval.raised(x, exponent)),
  sum: ({ a }) => [total(a)],
  mean: ({ a }) => [times(total(a), point(1 / a.length))],
  variance: ({ a }) => [[0, (interval.magnitude(minus(rangeOf(a), rangeOf(a))) / 2) ** 2]],
  rotate: ({ a }, { steps }) => rotated(a.bounds, steps),
  index: ({ a }, { index }) => [itemAt(a.bounds, index)],
  matvec: ({ a }, { rows }) => rows.map((row) => rowRange(row, a.bounds)),
  polyval: ({ a }, { coefficients }) => [polynomialRange(coefficients, rangeOf(a))],
  assume: ({ a }, { range }) => a.bounds.map((x) => interval.overlap(x, range)),
  curve: ({ a }, { curve }) => a.bounds.map((x) => curveRange(curve, x)),
  abs: ({ a }) => a.bounds.map(interval.absolute),
  relu: ({ a }) => zipped(a.bounds, [ZERO], endwise(Math.max)),
  max: ({ a, b }) => zipped(a.bounds, b.bounds, endwise(Math.max)),
  min: ({ a, b }) => zipped(a.bounds, b.bounds, endwise(Math.min)),
  sign: () => [[-1, 1]],
  less: () => [[0, 1]],
  equal: () => [[0, 1]],
};

/** Interval arithmetic, value by value where data makes them differ. */
export function formulaBounds(formula: Formula, operands: readonly Node[]): Interval[] {
  const [a, b] = pairOf(operands);
  return applyRule(formulaRules, formula, { a, b });
}

type Call = Pick<CallNode, 'op' | 'argument' | 'operands' | 'encoding' | 'length'>;

const MOVES = new Set(['rotate_rows', 'rotate_columns', 'rotate_vector', 'apply_galois']);

export function movesSlots({ op }: Pick<CallNode, 'op'>): boolean {
  return MOVES.has(op);
}

function combine({ op, argument = 1, operands }: Call, ranges: Interval[]): Interval {
  const isSquare = op === 'multiply' && operands[0] === operands[1];
  return operations[isSquare ? 'square' : op].range?.(ranges, argument) ?? itemAt(ranges, 0);
}

/** The sum of a polynomial's magnitudes bounds each coefficient, and that of a product is at most their product. */
function polynomialBounds(call: Call): Pick<Shape, 'bounds' | 'pad'> {
  const sums = call.operands.map((operand): Interval => {
    const sum = operand.fills ? 0 : interval.magnitude(operand.pad);
    const most = sum > 0 ? sum : interval.magnitude(rangeOf(operand)) * operand.length;
    return [-most, most];
  });
  const most = interval.magnitude(combine(call, sums));
  return { bounds: [[-most, most]], pad: [-most, most] };
}

/** The ranges of a call on other values. A call works on every slot, so the unused ones count. */
export function callBounds(call: Call): Pick<Shape, 'bounds' | 'pad'> {
  const { operands, length } = call;
  const first = itemAt(operands, 0);
  const keepsValues = !operations[call.op].range && !movesSlots(call);
  if (keepsValues && first.length === length) return { bounds: first.bounds, pad: first.pad };
  if (call.encoding === 'coefficients') return polynomialBounds(call);
  const moved = movesSlots(call);
  const used = operands.map((operand) =>
    moved || operand.length < length ? wholeRangeOf(operand) : rangeOf(operand),
  );
  const unused = operands.map((operand) =>
    moved || operand.length > length ? hull(rangeOf(operand), operand.pad) : operand.pad,
  );
  return { bounds: [combine(call, used)], pad: combine(call, unused) };
}
