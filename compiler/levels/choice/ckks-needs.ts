import type { Parameters } from '../../../formats/parameters/model.ts';
import { Problem } from '../../../formats/common/diagnostic.ts';
import { MAX_PRIME_BITS, MAX_PRIMES } from '../../../formats/parameters/tables.ts';
import { type CallNode, itemAt } from '../../graph/nodes.ts';
import type { Circuit } from '../../layout/circuit.ts';
import type { Plan } from '../../plan.ts';
import { goesDown, levelOf, scaleOf } from '../../steps/call.ts';
import { lowestLevelUsed } from '../schedule/lower.ts';
import { precisionMeasures, valueBits, worstOf } from './judge.ts';
import { resolveParameters } from '../../front/settings/resolve.ts';
import { repeatedBits, type Search, smallestPrimeBits, type Trial } from './search.ts';

/** What a script asks of CKKS parameters, learnt from one trial on a chain that is far too long. */
export interface Needs {
  probe: Trial;
  levels: number;
  /** The scale, in bits, that meets the precision. */
  scaleBits: number;
  /** The bits that must be left under the last rescale, at a scale of so many bits. */
  baseBits: (scaleBits: number) => number;
  /** How many primes may share those bits. */
  mostBasePrimes: number;
}

const PROBE_SCALE_BITS = 50;
const BASE_PRIMES = 8;
/** The sign, and room for values a little out of range. */
const HEADROOM = 3;

function callsOf({ checked }: Plan): CallNode[] {
  return checked.nodes.filter((node) => node.type === 'call');
}

/** The scale that the script is written for: its setting, or else the one that its calls name. */
export function givenScale(plan: Plan): number | undefined {
  const calls = callsOf(plan);
  const named = [
    calls.find(({ op }) => op === 'set_scale')?.argument,
    ...calls.filter(({ op }) => /^(encrypt|load)/.test(op)).map(({ options }) => options.scale),
  ];
  return (
    plan.settings.scale ?? named.find((scale) => scale !== undefined && scale >= 2 ** 15 && scale < 2 ** 61)
  );
}

/** The size of the primes that rescales divide by. */
export function middleBits(degree: number, scaleBits: number, levels: number): number {
  return smallestPrimeBits(degree, levels + 2, Math.min(MAX_PRIME_BITS, Math.round(scaleBits)));
}

/** For the stages that depend on the degree alone. */
export function roughParameters({ settings }: Plan, degree: number): Parameters {
  return resolveParameters('ckks', { degree, coeffModulus: 'default' }, settings);
}

export function circuitAt(plan: Plan, degree: number): Circuit {
  return plan.circuitUnder(roughParameters(plan, degree));
}

function probeWith(search: Search, degree: number, [base, middle]: [number, number]): Trial | null {
  const scale = givenScale(search.plan) ?? 2 ** PROBE_SCALE_BITS;
  const bits = [
    ...repeatedBits(MAX_PRIME_BITS, base),
    ...repeatedBits(middleBits(degree, Math.log2(scale), middle), middle),
    MAX_PRIME_BITS,
  ];
  return search.probe({ degree, coeffModulus: bits.map(BigInt), scale });
}

/** A script that names levels counts them from the bottom, so there the chain grows until it is just long enough. */
function probeFor(search: Search, degree: number, namesLevels: boolean): Trial | null {
  const base = namesLevels ? 1 : BASE_PRIMES;
  const most = MAX_PRIMES - base - 1;
  const { plan } = search;
  const { depth } = circuitAt(plan, degree);
  const estimate = depth + callsOf(plan).filter(goesDown).length + 2;
  let trial: Trial | null = null;
  for (const middle of namesLevels ? Array.from({ length: 40 }).keys() : [Math.min(most, estimate), most]) {
    trial = probeWith(search, degree, [base, middle]);
    if (trial && (namesLevels ? !trial.refusal : lowestLevelUsed(trial.lowering) >= base)) break;
  }
  return trial;
}

export function findNeeds(search: Search, degree: number): Needs | null {
  const namesLevels = callsOf(search.plan).some(
    ({ op, options }) => options.level !== undefined || (goesDown({ op }) && op.endsWith('_to')),
  );
  const probe = probeFor(search, degree, namesLevels);
  if (!probe) return null;
  const { lowering, refusal, parameters } = probe;
  if (refusal && (refusal.code === 'value-out-of-range' || lowering.circuit.depth < 20)) {
    const hopeless =
      refusal.step === undefined || refusal.code !== 'value-out-of-range'
        ? refusal.message
        : 'These values are too large for any parameters. Use a larger unit.';
    throw new Problem(refusal.code, hopeless, { span: refusal.span });
  }
  const limit = lowering.diagnostics.find(({ code }) => code === 'limit');
  // Only arrays in several ciphertexts take fewer calls at a larger degree.
  if (
    limit &&
    search.plan.checked.nodes.every(
      ({ type, length }) => type === 'data' || length <= lowering.chain.slots / 64,
    )
  )
    throw new Problem('limit', limit.message, { span: limit.span });
  const bottom = namesLevels ? 0 : lowestLevelUsed(lowering);
  const probeBits = Math.log2(parameters.scale ?? 2);
  const levels = Math.max(lowering.chain.top - bottom, refusal ? lowering.circuit.depth : 0);
  const alike = Map.groupBy(
    lowering.builder.steps.filter((step) => step.result.level !== null),
    (step) => Math.log2(scaleOf(step)) + 2 ** 12 * levelOf(step),
  );
  const loads = Array.from(alike.values(), (steps) => ({
    bits: steps.reduce((most, step) => Math.max(most, valueBits(lowering, step)), 0),
    scales: Math.log2(scaleOf(itemAt(steps, 0))) / probeBits,
    primes: levelOf(itemAt(steps, 0)) - bottom,
  }));
  const baseBits = (scaleBits: number): number => {
    const middle = middleBits(degree, scaleBits, levels);
    return Math.ceil(
      HEADROOM +
        loads.reduce(
          (most, { bits, scales, primes }) => Math.max(most, bits + scales * scaleBits - primes * middle),
          scaleBits,
        ),
    );
  };
  return {
    probe,
    levels,
    scaleBits: probeBits + worstOf(precisionMeasures(lowering, search.plan)),
    baseBits,
    mostBasePrimes: namesLevels ? 1 : BASE_PRIMES,
  };
}
