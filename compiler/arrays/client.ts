// How precise a revealed value has to be, for what the client makes of it.
import type { Scalar } from '../../formats/common/values.ts';
import { type CheckedOutput, isClient, itemAt, type Node, rangeOf } from '../graph/nodes.ts';
import { isComparison } from '../graph/operations/index.ts';
import { ancestry, evaluateFrom, revealsUnder } from '../graph/walks.ts';
import { magnitude } from '../interval.ts';
import { largestOf } from './accuracy.ts';
import { elementsOf, type Meanings } from './meaning.ts';

/** The nodes whose errors tell whether an output is good. A label has no error of its own, so its scores stand for it. */
export function gaugesOf(output: Node): Node[] {
  const comparisons = ancestry([output], (node) => !isClient(node)).filter(
    (node) => isClient(node) && isComparison(node),
  );
  const scores = comparisons.flatMap(({ operands }) => operands.filter(isClient));
  return comparisons.includes(output) ? scores : [output, ...scores];
}

export function largestGap(a: readonly (readonly Scalar[])[], b: readonly (readonly Scalar[])[]): number {
  let gap = 0;
  for (const [index, values] of a.entries())
    values.forEach(
      (value, element) => (gap = Math.max(gap, Math.abs(Number(value) - Number(b[index]?.[element])))),
    );
  return Number.isNaN(gap) ? Infinity : gap;
}

const SIGNS: readonly ((element: number) => number)[] = [
  () => 1,
  (element) => (element % 2) * 2 - 1,
  (element) => (Math.imul(element + 1, 0x9e37_79b9) >> 31) | 1,
];

/**
 * Measured at the data, as a quotient's worst case over the ranges is endless. Where the data happens to be
 * insensitive, as a softmax with a clear winner is, other data will not be, so the allowance is capped.
 */
function revealedPrecisions(
  output: Node,
  precision: number,
  meaningOf: (node: Node) => readonly Scalar[] | null,
): [Node, number][] {
  const [reveals, gauges] = [revealsUnder(output), gaugesOf(output)];
  const given = new Map<Node, readonly Scalar[]>(reveals.map((reveal) => [reveal, meaningOf(reveal) ?? []]));
  const exact = reveals.every(meaningOf) ? evaluateFrom(given, gauges) : null;
  return reveals.map((reveal) => {
    const values = given.get(reveal) ?? [];
    const nudge = 1e-7 * (largestOf(values) || 1e-3);
    const gains = SIGNS.map((sign) => {
      const nudged = new Map(given).set(
        reveal,
        values.map((value, element) => Number(value) + sign(element) * nudge),
      );
      return exact ? largestGap(exact, evaluateFrom(nudged, gauges) ?? []) / nudge : 1;
    });
    const gain = Math.max(...gains.map((each) => (Number.isFinite(each) && each < 0.1 / nudge ? each : 1)));
    const cap = Math.max(precision, 1e-6 * Math.min(magnitude(rangeOf(reveal)), 100 * largestOf(values)));
    return [reveal.operands[0] ?? reveal, Math.min(cap, precision / (gain * reveals.length))];
  });
}

/** For each secret value that is decrypted, the least of the errors that its outputs allow. */
export function decryptedPrecisions(
  outputs: readonly CheckedOutput[],
  precisions: readonly number[],
  { of }: Meanings,
): Map<Node, number> {
  const meaningOf = (node: Node): Scalar[] | null => {
    const slots = of(node);
    return slots && elementsOf(slots, node.length);
  };
  const least = new Map<Node, number>();
  for (const [index, { node }] of outputs.entries()) {
    if (!node) continue;
    const precision = itemAt(precisions, index);
    const shares: [Node, number][] = isClient(node)
      ? revealedPrecisions(node, precision, meaningOf)
      : [[node, precision]];
    for (const [secret, share] of shares) least.set(secret, Math.min(share, least.get(secret) ?? Infinity));
  }
  return least;
}
