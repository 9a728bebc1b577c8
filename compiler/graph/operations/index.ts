import type { Scalar } from '../../../formats/common/values.ts';
import { elementCount, type Elementwise, type Ranges, type Shape } from '../model.ts';
import type { Formula, FormulaNode, Node } from '../nodes.ts';
import { shortened } from '../ranges.ts';
import { elementwise, fitted } from './elementwise.ts';
import { gather } from './gather.ts';
import { linear } from './linear.ts';
import { matmul } from './matmul.ts';
import type { Evaluation, Rule } from './rule.ts';
import { total } from './total.ts';

const STRUCTURAL = { gather, total, linear, matmul, fitted };

export function isElementwise(formula: Formula): formula is Elementwise {
  return !Object.hasOwn(STRUCTURAL, formula.op);
}

function ruleOf(formula: Formula): Rule<Formula> {
  return (isElementwise(formula) ? elementwise : STRUCTURAL[formula.op]) as Rule<Formula>;
}

/** What an operation means on cleartext. */
export function meaningOf(formula: Formula, evaluation: Evaluation): Scalar[] {
  return ruleOf(formula).meaning(formula, evaluation);
}

export function rangesOf(formula: Formula, operands: readonly Node[], shape: Shape): Ranges {
  return shortened(ruleOf(formula).ranges(formula, operands, elementCount(shape)), shape);
}

export function sensitivityOf({ formula, operands }: FormulaNode, index: number): number {
  return ruleOf(formula).sensitivity(formula, operands, index);
}

/** Whether a small change of an operand can make its result jump. */
export function isComparison(node: Node): boolean {
  if (node.type !== 'formula') return false;
  const { formula } = node;
  if (formula.op !== 'total') return formula.op === 'sign' || formula.op === 'less';
  return formula.of === 'argmax' || formula.of === 'argmin' || (!node.client && isExtreme(formula));
}

export function isExtreme(formula: Formula): boolean {
  return formula.op === 'total' && formula.of !== 'sum' && formula.of !== 'variance';
}

const APPROXIMATED: ReadonlySet<Formula['op']> = new Set([
  'curve',
  'abs',
  'relu',
  'max',
  'min',
  'sign',
  'less',
  'equal',
  'fitted',
]);

/** Whether CKKS can only come close to it. */
export function isApproximated(formula: Formula): boolean {
  return APPROXIMATED.has(formula.op) || isExtreme(formula);
}
