import { type Diagnostic, Problem, START } from '../../../formats/common/diagnostic.ts';
import { counted, shown } from '../../../formats/common/words.ts';
import { slotCount } from '../../../formats/parameters/facts.ts';
import type { Parameters } from '../../../formats/parameters/model.ts';
import { bitLength } from '../../../formats/parameters/primes.ts';
import { QUICK_PRIME_BITS } from '../../../formats/parameters/speed.ts';
import { DEGREES, MAX_DEGREE, MAX_PRIME_BITS, maxModulusBits } from '../../../formats/parameters/tables.ts';
import { isClient, type Node } from '../../graph/nodes.ts';
import { hull, hullOf, magnitude, point } from '../../interval.ts';
import { findDemands, isReadByCall } from '../../layout/demand.ts';
import { mayBeTiled, mayStayData, mostSlotsUnder } from '../../layout/roles.ts';
import type { Plan } from '../../plan.ts';
import type { LoweringOptions } from '../schedule/lowering.ts';
import { givenScale } from './ckks-needs.ts';
import { ckksParameters, withoutLastRescale } from './ckks.ts';
import { integerParameters } from './integer.ts';
import { withJoinedPrimes } from './joined.ts';
import { BUDGET_MARGIN } from './judge.ts';
import { type Largest, plainModulusBits, type Reach, valuesToHold } from './plain-modulus.ts';
import { paysToBeQuick } from './quick.ts';
import { type FullSizes, resolveParameters } from '../../front/settings/resolve.ts';
import { type Need, Search, serves, type Trial } from './search.ts';

export interface Chosen {
  /** With its aims eased as far as these parameters need. */
  plan: Plan;
  sizes: FullSizes;
  parameters: Parameters;
  /** True where the model says that they serve the script: over its inputs' ranges, unless there is a warning. */
  sure: boolean;
  need: Need | null;
  /** The largest integer that they hold. */
  largest: number;
  warning: Diagnostic | null;
}

/** The model errs on the safe side. Parameters that it finds this many bits short are left for the run to judge. */
const NEAR_MISS = { ckks: 4, bfv: BUDGET_MARGIN + 6, bgv: BUDGET_MARGIN + 6 } as const;

/** Arrays are spread over smaller ciphertexts than this only where they fit one: more of them would save nothing. */
const LEAST_DEGREE_FOR_TILES = 4096;

/** The longest of the values that must lie in one ciphertext, as calls take them. */
export function slotsNeeded({ checked, scheme }: Plan): number {
  const [demands, most] = [findDemands(checked), mostSlotsUnder(scheme)];
  const isWhole = (node: Node): boolean =>
    node.type === 'call'
      ? !mayBeTiled(node, demands, most) && !mayStayData(node, demands, most)
      : isReadByCall(demands(node));
  const slices = checked.outputs.map(({ node, to }) => (to > (node?.length ?? 0) ? to : 1));
  return [...checked.nodes.filter(isWhole).map(({ length }) => length), ...slices].reduce(
    (a, b) => Math.max(a, b),
    1,
  );
}

function degreesFor(plan: Plan): number[] {
  const { scheme, settings, checked } = plan;
  if (settings.degree) return [settings.degree];
  const longest = checked.nodes.reduce((most, node) => Math.max(most, isClient(node) ? 1 : node.length), 1);
  const slots = Math.max(
    slotsNeeded(plan),
    Math.min(longest, slotCount({ scheme, degree: LEAST_DEGREE_FOR_TILES })),
  );
  return DEGREES.filter((degree) => degree === MAX_DEGREE || slotCount({ scheme, degree }) >= slots);
}

function quicker(
  search: Search,
  trial: Trial,
  bound: number,
  upTo: (primeBits: number) => Trial | null,
): Trial | null {
  const { scheme, degree, primes } = trial.parameters;
  const { need } = search;
  const shorter = scheme === 'ckks' ? withoutLastRescale(search, degree, bound) : null;
  const isSlow = primes.some((prime) => bitLength(prime) > QUICK_PRIME_BITS);
  const quick = shorter ?? (isSlow ? upTo(QUICK_PRIME_BITS) : null);
  const joined = scheme === 'ckks' ? withJoinedPrimes(search, quick ?? trial, bound) : null;
  const savings = [shorter && 'the last of them never rescaled', joined && 'some sharing a prime'];
  search.need = need && { ...need, cause: [need.cause, ...savings].filter(Boolean).join(', ') };
  return joined ?? quick;
}

/** Without security, secure parameters are still taken where they serve. */
function searchDegrees(search: Search, largest: number, mostDegree = Infinity): Trial | null {
  const { plan } = search;
  const { security } = plan.settings;
  for (const level of security === 'none' ? ([128, 'none'] as const) : [security]) {
    for (const degree of degreesFor(plan).filter((each) => each <= (plan.settings.degree ?? mostDegree))) {
      const bound = maxModulusBits(degree, level);
      const upTo = (primeBits: number): Trial | null =>
        plan.scheme === 'ckks'
          ? ckksParameters(search, { degree, bound, primeBits })
          : integerParameters(search, { degree, bound, primeBits }, largest);
      const trial = upTo(MAX_PRIME_BITS);
      if (!trial || trial.blocked) continue;
      return (paysToBeQuick(trial) && quicker(search, trial, bound, upTo)) || trial;
    }
  }
  return null;
}

/** Twice what the data gives, in place of what the ranges would allow. */
function magnitudesOfData(plan: Plan): LoweringOptions {
  const parameters = resolveParameters(
    'ckks',
    { degree: degreesFor(plan).at(-1) ?? MAX_DEGREE, coeffModulus: 'default' },
    plan.settings,
  );
  const magnitudeOf = (node: Node): number => {
    const slots = plan.meaningsUnder(parameters).of(node);
    return slots ? 2 * magnitude(hull(hullOf(slots.head), point(slots.rest))) : Infinity;
  };
  return { magnitudeOf };
}

function reachesFor({ scheme, checked, settings }: Plan): Reach[] {
  const declared = checked.nodes.some((node) => node.type === 'call' && node.options.range);
  if (scheme !== 'ckks' && settings.plainModulus) return ['outputs'];
  return [
    ...(scheme === 'ckks' ? [] : (['every-line'] as const)),
    'outputs',
    ...(declared ? [] : (['this-data'] as const)),
  ];
}

function onlyForThisData({ checked }: Plan): Diagnostic {
  const message =
    'No parameters serve every value in the ranges that the inputs were given, so these are chosen for this data alone. Declare narrower ranges, or narrow a result with assume(…).';
  return {
    code: 'thin-margin',
    severity: 'warning',
    span: checked.outputs[0]?.span ?? START,
    message,
    fixes: [],
  };
}

function levelsThatFit({ chain }: Need, bound: number): string {
  if (!chain || chain.each > MAX_PRIME_BITS) return '';
  const most = Math.floor((bound - chain.rest) / chain.each);
  return most > 0 && most < chain.levels
    ? ` That is room for ${counted(most, 'level')} of ${chain.each} bits.`
    : '';
}

function tooDeep({ plan, need, invalid }: Search): Problem {
  if (!need) return invalid ?? new Problem('too-deep', 'No parameters serve this script.');
  const { security, degree } = plan.settings;
  const bound = maxModulusBits(need.degree, security);
  const where = `${security}-bit security allows ${bound} at degree ${need.degree}${degree ? ', which the script sets' : ', the largest'}`;
  const amount = Number.isFinite(need.bits)
    ? `about ${Math.ceil(need.bits)} bits of modulus for data, and a special prime besides`
    : 'more bits of modulus than can be counted';
  const limit =
    need.bits + 60 > bound ? `${where}.${levelsThatFit(need, bound)}` : 'no prime of SEAL is that large.';
  const message = `This does not fit: with ${need.cause}, it needs ${amount}; ${limit} SEAL has no bootstrapping, so spent levels never come back.`;
  return new Problem('too-deep', message, { span: need.span ?? plan.checked.values.at(-1)?.span });
}

/** Where nothing is sure to serve: the parameters that let the run show best what is wrong. */
function fallback(search: Search): Trial | null {
  const { plan, trials } = search;
  const carried = trials.filter(({ refusal }) => !refusal);
  const blocked = trials.find(serves);
  if (blocked || plan.settings.coeffModulus)
    return blocked ?? carried.find(({ shortBy }) => shortBy < Infinity) ?? trials[0] ?? search.insecure;
  const [best] = carried
    .filter(({ shortBy }) => shortBy < Infinity)
    .toSorted((a, b) => Math.ceil(a.shortBy) - Math.ceil(b.shortBy));
  const scaleIsSet = plan.scheme === 'ckks' && givenScale(plan) !== undefined;
  // Who sets the degree of an integer scheme should see the noise run out.
  const degreeIsSet = plan.scheme !== 'ckks' && plan.settings.degree !== undefined;
  return best && (scaleIsSet || degreeIsSet || best.shortBy <= NEAR_MISS[plan.scheme]) ? best : null;
}

function tooLarge({ size, node }: Largest): Problem {
  const isData = node?.type === 'call' && node.data !== undefined;
  const amount = Number.isFinite(size)
    ? `${shown(size)}, which takes ${Math.ceil(Math.log2(size)) + 1} bits`
    : 'more than 1000 bits';
  const message = `${isData ? 'This data reaches' : `${node?.label} may reach`} ${amount}, and a plain modulus has at most 60. Narrow the ranges, use CKKS, or set integers: modular if wrapping is meant.`;
  return new Problem(isData ? 'value-out-of-range' : 'too-deep', message, { span: node?.span });
}

interface Outcome {
  search: Search;
  largest: number;
  reach: Reach;
}

function chosenFrom(
  { sizes, parameters }: Trial,
  { search, largest, reach }: Outcome,
  sure: boolean,
): Chosen {
  const forData = reach === 'this-data';
  return {
    plan: search.plan,
    sizes,
    parameters,
    sure,
    need: sure ? search.need : null,
    largest,
    warning: forData ? onlyForThisData(search.plan) : null,
  };
}

/** CKKS parameters up to a degree that are sure to serve. Null where there are none. */
export function chooseWithin(plan: Plan, mostDegree: number, reach: Reach): Chosen | null {
  const search = new Search(plan, reach === 'this-data' ? magnitudesOfData(plan) : {});
  const trial = searchDegrees(search, 0, mostDegree);
  return trial && chosenFrom(trial, { search, largest: 0, reach }, true);
}

/** The smallest secure parameters that serve the script, within the settings that it gives. Throws where there are none. */
export function choose(plan: Plan): Chosen {
  const outcomes: Outcome[] = [];
  let overflow: Largest | undefined;
  for (const reach of reachesFor(plan)) {
    const held = plan.scheme === 'ckks' || plan.settings.plainModulus ? [] : valuesToHold(plan, reach);
    const largest = held.reduce((most, { size }) => Math.max(most, size), 0);
    overflow = held.find(({ size }) => plainModulusBits(plan, MAX_DEGREE, size).next().done);
    if (overflow || (plan.scheme !== 'ckks' && outcomes.some((earlier) => earlier.largest === largest)))
      continue;
    const search = new Search(
      plan,
      plan.scheme === 'ckks' && reach === 'this-data' ? magnitudesOfData(plan) : {},
    );
    const trial = searchDegrees(search, largest);
    const outcome = { search, largest, reach };
    if (trial) return chosenFrom(trial, outcome, true);
    const nearest = fallback(search);
    if (nearest && (serves(nearest) || reach !== 'every-line')) return chosenFrom(nearest, outcome, false);
    outcomes.push(outcome);
  }
  return lastResort(outcomes, overflow);
}

function lastResort(outcomes: readonly Outcome[], overflow: Largest | undefined): Chosen {
  for (const outcome of outcomes) {
    const nearest = fallback(outcome.search);
    if (nearest) return chosenFrom(nearest, outcome, false);
  }
  const last = outcomes.at(-1);
  throw last ? tooDeep(last.search) : tooLarge(overflow ?? { size: Infinity, node: null });
}
