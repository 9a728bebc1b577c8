import { createCache } from '../bytes/cache.ts';
import { about, badFile } from '../bytes/problems.ts';
import { Problem } from '../common/diagnostic.ts';
import { listed } from '../common/words.ts';
import { fingerprint } from '../parameters/facts.ts';
import { stepOfElement } from '../parameters/galois.ts';
import type { KeyKind, SealParameters } from '../parameters/model.ts';
import { checkFit } from './check.ts';
import { NATIVE_MINOR } from './header.ts';
import { identify, type Identity } from './identify.ts';
import type { SealKind, StoredKey, StoredParameters, StoredValue, Wrapper } from './model.ts';
import { contentsOf, type OpenedData, type OpenedObject, openObject, withVersion } from './object.ts';
import { unwrap } from './unwrap.ts';
import { describeParameters, KIND_NAMES } from './words.ts';

interface Found {
  object: OpenedData;
  identity: Identity;
}

const TENSEAL_OPTIONS: Readonly<Partial<Record<SealKind, string>>> = {
  secret: 'serialize(save_secret_key=True)',
  public: 'serialize(save_public_key=True)',
  relin: 'serialize(save_secret_key=False, save_relin_keys=True)',
  galois: 'generate_galois_keys(), then serialize(save_secret_key=False)',
};

/** Files may hold many objects; a message needs only the first few. */
const NAMED_OBJECTS = 8;

function objectsOf(bytes: Uint8Array): OpenedObject[] {
  return unwrap(bytes).parts.map(openObject);
}

function kindOf(object: OpenedObject, parameters: SealParameters | null): SealKind {
  return object.shape === 'parameters' ? 'parameters' : identify(object, parameters).kind;
}

function wrongKind(
  bytes: Uint8Array,
  wanted: readonly SealKind[],
  parameters: SealParameters | null,
): string {
  const { wrapper, parts } = unwrap(bytes);
  const kinds = parts.slice(0, NAMED_OBJECTS).map((part) => kindOf(openObject(part), parameters));
  const held = listed([...new Set(kinds)].map((kind) => KIND_NAMES[kind]));
  const names = listed(
    wanted.map((kind) => KIND_NAMES[kind]),
    'or',
  );
  const option = wrapper === 'tenseal-context' && wanted[0] && TENSEAL_OPTIONS[wanted[0]];
  return `holds ${held}, not ${names}.${option ? ` In TenSEAL, save the context with ${option}.` : ''}`;
}

function tooMany(count: number, wrapper: Wrapper): Error {
  return badFile(
    wrapper === 'tenseal-vector'
      ? `is a TenSEAL tensor or long vector of ${count} ciphertexts, and one is wanted. Save a vector that fits the slots.`
      : `holds ${count} objects of the kind that is wanted. Save each to a file of its own.`,
  );
}

function findOne(bytes: Uint8Array, wanted: readonly SealKind[], parameters: SealParameters): Found {
  const { wrapper, parts } = unwrap(bytes);
  if (wrapper === 'tenseal-vector' && parts.length > 1 && wanted.includes('ciphertext'))
    throw tooMany(parts.length, wrapper);
  const all = parts
    .filter((part) => parts.length === 1 || part.label === null || wanted.includes(part.label))
    .map(openObject)
    .filter((object) => object.shape !== 'parameters')
    .map((object) => ({ object, identity: identify(object, parameters) }));
  const likely = all.filter(({ identity }) => wanted.includes(identity.kind));
  const possible = all.flatMap(({ object, identity }) => {
    const kind = identity.alternative;
    return kind && wanted.includes(kind) ? [{ object, identity: { ...identity, kind } }] : [];
  });
  const [found, ...others] = likely.length > 0 ? likely : possible;
  if (!found) throw badFile(wrongKind(bytes, wanted, parameters));
  if (others.length > 0) throw tooMany(others.length + 1, wrapper);
  checkFit(found.object, found.identity, parameters);
  return found;
}

function noParameters(bytes: Uint8Array): Error {
  const [object] = objectsOf(bytes);
  const origin = object && object.shape !== 'parameters' ? identify(object, null).origin : null;
  const hint = origin ? ` It was made under ${describeParameters(origin)}.` : '';
  return badFile(wrongKind(bytes, ['parameters'], null) + hint);
}

export function storedScale({ part }: OpenedObject, { scheme }: SealParameters): number | null {
  const { scale = 0 } = part;
  return scheme === 'ckks' && Number.isFinite(scale) && scale > 1 ? scale : null;
}

export function readParameters(name: string, bytes: Uint8Array): StoredParameters {
  return about(name, () => {
    const { parts } = unwrap(bytes);
    const objects = parts.filter(({ label }) => label === null || label === 'parameters').map(openObject);
    const object = objects.find((each) => each.shape === 'parameters');
    if (!object) throw noParameters(bytes);
    contentsOf(object);
    const { parameters } = object;
    return { ...parameters, primes: [...parameters.primes], scale: storedScale(object, parameters) };
  });
}

const origins = createCache<StoredParameters | null>();

/** The parameters that a key file was made under, where they can be told from it. A bad file is reported where it is read. */
export function parametersOfKey(bytes: Uint8Array): StoredParameters | null {
  return origins(bytes, '', () => {
    try {
      const [object] = unwrap(bytes).parts.slice(0, 1).map(openObject);
      if (!object) return null;
      if (object.shape === 'parameters') return readParameters('', bytes);
      const { origin } = identify(object, null);
      return origin?.complete ? { ...origin, scale: null } : null;
    } catch (error) {
      if (error instanceof Problem) return null;
      throw error;
    }
  });
}

/** The rotations of a checked set of Galois keys. The key for element e lies at index (e - 1) / 2. */
export function rotationsOf(object: OpenedData): Pick<StoredKey, 'galoisSteps' | 'galoisElements'> {
  const indices = new Set(contentsOf(object).blocks.map((block) => block.table?.index ?? 0));
  const galoisElements = [...indices].map((index) => 2 * index + 1);
  const steps = galoisElements.flatMap((element) => stepOfElement(object.first.degree ?? 0, element) ?? []);
  return { galoisElements, galoisSteps: steps.toSorted((a, b) => Math.abs(a) - Math.abs(b) || b - a) };
}

const keys = createCache<StoredKey>();

export function readKey(
  name: string,
  bytes: Uint8Array,
  kind: KeyKind,
  parameters: SealParameters,
): StoredKey {
  const read = (): StoredKey => {
    const { object } = findOne(bytes, [kind], parameters);
    const rotations = kind === 'galois' ? rotationsOf(object) : { galoisSteps: [], galoisElements: [] };
    return { kind, ...rotations, bytes: withVersion(object, NATIVE_MINOR) };
  };
  return about(name, () => keys(bytes, `${kind} ${fingerprint(parameters)}`, read));
}

const values = createCache<StoredValue>();

export function readValue(name: string, bytes: Uint8Array, parameters: SealParameters): StoredValue {
  const read = (): StoredValue => {
    const { object, identity } = findOne(bytes, ['ciphertext', 'plaintext'], parameters);
    const { size, scale, ntt, correctionFactor } = object.first;
    const kind = object.shape === 'plaintext' ? 'plaintext' : 'ciphertext';
    return {
      kind,
      level: identity.place?.level ?? null,
      size,
      scale: parameters.scheme === 'ckks' ? scale : null,
      // SEAL 4.0 kept BGV ciphertexts in coefficient form. Later versions transform them as they load them.
      ntt: ntt || (kind === 'ciphertext' && parameters.scheme === 'bgv'),
      correctionFactor,
      length: object.part.length ?? null,
      bytes: withVersion(object, NATIVE_MINOR),
    };
  };
  return about(name, () => values(bytes, fingerprint(parameters), read));
}
