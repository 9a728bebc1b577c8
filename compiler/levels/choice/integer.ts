import { modulusBits } from '../../../formats/parameters/facts.ts';
import { bitLength } from '../../../formats/parameters/primes.ts';
import { MAX_PRIMES } from '../../../formats/parameters/tables.ts';
import type { PlainModulusSetting } from '../../front/settings/settings.ts';
import { goesDown } from '../../steps/call.ts';
import { plainModulusBits } from './plain-modulus.ts';
import { type Bounds, repeatedBits, type Search, serves, smallestPrimeBits, type Trial } from './search.ts';

interface Shape {
  data: number[];
  special: number | null;
}

/** Chains that use up the bound, fewest primes first: time goes with the number of primes, and not with their size. */
function* shapes({ degree, bound, primeBits }: Bounds, plainBits: number): Generator<Shape> {
  // A prime of the plain modulus's size could be the plain modulus itself.
  const apart = (bits: number): number =>
    Math.min(primeBits, bits) - Number(Math.min(primeBits, bits) === plainBits);
  const least = smallestPrimeBits(degree, 2);
  const smallest = least === plainBits ? smallestPrimeBits(degree, 2, least + 1) : least;
  yield { data: [apart(bound)], special: null };
  for (let count = 1; count < MAX_PRIMES; count += 1) {
    const even = apart(Math.floor(bound / (count + 1)));
    if (even < smallest + 4) return;
    // A small special prime leaves more for data. It makes key switching noisier, which a product's own noise may hide.
    const largest = Math.floor((bound - smallest) / count);
    for (const bits of new Set([even, apart(Math.floor((even + largest) / 2)), apart(largest)])) {
      yield {
        data: repeatedBits(bits, count),
        special: Math.max(smallest, apart(bound === Infinity ? bound : bound - bits * count)),
      };
    }
  }
}

/** The data bits that the script needs, judging by one trial. */
function neededBits({ parameters, lowering, shortBy }: Trial): number {
  const plainBits = bitLength(parameters.plainModulus ?? 0n);
  const had = modulusBits(parameters, lowering.chain.top);
  if (parameters.scheme === 'bfv' && Number.isFinite(shortBy)) return had + shortBy;
  const byDepth = (lowering.circuit.depth + 1) * (plainBits + Math.log2(parameters.degree) + 4);
  return Math.round(shortBy <= 0 ? Math.min(byDepth, had + shortBy) : byDepth);
}

function note(search: Search, trial: Trial): void {
  const { parameters, lowering, step, refusal } = trial;
  const cause = `depth ${lowering.circuit.depth} and ${bitLength(parameters.plainModulus ?? 0n)}-bit results`;
  search.need = {
    degree: parameters.degree,
    bits: neededBits(trial),
    cause,
    span: refusal?.span ?? step?.span ?? null,
  };
}

/** A bound from below on the data bits, so that hopeless chains need no trial. */
function leastBits(trial: Trial): number {
  const { parameters, lowering, refusal } = trial;
  if (
    refusal ||
    !lowering.chain.keySwitching ||
    lowering.plan.checked.nodes.some((node) => node.type === 'call' && goesDown(node))
  )
    return 0;
  return parameters.scheme === 'bfv'
    ? neededBits(trial) - 3
    : lowering.circuit.depth * bitLength(parameters.plainModulus ?? 0n);
}

function withChosenChain(search: Search, bounds: Bounds, plainModulus: PlainModulusSetting): Trial | null {
  const { degree, bound } = bounds;
  const all = [...shapes(bounds, 'bits' in plainModulus ? plainModulus.bits : bitLength(plainModulus.value))];
  const dataBits = ({ data }: Shape): number => data.reduce((sum, bits) => sum + bits);
  // The roomiest chain is always tried, as it shows where the script outgrows the degree.
  const roomiest = all.find(
    (shape) => shape.special !== null && all.every((other) => dataBits(other) <= dataBits(shape)),
  );
  let least = 0;
  for (const shape of all) {
    if (dataBits(shape) < least && shape !== roomiest) continue;
    const coeffModulus = [...shape.data, ...(shape.special ? [shape.special] : [])].map(BigInt);
    const trial = search.attempt({ degree, coeffModulus, plainModulus }, bound);
    if (!trial) continue;
    least ||= leastBits(trial);
    if (serves(trial) || shape === roomiest || search.need?.degree !== degree) note(search, trial);
    if (serves(trial)) return trial;
  }
  return null;
}

/** The smallest BFV or BGV parameters of this degree that serve. `largest` is the magnitude that they must hold. */
export function integerParameters(search: Search, bounds: Bounds, largest: number): Trial | null {
  const { degree, bound } = bounds;
  const { coeffModulus, plainModulus } = search.plan.settings;
  const sizes = plainModulusBits(search.plan, degree, largest)
    .take(3)
    .map((bits) => ({ bits }));
  for (const plain of plainModulus ? [plainModulus] : sizes) {
    if (!coeffModulus) return withChosenChain(search, bounds, plain);
    // The next size is for where this one shares a prime with the chain.
    const trial = search.attempt({ degree, coeffModulus, plainModulus: plain }, bound);
    if (trial) note(search, trial);
    if (trial) return serves(trial) ? trial : null;
  }
  return null;
}
