import type { Interval } from '../../formats/common/values.ts';
import type { Slots } from '../clear/slots.ts';
import { APPROXIMATED } from '../front/formulas.ts';
import type { Settings } from '../front/settings/settings.ts';
import {
  applyRule,
  type Checked,
  type FormulaNode,
  type FormulaRules,
  type Node,
  pairOf,
  rangeOf,
} from '../graph/nodes.ts';
import { hull, magnitude } from '../interval.ts';
import { MULTIPLICATIONS } from '../steps/call.ts';
import { defaultAccuracy, largestOf } from './accuracy.ts';

// The pass that shares out each output's precision among the approximations that lead to it.

/** The rest of an output's precision is left for CKKS's own error. */
export const APPROXIMATIONS_SHARE = 0.75;

export function resolutionOf({ operands }: FormulaNode, { resolution }: Settings): number {
  const [low, high] = operands.map(rangeOf).reduce(hull);
  return resolution ?? 0.05 * (high - low || 1);
}

export function isComparison(node: Node): boolean {
  return node.type === 'formula' && (node.formula.op === 'sign' || node.formula.op === 'less');
}

interface Slope {
  operand: Node;
  other: Node;
}

function steepest(at: (x: number) => number, [low, high]: Interval): number {
  const x = (index: number): number => low + (high - low) * Math.sin((Math.PI * index) / 2048) ** 2;
  return Math.max(
    0,
    ...Array.from(
      { length: 1024 },
      (_, index) => Math.abs((at(x(index + 1)) - at(x(index))) / (x(index + 1) - x(index))) || 0,
    ),
  );
}

const size = (node: Node): number => magnitude(rangeOf(node));
const level = (): number => 1;

/** By how much an operator can magnify an error in an operand. */
const slopes: FormulaRules<Slope, number> = {
  add: level,
  subtract: level,
  multiply: ({ other }) => size(other),
  negate: level,
  power: ({ operand }, { exponent }) => Number(exponent) * size(operand) ** Math.max(0, Number(exponent) - 1),
  sum: ({ operand }) => operand.length,
  mean: level,
  variance: ({ operand }) => rangeOf(operand)[1] - rangeOf(operand)[0],
  rotate: level,
  index: level,
  matvec: (_, { rows }) =>
    rows.reduce(
      (most, row) =>
        Math.max(
          most,
          row.reduce<number>((sum, weight) => sum + Math.abs(Number(weight)), 0),
        ),
      0,
    ),
  polyval: ({ operand }, { coefficients }) =>
    steepest(
      (x) => coefficients.reduceRight<number>((sum, value) => sum * x + Number(value), 0),
      rangeOf(operand),
    ),
  assume: level,
  curve: ({ operand }, { curve }) => steepest(curve.at, rangeOf(operand)),
  abs: level,
  relu: level,
  max: level,
  min: level,
  sign: level,
  less: level,
  equal: level,
};

function slopeOf(node: Node, index: number): number {
  const [a, b] = pairOf(node.operands);
  const slope = index === 0 ? { operand: a, other: b } : { operand: b, other: a };
  if (node.type === 'formula') return applyRule(slopes, node.formula, slope);
  if (node.type === 'data' || !MULTIPLICATIONS.has(node.op)) return 1;
  return size(slope.other) * (node.op === 'square' ? 2 : 1);
}

/** About how far floating point may leave each cleartext from its true value. A result below that is a zero. */
export function roundingErrors(
  { nodes }: Checked,
  meaningOf: (node: Node) => Slots | null,
): (node: Node) => number {
  const errors = new Map<Node, number>();
  const own = (node: Node): number => {
    const slots = meaningOf(node);
    return 2 ** -50 * (slots ? Math.max(largestOf(slots.head), largestOf([slots.rest])) : size(node));
  };
  const of = (node: Node): number => errors.get(node) ?? own(node);
  for (const node of nodes) {
    const operands = isComparison(node) ? [] : node.operands;
    errors.set(
      node,
      operands.reduce((sum, operand, index) => sum + slopeOf(node, index) * of(operand), own(node)),
    );
  }
  return of;
}

/** How many approximations add their error to each value. A comparison wipes out those before it. */
export function countApproximations({ nodes }: Checked): (node: Node) => number {
  const counts = new Map<Node, number>();
  const of = (node: Node): number => counts.get(node) ?? 0;
  for (const node of nodes) {
    const own = Number(node.type === 'formula' && APPROXIMATED.has(node.formula.op));
    counts.set(node, isComparison(node) ? 1 : node.operands.reduce((sum, operand) => sum + of(operand), own));
  }
  return of;
}

export interface Tolerances {
  /** The error that a node's own approximation may have. */
  own: (node: Node) => number;
  /** The error that all approximations up to a node may leave in it. */
  inherited: (node: Node) => number;
}

export function shareTolerances(
  checked: Checked,
  precisions: readonly number[],
  settings: Settings,
): Tolerances {
  const count = countApproximations(checked);
  const allowed = new Map<Node, number>();
  const allow = (node: Node, error: number): void =>
    void allowed.set(node, Math.min(error, allowed.get(node) ?? Infinity));
  const of = (node: Node): number =>
    allowed.get(node) ?? APPROXIMATIONS_SHARE * (settings.precision ?? defaultAccuracy(size(node)).limit);
  for (const [index, { node }] of checked.outputs.entries())
    if (node) allow(node, APPROXIMATIONS_SHARE * (precisions[index] ?? 1));
  for (const node of checked.nodes.toReversed()) {
    for (const [index, operand] of node.operands.entries()) {
      if (count(operand) === 0) continue;
      const share =
        node.type === 'formula' && isComparison(node)
          ? resolutionOf(node, settings) / 10
          : (of(node) * count(operand)) / count(node) / slopeOf(node, index);
      // However little an error matters here, it must not carry the value far out of its range.
      allow(operand, Math.min(share, 0.02 * Math.max(size(operand), 1e-3)));
    }
  }
  return {
    own: (node) => of(node) / Math.max(1, count(node)),
    inherited: (node) => (count(node) === 0 ? 0 : of(node)),
  };
}
