import { damaged } from '../bytes/problems.ts';
import { Problem } from '../common/diagnostic.ts';
import { slotCount } from '../parameters/facts.ts';
import type { SealParameters } from '../parameters/model.ts';
import { bitLength } from '../parameters/primes.ts';
import { couldBeTernary, isReduced } from './coefficients.ts';
import type { Identity } from './identify.ts';
import type { CoefficientBlock } from './layout.ts';
import type { SourceParameters } from './model.ts';
import { contentsOf, type OpenedData } from './object.ts';
import { describeParameters } from './words.ts';

function wrongParameters(rest: string): Problem {
  return new Problem('wrong-parameters', rest, { seal: 'data is invalid' });
}

function sizesOf(primes: readonly bigint[]): string {
  return primes.map(bitLength).join();
}

/** Two chains of the same sizes read alike, so there the primes themselves are named. */
function primeDifference(origin: SourceParameters, parameters: SealParameters): string {
  const index = origin.primes.findIndex((prime, at) => prime !== parameters.primes[at]);
  const alike = sizesOf(origin.primes) === sizesOf(parameters.primes.slice(0, origin.primes.length));
  if (!alike || index < 0) return '';
  return ` The primes differ: number ${index + 1} is ${origin.primes[index]} there, and ${parameters.primes[index]} here.`;
}

function otherParameters({ first }: OpenedData, { origin }: Identity, parameters: SealParameters): Problem {
  const stated =
    first.degree === null ? '' : ` (degree ${first.degree}, ${first.primeCount} primes at its level)`;
  const theirs = origin ? `: ${describeParameters(origin)}` : stated;
  const difference = origin ? primeDifference(origin, parameters) : '';
  return wrongParameters(
    `was made under other parameters${theirs}. The ones in use are ${describeParameters(parameters)}.${difference} Use the parameters that it was made under.`,
  );
}

/** A BFV or BGV plaintext that is not in NTT form names no parameters. It fits any that have room for it. */
function checkBarePlaintext(object: OpenedData, { degree, plainModulus }: SealParameters): void {
  if (plainModulus === null)
    throw wrongParameters('is a BFV or BGV plaintext, and the scheme in use is CKKS.');
  if (object.first.count > degree)
    throw wrongParameters(
      `was made under other parameters: it has ${object.first.count} coefficients, and the degree in use is ${degree}.`,
    );
  if (!isReduced(contentsOf(object).body, object.first, degree, [plainModulus]))
    throw wrongParameters(
      `was made under other parameters: it has coefficients beyond the plain modulus in use, ${plainModulus}.`,
    );
}

function checkNumbers(
  { scale, correctionFactor }: CoefficientBlock,
  { scheme, plainModulus }: SealParameters,
): void {
  if (scheme === 'ckks' ? !(Number.isFinite(scale) && scale > 0) : scale !== 1)
    throw damaged(`it gives ${scale} as its scale`);
  const bound = scheme === 'bgv' ? (plainModulus ?? 0n) : 2n;
  if (correctionFactor < 1n || correctionFactor >= bound)
    throw damaged(`it gives ${correctionFactor} as its correction factor`);
}

function checkFields(block: CoefficientBlock, parameters: SealParameters, primes: readonly bigint[]): void {
  const { degree } = parameters;
  const right =
    block.degree === null
      ? block.count === degree * primes.length
      : block.degree === degree && block.primeCount === primes.length;
  if (!right) throw damaged('its dimensions are not those of its own parameters');
  checkNumbers(block, parameters);
}

/** Throws unless SEAL can safely load the object under these parameters. */
export function checkFit(object: OpenedData, identity: Identity, parameters: SealParameters): void {
  if (object.first.id === null) return checkBarePlaintext(object, parameters);
  const { place, kind } = identity;
  const isValue = kind === 'plaintext' || kind === 'ciphertext';
  if (!place || (isValue ? place.level === null : !place.holdsKeys))
    throw otherParameters(object, place ? { ...identity, origin: null } : identity, parameters);
  // Before the rest is unpacked, so that the parameters bound its size.
  checkFields(object.first, parameters, place.primes);
  if ((object.part.length ?? 1) < 1 || (object.part.length ?? 1) > slotCount(parameters))
    throw damaged(`its TenSEAL wrapper gives ${object.part.length} as its length`);
  checkCoefficients(object, identity, parameters, place.primes);
}

function checkCoefficients(
  object: OpenedData,
  { kind }: Identity,
  parameters: SealParameters,
  primes: bigint[],
): void {
  const { body, blocks } = contentsOf(object);
  for (const block of blocks) {
    checkFields(block, parameters, primes);
    if (!isReduced(body, block, parameters.degree, primes))
      throw damaged('a coefficient is not below its prime');
  }
  if (kind === 'secret' && !couldBeTernary(body, object.first, parameters.degree, primes))
    throw damaged('its coefficients are not those of a secret key');
}
