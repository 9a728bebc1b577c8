// Under CKKS, a comparison of values that lie too close together has no sure answer.
import type { Diagnostic } from '../../formats/common/diagnostic.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { shown } from '../../formats/common/words.ts';
import { withFrames } from '../frames.ts';
import type { Settings } from '../front/settings/settings.ts';
import { type FormulaNode, itemAt, rangeOf } from '../graph/nodes.ts';
import { isComparison } from '../graph/operations/index.ts';
import { membersOf } from '../graph/operations/total.ts';
import { hull } from '../interval.ts';
import { defaultAccuracy } from './accuracy.ts';

/** The client compares exactly, but each of two values may be off by the precision. */
export function resolutionOf({ operands, client }: FormulaNode, { resolution, precision }: Settings): number {
  if (client) return 2 * (precision ?? defaultAccuracy(1).aim);
  const [low, high] = operands.map(rangeOf).reduce(hull);
  return resolution ?? 0.05 * (high - low || 1);
}

function gapAt({ formula }: FormulaNode, operands: readonly Scalar[][], element: number): number {
  const [a, b = [0]] = [itemAt(operands, 0), operands[1]];
  if (formula.op !== 'total') return Math.abs(Number(a[element % a.length]) - Number(b[element % b.length]));
  const sorted = Float64Array.from(membersOf(formula, a, element), Number).sort();
  const [first = 0, second = Infinity] =
    formula.of === 'max' || formula.of === 'argmax' ? sorted.reverse() : sorted;
  return Math.abs(first - second);
}

function warningFor(node: FormulaNode, element: number, gap: number, resolution: number): Diagnostic {
  const sides = node.formula.op === 'total' ? 'the two leading values' : 'the two sides';
  const what =
    node.formula.op === 'sign' ? `the value is ${shown(gap)} from zero` : `${sides} differ by ${shown(gap)}`;
  const cure =
    gap === 0 ? 'Equal values come out halfway.' : 'Set a finer resolution, which takes more levels.';
  const message = node.client
    ? `At index ${element} ${what}, which the error of the encryption may outweigh, so the answer may go either way. A finer precision tells closer values apart.`
    : `At index ${element} ${what}, which is under the resolution ${shown(resolution)}, so the answer blurs there. ${cure}`;
  return {
    code: 'too-close',
    severity: 'warning',
    span: node.span,
    message: withFrames(message, node.within),
    fixes: [],
  };
}

/** Null where nothing blurs. */
export function blurOf(
  node: FormulaNode,
  operands: readonly Scalar[][],
  settings: Settings,
): { at: (element: number) => boolean; warning: Diagnostic } | null {
  if (!isComparison(node)) return null;
  const resolution = resolutionOf(node, settings);
  // Values that are exactly the resolution apart are told apart, though floats may put them a hair closer.
  const at = (element: number): boolean => gapAt(node, operands, element) < resolution * (1 - 1e-9);
  for (let element = 0; element < node.length; element += 1)
    if (at(element))
      return { at, warning: warningFor(node, element, gapAt(node, operands, element), resolution) };
  return null;
}
