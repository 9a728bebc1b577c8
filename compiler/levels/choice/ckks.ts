import { QUICK_PRIME_BITS } from '../../../formats/parameters/speed.ts';
import { itemAt } from '../../graph/nodes.ts';
import { Problem } from '../../../formats/common/diagnostic.ts';
import { counted } from '../../../formats/common/words.ts';
import { bitLength, createPrimes, hasPrimes } from '../../../formats/parameters/primes.ts';
import { MAX_PRIME_BITS, MAX_PRIMES } from '../../../formats/parameters/tables.ts';
import type { Sizes } from '../../front/settings/settings.ts';
import { levelOf } from '../../steps/call.ts';
import { findNeeds, givenScale, middleBits, type Needs } from './ckks-needs.ts';
import { primesOf } from '../../front/settings/resolve.ts';
import { isHopeless, LEAST_SCALE_BITS } from './hopeless.ts';
import { type Bounds, repeatedBits, type Search, serves, smallestPrimeBits, type Trial } from './search.ts';

/** Past this a float's own 53 bits show, so spare bits go to headroom, unless the precision asks for more. */
const AMPLE_SCALE_BITS = 50;
/** How far under the model's scale a trial is still worth making: a shorter chain is a little less noisy. */
const SCALE_SLACK = 4;

/** In a longer chain, one prime fewer saves no more than the large one costs. */
const MOST_LEVELS_TO_SHORTEN = 5;

/** The size of the special prime, from those of the largest other prime and of the scale. Zero for none. */
type Special = (largest: number, scale: number, smallest: number) => number;

/** As large as any other prime keeps key switching quiet. A smaller one serves where that happens at a doubled scale. */
const SPECIALS: readonly Special[] = [
  () => 0,
  (largest) => largest,
  (_, scale) => scale,
  (_, __, smallest) => smallest,
];

interface Room extends Bounds {
  basePrimes: number;
  special: Special;
}

/** The chain for a scale, with the spare bits shared between headroom and the special prime. Null where it does not fit. */
function chainAt(
  { levels, baseBits }: Needs,
  scaleBits: number,
  { degree, bound, primeBits, basePrimes, special }: Room,
): number[] | null {
  const middle = middleBits(degree, scaleBits, levels);
  const smallest = smallestPrimeBits(degree, 3);
  const base = Math.max(smallest, Math.ceil(baseBits(scaleBits) / basePrimes));
  const last = special(Math.max(base, levels > 0 ? middle : 0), middle, smallest);
  const spare = bound - base * basePrimes - middle * levels - last;
  if (
    Math.max(base, last) > primeBits ||
    spare < 0 ||
    (last === 0 && levels + basePrimes > 1) ||
    levels + basePrimes >= MAX_PRIMES
  )
    return null;
  if (baseBits(scaleBits) <= primeBits * (basePrimes - 1)) return null;
  const more = Math.min(primeBits - base, Math.floor(spare / (basePrimes + Number(last > 0))));
  const specials = last > 0 ? [Math.min(primeBits, last + spare - more * basePrimes)] : [];
  const chain = [...repeatedBits(base + more, basePrimes), ...repeatedBits(middle, levels), ...specials];
  return hasPrimes(degree, chain) ? chain : null;
}

/** A power of two, unless squaring and rescaling would carry it far off: then the scale that lands on one. */
function steadyScale(degree: number, chain: readonly number[], { levels }: Needs, scaleBits: number): number {
  const primes = createPrimes(degree, chain)
    .slice(-1 - levels, -1)
    .map(Number);
  const landed = primes.reduceRight((scale, prime) => (scale * scale) / prime, 2 ** scaleBits);
  return Math.abs(Math.log2(landed) - scaleBits) < 0.25
    ? 2 ** scaleBits
    : Math.round(primes.reduce((scale, prime) => Math.sqrt(scale * prime), 2 ** scaleBits) * 2 ** 20) /
        2 ** 20;
}

function descending(from: number, to: number): number[] {
  return Array.from({ length: Math.max(0, from - to + 1) }, (_, index) => from - index);
}

function scalesToTry(search: Search, { scaleBits }: Needs): number[] {
  const given = givenScale(search.plan);
  if (given !== undefined) return [Math.log2(given)];
  const wanted = Math.ceil(Math.max(scaleBits, 0));
  return descending(
    Math.min(MAX_PRIME_BITS - 1, Math.max(AMPLE_SCALE_BITS, wanted + 2)),
    Math.max(LEAST_SCALE_BITS, wanted - SCALE_SLACK),
  );
}

function note(search: Search, needs: Needs, degree: number, bound: number): void {
  const { levels, probe } = needs;
  const scaleBits = Math.ceil(
    Math.max(LEAST_SCALE_BITS, Math.log2(givenScale(search.plan) ?? 2 ** Math.min(100, needs.scaleBits))),
  );
  const base = needs.baseBits(Math.min(scaleBits, MAX_PRIME_BITS));
  const fitting = Math.floor((bound - base - scaleBits) / scaleBits);
  const { builder, chain } = probe.lowering;
  const first = builder.steps.find(
    (step) => step.result.level !== null && chain.top - levelOf(step) > Math.max(0, fitting),
  );
  const cause = `${counted(levels, 'level')} at a scale of ${scaleBits < 100 ? 'at least' : 'over'} 2^${scaleBits}`;
  search.need = {
    degree,
    bits: base + levels * scaleBits,
    isEndless: !probe.refusal && !probe.blocked && scaleBits > MAX_PRIME_BITS + 1,
    cause,
    chain: { levels, each: scaleBits, rest: base + scaleBits },
    span: (scaleBits < MAX_PRIME_BITS ? first : null)?.span ?? (probe.refusal ?? probe.step)?.span ?? null,
  };
}

const lastNeeds = new WeakMap<Search, [degree: number, needs: Needs | null]>();

/** A degree is searched twice where quick primes pay. */
function needsAt(search: Search, degree: number): Needs | null {
  const known = lastNeeds.get(search);
  const needs = known?.[0] === degree ? known[1] : findNeeds(search, degree);
  lastNeeds.set(search, [degree, needs]);
  return needs;
}

function attemptChain(
  search: Search,
  { degree, bound }: Pick<Bounds, 'degree' | 'bound'>,
  needs: Needs,
  chain: readonly number[],
  scaleBits: number,
): Trial | null {
  const scale = givenScale(search.plan) ?? steadyScale(degree, chain, needs, scaleBits);
  return search.attempt({ degree, coeffModulus: chain.map(BigInt), scale }, bound);
}

function withChosenChain(search: Search, bounds: Bounds): Trial | null {
  const { degree, bound } = bounds;
  const needs = isHopeless(search, bounds) ? null : needsAt(search, degree);
  if (!needs) return null;
  note(search, needs, degree, bound);
  const scales = needs.probe.refusal ? [] : scalesToTry(search, needs);
  const tried = new Set<string>();
  for (let basePrimes = 1; basePrimes <= needs.mostBasePrimes; basePrimes += 1) {
    for (const special of SPECIALS) {
      const room = { ...bounds, basePrimes, special };
      const scaleBits = scales.find((bits) => chainAt(needs, bits, room));
      const chain = scaleBits && chainAt(needs, scaleBits, room);
      if (!chain || tried.has(`${scaleBits} ${SPECIALS.indexOf(special)}`)) continue;
      tried.add(`${scaleBits} ${SPECIALS.indexOf(special)}`);
      const trial = attemptChain(search, bounds, needs, chain, scaleBits);
      if (!trial || !serves(trial)) continue;
      // The probe's long chain is noisier, so a smaller scale than it asked for may serve.
      if (scaleBits < needs.scaleBits) note(search, { ...needs, scaleBits }, degree, bound);
      return trial;
    }
  }
  return null;
}

/** At a small scale one prime holds a result at its doubled scale. So the last rescale is left out, and its prime too. */
export function withoutLastRescale(search: Search, degree: number, bound: number): Trial | null {
  const all = needsAt(search, degree);
  if (!all || all.levels < 2 || all.levels > MOST_LEVELS_TO_SHORTEN || all.mostBasePrimes === 1) return null;
  const needs: Needs = {
    ...all,
    levels: all.levels - 1,
    baseBits: (bits) => all.baseBits(bits) + middleBits(degree, bits, all.levels),
  };
  const room: Room = {
    degree,
    bound,
    primeBits: MAX_PRIME_BITS,
    basePrimes: 1,
    special: (_, scale) => scale,
  };
  const scaleBits = scalesToTry(search, needs).find(
    (bits) => bits >= needs.scaleBits && chainAt(needs, bits, room),
  );
  const chain = scaleBits && chainAt(needs, scaleBits, room);
  if (!chain) return null;
  const quick = chain.with(-1, Math.min(QUICK_PRIME_BITS, itemAt(chain, chain.length - 1)));
  const trial = attemptChain(search, { degree, bound }, needs, quick, scaleBits);
  return trial && serves(trial) ? trial : null;
}

/** The size of the primes that rescales divide by is the natural scale. Smaller ones leave more room for the values. */
function scalesForChain(
  search: Search,
  degree: number,
  coeffModulus: NonNullable<Sizes['coeffModulus']>,
): number[] {
  const given = givenScale(search.plan);
  if (given !== undefined) return [given];
  try {
    const [first = 0, ...others] = primesOf(coeffModulus, degree, search.plan.settings.security).map(
      bitLength,
    );
    const natural = others.at(-2) ?? Math.max(first - 20, Math.round(first * 0.6));
    return [
      ...descending(natural, Math.min(natural, 16)),
      ...descending(first - 3, natural + 1).toReversed(),
    ].map((bits) => 2 ** bits);
  } catch (error) {
    if (error instanceof Problem) return [2];
    throw error;
  }
}

/** The smallest CKKS parameters of this degree that serve. */
export function ckksParameters(search: Search, bounds: Bounds): Trial | null {
  const { degree, bound } = bounds;
  const { coeffModulus } = search.plan.settings;
  if (!coeffModulus) return withChosenChain(search, bounds);
  for (const scale of scalesForChain(search, degree, coeffModulus)) {
    const trial = search.attempt({ degree, coeffModulus, scale }, bound);
    if (!trial || serves(trial)) return trial;
  }
  return null;
}
