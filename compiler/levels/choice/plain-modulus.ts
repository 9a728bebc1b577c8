import { batchingPrime, largestPrimes } from '../../../formats/parameters/primes.ts';
import { MAX_DEGREE, MAX_PRIME_BITS } from '../../../formats/parameters/tables.ts';
import { isClient, isOp, type Node, pairOf, rangeOf, wholeRangeOf } from '../../graph/nodes.ts';
import { revealsUnder } from '../../graph/walks.ts';
import { hullOf, magnitude, minus } from '../../interval.ts';
import type { Plan } from '../../plan.ts';
import { resolveParameters } from '../../front/settings/resolve.ts';

/** How much of the script a plain modulus holds, from the most to the least that still gives right outputs. */
export type Reach = 'every-line' | 'outputs' | 'this-data';

export interface Largest {
  size: number;
  node: Node | null;
}

function isLoaded(plan: Plan): boolean {
  return plan.checked.nodes.some((node) => node.type === 'call' && node.op === 'load');
}

/** What must be encoded, and the differences that a comparison must tell from zero. */
function indispensable({ checked }: Plan, reach: Reach): Largest[] {
  return checked.nodes.flatMap((node): Largest[] => {
    if (isClient(node)) return [];
    if (isOp(node, 'equal'))
      return [{ node, size: magnitude(minus(...pairOf(node.operands.map(rangeOf)))) / 2 }];
    if (isOp(node, 'less'))
      return [{ node, size: magnitude(minus(...pairOf(node.operands.map(rangeOf)))) / 2 + 1 }];
    const isInput =
      node.type === 'call' &&
      (node.data !== undefined || (node.op.startsWith('encrypt') && reach !== 'this-data'));
    return isInput && !node.wraps ? [{ node, size: magnitude(rangeOf(node)) }] : [];
  });
}

function results(plan: Plan, reach: Reach): Largest[] {
  const { checked, scheme, settings } = plan;
  if (settings.integers === 'modular') return [];
  const decrypted = checked.outputs.flatMap((output) =>
    output.node && isClient(output.node)
      ? revealsUnder(output.node).map((node) => ({ ...output, node, from: 0, to: node.length }))
      : [output],
  );
  const outputs = decrypted.flatMap(({ node, ...output }) =>
    node && !node.wraps ? [{ ...output, node }] : [],
  );
  if (reach === 'this-data') {
    const roomy = resolveParameters(
      scheme,
      { degree: MAX_DEGREE, coeffModulus: 'default', plainModulus: { value: batchingPrime(MAX_DEGREE, 60) } },
      settings,
    );
    return outputs.map((output) => ({
      node: output.node,
      size: magnitude(hullOf(plan.expected(output, roomy) ?? [])),
    }));
  }
  const lines =
    reach === 'every-line'
      ? checked.values.flatMap(({ node }) =>
          node && node.type !== 'data' && !node.wraps && !isClient(node) ? [node] : [],
        )
      : [];
  return [
    ...lines.map((node) => ({ node, size: magnitude(rangeOf(node)) })),
    ...outputs.map(({ node, to }) => ({
      node,
      size: magnitude(to > node.length ? wholeRangeOf(node) : rangeOf(node)),
    })),
  ];
}

/** The values that the plain modulus must hold, in the order of their lines. */
export function valuesToHold(plan: Plan, reach: Reach): Largest[] {
  const all = [...indispensable(plan, reach), ...results(plan, reach)].toSorted(
    (a, b) => (a.node?.id ?? 0) - (b.node?.id ?? 0),
  );
  // What comes from a file has no known range, and wrapping arithmetic has no size of its own.
  const usual = isLoaded(plan) ? 2 ** 18 : plan.settings.integers === 'modular' ? 2 ** 16 : 1;
  return [{ size: usual, node: null }, ...all.filter(({ size }) => size < Infinity || !isLoaded(plan))];
}

function leastModulus({ settings }: Plan, size: number): number {
  // Ranges are floats, so past 2^53 they may be a little low.
  return (settings.integers === 'signed' ? 2 * size : size) * (1 + 2 ** -40);
}

/** Whether a plain modulus holds the outputs over their ranges, or, where none could, for this data. */
export function holdsOutputs(plan: Plan, plainModulus: bigint | null): boolean {
  if (plainModulus === null || plan.settings.integers === 'modular') return true;
  const least = (reach: Reach): number =>
    valuesToHold(plan, reach).reduce((most, { size }) => Math.max(most, leastModulus(plan, size)), 0);
  const overRanges = least('outputs');
  return plainModulus > (overRanges < 2 ** MAX_PRIME_BITS ? overRanges : least('this-data'));
}

/** The sizes of the batching primes that hold this magnitude, smallest first. */
export function* plainModulusBits(plan: Plan, degree: number, size: number): Generator<number> {
  const least = leastModulus(plan, size);
  for (let bits = Math.log2(degree) + 2; bits <= MAX_PRIME_BITS; bits += 1) {
    if (2 ** bits > least && (largestPrimes(degree, bits, 1)[0] ?? 0n) > least) yield bits;
  }
}
