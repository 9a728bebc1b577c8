import { createCache } from '../bytes/cache.ts';
import { about } from '../bytes/problems.ts';
import { Problem } from '../common/diagnostic.ts';
import { fingerprint } from '../parameters/facts.ts';
import type { SealParameters } from '../parameters/model.ts';
import { checkFit } from './check.ts';
import { HEADER_BYTES } from './header.ts';
import { identify, type Identity } from './identify.ts';
import { placeOf } from './levels.ts';
import type { FileDescription, ObjectDescription } from './model.ts';
import { contentsOf, type OpenedData, type OpenedObject, openObject } from './object.ts';
import { presetOf } from './origin.ts';
import { rotationsOf, storedScale } from './read.ts';
import { unwrap } from './unwrap.ts';

export { looksLikeSeal } from './unwrap.ts';

type SharedFacts = Omit<ObjectDescription, 'kind' | 'parameters' | 'fits'>;

function common(object: OpenedObject): SharedFacts {
  return {
    alternative: null,
    version: `${object.header.major}.${object.header.minor}`,
    compression: object.header.compression,
    storedBytes: object.header.size,
    unpackedBytes: HEADER_BYTES + contentsOf(object).body.length,
    seeded: false,
    degree: null,
    primeCount: null,
    level: null,
    size: null,
    scale: null,
    ntt: false,
    length: object.part.length ?? null,
    galoisSteps: [],
    galoisElements: [],
  };
}

/** Other parameters are an answer; damage is an error. */
function fitsUnder(object: OpenedData, identity: Identity, parameters: SealParameters): boolean {
  try {
    checkFit(object, identity, parameters);
    return true;
  } catch (error) {
    if (error instanceof Problem && error.code === 'wrong-parameters') return false;
    throw error;
  }
}

function dimensions({ first }: OpenedData, { origin }: Identity): Pick<SharedFacts, 'degree' | 'primeCount'> {
  const degree = first.degree ?? origin?.degree ?? null;
  return { degree, primeCount: first.primeCount ?? (degree === null ? null : first.count / degree) };
}

function valueFields(
  { first }: OpenedData,
  { origin }: Identity,
): Pick<SharedFacts, 'level' | 'size' | 'scale'> {
  // Levels count up from the end of the chain, so the primes that a value has lost do not matter.
  const place = origin && placeOf(first.id, { ...origin, primes: [...origin.primes, 0n] });
  return { level: place?.level ?? null, size: first.size, scale: first.scale === 1 ? null : first.scale };
}

function describeData(
  object: OpenedData,
  given: SealParameters | null,
  own: SealParameters | null,
): ObjectDescription {
  const underGiven = identify(object, given);
  const fits = given && fitsUnder(object, underGiven, given);
  const identity = fits || !own ? underGiven : identify(object, own);
  const { kind, alternative, origin } = identity;
  // Where its own parameters are known, they show damage too.
  if (!fits && origin) fitsUnder(object, { ...identity, place: ownPlace(object, identity) }, origin);
  return {
    ...common(object),
    ...dimensions(object, identity),
    ...((kind === 'plaintext' || kind === 'ciphertext') && valueFields(object, identity)),
    ...(kind === 'galois' && rotationsOf(object)),
    kind,
    alternative,
    seeded: object.first.seeded,
    ntt: object.first.ntt,
    parameters: origin,
    fits,
  };
}

function ownPlace({ first }: OpenedData, { origin }: Identity): Identity['place'] {
  const place = origin && placeOf(first.id, origin);
  return place && origin && !origin.complete ? { ...place, level: 0 } : place;
}

function describeObject(
  object: OpenedObject,
  given: SealParameters | null,
  own: SealParameters | null,
): ObjectDescription {
  if (object.shape !== 'parameters') return describeData(object, given, own);
  const { parameters } = object;
  return {
    ...common(object),
    kind: 'parameters',
    degree: parameters.degree,
    primeCount: parameters.primes.length,
    scale: storedScale(object, parameters),
    parameters: { ...parameters, complete: true, preset: presetOf(parameters) },
    fits: given && fingerprint(given) === fingerprint(parameters),
  };
}

const cache = createCache<Omit<FileDescription, 'name'>>();

/** Says what a SEAL file holds. It throws where the file is damaged, but not for other parameters: see `fits`. */
export function describeFile(
  name: string,
  bytes: Uint8Array,
  parameters: SealParameters | null = null,
): FileDescription {
  const describe = (): Omit<FileDescription, 'name'> => {
    const { encoding, wrapper, parts } = unwrap(bytes);
    const objects = parts.map(openObject);
    const own = objects.find((object) => object.shape === 'parameters')?.parameters ?? null;
    return {
      bytes: bytes.length,
      encoding,
      wrapper,
      objects: objects.map((object) => describeObject(object, parameters, own)),
    };
  };
  return { name, ...about(name, () => cache(bytes, parameters ? fingerprint(parameters) : '', describe)) };
}
