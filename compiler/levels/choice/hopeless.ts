// Degrees that cannot serve a CKKS script, told without trying a chain.
import { MAX_DEGREE, MAX_PRIMES, maxModulusBits } from '../../../formats/parameters/tables.ts';
import { isWhole } from '../../clear/scalar.ts';
import { isClient, isOp, type Node } from '../../graph/nodes.ts';
import { Plan } from '../../plan.ts';
import { MULTIPLICATIONS } from '../../steps/call.ts';
import { circuitAt, givenScale, roughParameters } from './ckks-needs.ts';
import { type Bounds, type Need, Search } from './search.ts';

export const LEAST_SCALE_BITS = 20;
/** The share of what a smaller degree needs that a larger one surely needs too. Another layout may save a few levels. */
const LEAST_SHARE = 0.7;

/** A product that the script calls for itself may stay unrescaled, and a scale that it sets may be tiny. */
function takesAllLevels(plan: Plan): boolean {
  return (
    givenScale(plan) === undefined &&
    plan.checked.nodes.every((node) => node.type !== 'call' || !MULTIPLICATIONS.has(node.op))
  );
}

/** By the matrices and powers alone, which needs no layout. */
function leastLevels(plan: Plan, degree: number): number {
  const levels = new Map<Node, number>();
  for (const node of plan.graphUnder(roughParameters(plan, degree)).nodes) {
    const before = node.operands.reduce((most, operand) => Math.max(most, levels.get(operand) ?? 0), 0);
    const isMap = isOp(node, 'linear') && !isWhole(node.formula.matrix.weights[0] ?? 0);
    levels.set(
      node,
      isClient(node) ? 0 : before + Number(isMap || (isOp(node, 'power') && node.formula.exponent > 1n)),
    );
  }
  return levels.values().reduce((most, each) => Math.max(most, each), 0);
}

function rulesOut({ bits, isEndless = false }: Need, bound: number): boolean {
  return isEndless || (Number.isFinite(bits) && LEAST_SHARE * bits > bound);
}

/** Tells it from the depth, or from a smaller degree, as to try a chain takes far longer. */
export function isHopeless(search: Search, { degree, bound }: Bounds): boolean {
  const { plan, need } = search;
  const isLast = degree === (plan.settings.degree ?? MAX_DEGREE);
  if (need && rulesOut(need, isLast ? Infinity : bound)) {
    search.need = { ...need, degree };
    return true;
  }
  if (!isLast && takesAllLevels(plan) && (leastLevels(plan, degree) + 1) * LEAST_SCALE_BITS > bound)
    return true;
  const { depth, terms } = circuitAt(plan, degree);
  const [bits, isEndless] = [(depth + 1) * LEAST_SCALE_BITS, depth > MAX_PRIMES];
  if (bits <= bound || !takesAllLevels(plan) || (isLast && !isEndless)) return false;
  const first = terms
    .filter((term) => term.depth * LEAST_SCALE_BITS >= maxModulusBits(MAX_DEGREE, 128))
    .toSorted((a, b) => a.id - b.id)
    .find(({ origin }) => origin);
  search.need = {
    degree,
    bits,
    isEndless,
    cause: `${depth} levels or more`,
    chain: { levels: depth, each: LEAST_SCALE_BITS, rest: 2 * LEAST_SCALE_BITS },
    span: first?.origin?.node.span ?? null,
  };
  return true;
}
