import type { SealParameters } from '../parameters/model.ts';
import { bitLength } from '../parameters/primes.ts';
import { defaultPrimes } from '../parameters/tables.ts';
import { couldBeTernary } from './coefficients.ts';
import { type ChainPlace, placeOf } from './levels.ts';
import type { SealKind, SourceParameters } from './model.ts';
import type { OpenedData } from './object.ts';
import { findOrigin, presetOf } from './origin.ts';

export interface Identity {
  kind: SealKind;
  alternative: SealKind | null;
  /** Its place under the parameters that were given. Null where it has none there. */
  place: ChainPlace | null;
  origin: SourceParameters | null;
}

type Kinds = Pick<Identity, 'kind' | 'alternative'>;

function surely(kind: SealKind): Kinds {
  return { kind, alternative: null };
}

function plaintextKinds(
  { first, opening }: OpenedData,
  place: ChainPlace | null,
  origin: SourceParameters | null,
): Kinds {
  if (first.id === null || first.scale !== 1 || place?.holdsKeys === false) return surely('plaintext');
  if (place?.level === null) return surely('secret');
  // In doubt it is a secret key: that is the mistake that gives nothing away.
  if (!origin) return { kind: 'secret', alternative: 'plaintext' };
  const seen = first.start + 8 * first.count <= opening.bytes.length;
  return surely(
    !seen || couldBeTernary(opening.bytes, first, origin.degree, origin.primes) ? 'secret' : 'plaintext',
  );
}

function ciphertextKinds(
  { first, part }: OpenedData,
  place: ChainPlace | null,
  origin: SourceParameters | null,
): Kinds {
  const likeKey = first.ntt && first.size === 2 && first.scale === 1 && first.correctionFactor === 1n;
  if (!likeKey || place?.holdsKeys === false) return surely('ciphertext');
  if (place?.level === null) return surely('public');
  if (part.label === 'public' || part.label === 'ciphertext') return surely(part.label);
  return likelierKind(origin);
}

/** Only BGV keeps its ciphertexts in NTT form at scale 1 as a rule. */
function likelierKind(origin: SourceParameters | null): Kinds {
  if (origin?.scheme === 'ckks') return surely('public');
  const [before = 0, last = 0] = origin?.primes.slice(-2).map(bitLength) ?? [];
  // A chain that ends in a larger prime most likely ends in the special one, which only keys have.
  if (origin?.scheme === 'bgv' && last <= before) return { kind: 'ciphertext', alternative: 'public' };
  return { kind: 'public', alternative: 'ciphertext' };
}

function kindsOf(object: OpenedData, place: ChainPlace | null, origin: SourceParameters | null): Kinds {
  const { table, degree } = object.first;
  if (table) return surely(table.length === degree ? 'galois' : 'relin');
  return (object.shape === 'plaintext' ? plaintextKinds : ciphertextKinds)(object, place, origin);
}

/** An object that no given parameters explain. */
function identifyAlone(object: OpenedData): Identity {
  const found = findOrigin(object);
  const whole = found?.preset ? { ...found, primes: defaultPrimes(found.degree, found.preset) } : null;
  // A whole default chain is taken for the key level. A shorter one may be a lower level, or a chain of its own.
  const place =
    whole?.primes.length === found?.primes.length && whole ? placeOf(object.first.id, whole) : null;
  const kinds = kindsOf(object, place, found);
  const isKey = kinds.kind !== 'plaintext' && kinds.kind !== 'ciphertext';
  if (found && isKey)
    return { ...kinds, place: null, origin: { ...found, complete: true, preset: presetOf(found) } };
  return { ...kinds, place: null, origin: whole ? { ...whole, complete: true } : found };
}

export function identify(object: OpenedData, parameters: SealParameters | null): Identity {
  const place = parameters && placeOf(object.first.id, parameters);
  if (!parameters || !place) return identifyAlone(object);
  const { scheme, degree, primes, plainModulus } = parameters;
  const origin = { scheme, degree, primes, plainModulus, complete: true, preset: presetOf(parameters) };
  return { ...kindsOf(object, place, origin), place, origin };
}
