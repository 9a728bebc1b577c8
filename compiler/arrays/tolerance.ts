// The pass that shares out the precision of what is decrypted among the approximations that lead to it.
import type { Slots } from '../clear/slots.ts';
import type { Settings } from '../front/settings/settings.ts';
import {
  type Allowance,
  type Checked,
  type FormulaNode,
  isClient,
  itemAt,
  type Node,
  rangeOf,
} from '../graph/nodes.ts';
import { isApproximated, isComparison, sensitivityOf } from '../graph/operations/index.ts';
import { magnitude } from '../interval.ts';
import { MULTIPLICATIONS } from '../steps/call.ts';
import { defaultAccuracy, largestOf } from './accuracy.ts';
import { resolutionOf } from './blur.ts';

/** The rest of an output's precision is left for CKKS's own error. */
const APPROXIMATIONS_SHARE = 0.75;
/** What they may take on the samples. Other inputs may need more. */
export const SHARE_ON_SAMPLES = 0.4;

export function approximationsShare({ sampled }: Node): number {
  return sampled === null ? APPROXIMATIONS_SHARE : 1.5 * SHARE_ON_SAMPLES;
}

const size = (node: Node): number => magnitude(rangeOf(node));

/** By how much a node can magnify an error in an operand. */
function slopeOf(node: Node, index: number): number {
  if (node.type === 'formula') return sensitivityOf(node, index);
  if (node.type === 'data' || !MULTIPLICATIONS.has(node.op)) return 1;
  return size(itemAt(node.operands, 1 - index)) * (node.op === 'square' ? 2 : 1);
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
    const operands =
      isComparison(node) || (isClient(node) && node.formula.op !== 'reveal') ? [] : node.operands;
    errors.set(
      node,
      operands.reduce((sum, operand, index) => sum + slopeOf(node, index) * of(operand), own(node)),
    );
  }
  return of;
}

export function isSecretApproximation(node: Node): node is FormulaNode & { client: false } {
  return node.type === 'formula' && !node.client && isApproximated(node.formula);
}

/** How many approximations add their error to each value. A comparison wipes out those before it. */
export function countApproximations({ nodes }: Pick<Checked, 'nodes'>): (node: Node) => number {
  const counts = new Map<Node, number>();
  const of = (node: Node): number => counts.get(node) ?? 0;
  for (const node of nodes) {
    const own = Number(isSecretApproximation(node));
    counts.set(
      node,
      own && isComparison(node) ? 1 : node.operands.reduce((sum, operand) => sum + of(operand), own),
    );
  }
  return of;
}

/** `precisions` are those of the secret values that are decrypted. */
export function shareTolerances(
  checked: Checked,
  precisions: ReadonlyMap<Node, number>,
  settings: Settings,
): (node: FormulaNode) => Allowance {
  const count = countApproximations(checked);
  const allowed = new Map(
    Array.from(precisions, ([node, precision]) => [node, APPROXIMATIONS_SHARE * precision]),
  );
  const of = (node: Node): number =>
    allowed.get(node) ?? APPROXIMATIONS_SHARE * (settings.precision ?? defaultAccuracy(size(node)).limit);
  for (const node of checked.nodes.toReversed()) {
    for (const [index, operand] of isClient(node) ? [] : node.operands.entries()) {
      if (count(operand) === 0) continue;
      const share =
        node.type === 'formula' && isComparison(node)
          ? resolutionOf(node, settings) / 10
          : (of(node) * count(operand)) / count(node) / slopeOf(node, index);
      // However little an error matters here, it must not carry the value far out of its range.
      allowed.set(
        operand,
        Math.min(share, 0.02 * Math.max(size(operand), 1e-3), allowed.get(operand) ?? Infinity),
      );
    }
  }
  return (node) => ({
    tolerance: of(node) / Math.max(1, count(node)),
    slack: node.operands.reduce((errors, operand) => errors + (count(operand) === 0 ? 0 : of(operand)), 0),
    resolution: resolutionOf(node, settings),
  });
}
