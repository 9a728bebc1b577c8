import type { Scalar } from '../../formats/common/values.ts';
import {
  applyRule,
  type Formula,
  type FormulaRules,
  itemAt,
  pairOf,
  rotated,
  zipped,
} from '../graph/nodes.ts';
import { absolute, add, divide, multiply, negate, power, type Reduce, subtract } from './scalar.ts';

interface Operands {
  a: Scalar[];
  b: Scalar[];
  reduce: Reduce;
}

function total(values: readonly Scalar[]): Scalar {
  return values.reduce(add, 0n);
}

function mean(values: readonly Scalar[]): Scalar {
  return divide(total(values), BigInt(values.length));
}

/** NaN marks a value that hangs on a blurred comparison, and must not be lost in the next one. */
function unlessBlurred(combine: (a: Scalar, b: Scalar) => Scalar): (a: Scalar, b: Scalar) => Scalar {
  return (a, b) => (Number.isNaN(a) || Number.isNaN(b) ? NaN : combine(a, b));
}

const larger = unlessBlurred((a, b) => (a > b ? a : b));

const rules: FormulaRules<Operands, Scalar[]> = {
  add: ({ a, b }) => zipped(a, b, add),
  subtract: ({ a, b }) => zipped(a, b, subtract),
  multiply: ({ a, b }) => zipped(a, b, multiply),
  negate: ({ a }) => a.map(negate),
  power: ({ a, reduce }, { exponent }) => a.map((value) => power(value, exponent, reduce)),
  sum: ({ a }) => [total(a)],
  mean: ({ a }) => [mean(a)],
  variance: ({ a }) => [mean(zipped(a, [mean(a)], subtract).map((gap) => multiply(gap, gap)))],
  rotate: ({ a }, { steps }) => rotated(a, steps),
  index: ({ a }, { index }) => [itemAt(a, index)],
  matvec: ({ a }, { rows }) =>
    rows.map((row) => total(zipped(row, a, (weight, x) => (weight === 0 ? 0 : multiply(weight, x))))),
  polyval: ({ a, reduce }, { coefficients }) =>
    a.map((x) => coefficients.reduceRight((sum, coefficient) => reduce(add(multiply(sum, x), coefficient)))),
  assume: ({ a }) => a,
  curve: ({ a }, { curve }) => a.map((x) => curve.at(Number(x))),
  abs: ({ a }) => a.map(absolute),
  relu: ({ a }) => zipped(a, [0n], larger),
  max: ({ a, b }) => zipped(a, b, larger),
  min: ({ a, b }) =>
    zipped(
      a,
      b,
      unlessBlurred((x, y) => (x < y ? x : y)),
    ),
  sign: ({ a }) =>
    zipped(
      a,
      [0n],
      unlessBlurred((x) => BigInt(x > 0) - BigInt(x < 0)),
    ),
  less: ({ a, b }) =>
    zipped(
      a,
      b,
      unlessBlurred((x, y) => BigInt(x < y)),
    ),
  equal: ({ a, b }) => zipped(a, b, (x, y) => BigInt(Number(subtract(x, y)) === 0)),
};

/** What a formula means on cleartext, over each operand's own length. */
export function clearFormula(formula: Formula, operands: readonly Scalar[][], reduce: Reduce): Scalar[] {
  const [a, b] = pairOf(operands);
  return applyRule(rules, formula, { a, b, reduce }).map(reduce);
}
