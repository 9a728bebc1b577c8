// How precise a revealed value has to be, for what the client makes of it.
import type { Scalar } from '../../formats/common/values.ts';
import { type Checked, isClient, itemAt, type Node, rangeOf } from '../graph/nodes.ts';
import { isComparison } from '../graph/operations/index.ts';
import { ancestry, evaluateFrom, revealsUnder } from '../graph/walks.ts';
import { magnitude } from '../interval.ts';
import { largestOf } from './accuracy.ts';
import { elementsOf, type Meanings } from './meaning.ts';
import { type Inputs, sampleRuns } from './samples.ts';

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

/** By how much the client magnifies an error in one revealed value, where all of them are as `given`. */
function gainAt(given: Inputs, reveal: Node, gauges: readonly Node[]): number {
  const [exact, values] = [evaluateFrom(given, gauges), given.get(reveal) ?? []];
  if (!exact) return 1;
  const nudge = 1e-7 * (largestOf(values) || 1e-3);
  const gains = SIGNS.map((sign) => {
    const nudged = new Map(given).set(
      reveal,
      values.map((value, element) => Number(value) + sign(element) * nudge),
    );
    return largestGap(exact, evaluateFrom(nudged, gauges) ?? []) / nudge;
  });
  return Math.max(...gains.map((each) => (Number.isFinite(each) && each < 0.1 / nudge ? each : 1)));
}

const steepest = new WeakMap<Node, number[]>();

/** The largest gain of each of an output's revealed values. Zero where there are no samples. */
function gainsOnSamples(checked: Checked, output: Node): number[] {
  const known = steepest.get(output);
  if (known) return known;
  const [reveals, gauges] = [revealsUnder(output), gaugesOf(output)];
  const points = sampleRuns(checked).flatMap((inputs) => {
    const values = evaluateFrom(inputs, reveals);
    return values ? [new Map(reveals.map((reveal, index) => [reveal, itemAt(values, index)]))] : [];
  });
  const gains = reveals.map((reveal) =>
    points.reduce((most, given) => Math.max(most, gainAt(given, reveal, gauges)), 0),
  );
  steepest.set(output, gains);
  return gains;
}

/**
 * Measured at the data and the samples, as a quotient's worst case over the ranges is endless. Where those happen to be
 * insensitive, as a softmax with a clear winner is, other data will not be, so the allowance is capped.
 */
function revealedPrecisions(
  checked: Checked,
  output: Node,
  precision: number,
  meaningOf: (node: Node) => readonly Scalar[] | null,
): [Node, number][] {
  const [reveals, gauges] = [revealsUnder(output), gaugesOf(output)];
  const given = new Map<Node, readonly Scalar[]>(reveals.map((reveal) => [reveal, meaningOf(reveal) ?? []]));
  const [isKnown, onSamples] = [reveals.every(meaningOf), gainsOnSamples(checked, output)];
  return reveals.map((reveal, index) => {
    const gain = Math.max(isKnown ? gainAt(given, reveal, gauges) : 1, itemAt(onSamples, index));
    const size = Math.min(magnitude(rangeOf(reveal)), 100 * largestOf(given.get(reveal) ?? []));
    const cap = Math.max(precision, 1e-6 * size);
    return [reveal.operands[0] ?? reveal, Math.min(cap, precision / (gain * reveals.length))];
  });
}

/** For each secret value that is decrypted, the least of the errors that its outputs allow. */
export function decryptedPrecisions(
  checked: Checked,
  precisions: readonly number[],
  { of }: Meanings,
): Map<Node, number> {
  const meaningOf = (node: Node): Scalar[] | null => {
    const slots = of(node);
    return slots && elementsOf(slots, node.length);
  };
  const least = new Map<Node, number>();
  for (const [index, { node }] of checked.outputs.entries()) {
    if (!node) continue;
    const precision = itemAt(precisions, index);
    const shares: [Node, number][] = isClient(node)
      ? revealedPrecisions(checked, node, precision, meaningOf)
      : [[node, precision]];
    for (const [secret, share] of shares) least.set(secret, Math.min(share, least.get(secret) ?? Infinity));
  }
  return least;
}
