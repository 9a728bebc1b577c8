import type { KeySet } from '../../formats/parameters/keys.ts';
import type { KeyKind } from '../../formats/parameters/model.ts';
import type { NamedKeySet } from '../storage/model.ts';

type Bytes = KeySet['bytes'];

function except(kinds: readonly KeyKind[], ...gone: KeyKind[]): KeyKind[] {
  return kinds.filter((kind) => !gone.includes(kind));
}

function dropped(set: NamedKeySet, ...gone: KeyKind[]): NamedKeySet {
  const bytes = { ...set.bytes };
  for (const kind of gone) delete bytes[kind];
  return { ...set, bytes, uploaded: except(set.uploaded, ...gone) };
}

/** `rescued` are the keys that could not be made again once the secret key is gone. */
export function withoutKey(set: NamedKeySet, kind: KeyKind, rescued: Bytes = {}): NamedKeySet {
  const rest = dropped({ ...set, bytes: { ...rescued, ...set.bytes } }, kind);
  const extra = {
    relin: set.extra.relin && kind !== 'relin',
    galois: kind === 'galois' ? [] : set.extra.galois,
  };
  return { ...rest, extra, removed: [...except(set.removed, kind), kind] };
}

/** Has the next run make the key from the secret key. */
export function withGenerated(
  set: NamedKeySet,
  kind: Exclude<KeyKind, 'secret'>,
  galois = set.extra.galois,
): NamedKeySet {
  const extra = { relin: set.extra.relin || kind === 'relin', galois };
  return { ...dropped(set, kind), extra, removed: except(set.removed, kind) };
}

/** Whether a key belongs to a set's pair. Null where the set lacks what it would take to tell. */
export type Fit = boolean | null;

/** Where it cannot be told, a key goes in unless it would push out half of a pair. */
function mayJoin({ bytes }: NamedKeySet, kind: KeyKind, fit: Fit): boolean {
  return fit ?? (kind === 'relin' || kind === 'galois' || !(bytes.secret ?? bytes.public));
}

/**
 * The set that an uploaded key makes active. A key of another pair starts a set of its own from `blank`, and takes
 * along the evaluation keys that were uploaded ahead of it.
 */
export function withUploaded(
  home: NamedKeySet | undefined,
  blank: NamedKeySet,
  [kind, bytes]: [KeyKind, Uint8Array],
  fit: Fit,
): NamedKeySet {
  let set = home ?? blank;
  if (!mayJoin(set, kind, fit)) {
    const early = set.uploaded.some((held) => held === 'secret' || held === 'public') ? [] : set.uploaded;
    const from = set.bytes;
    set = { ...blank, uploaded: early, bytes: Object.fromEntries(early.map((held) => [held, from[held]])) };
  }
  // With the secret key back, evaluation keys follow the script again.
  if (kind === 'secret') set = dropped(set, ...except(['relin', 'galois'], ...set.uploaded));
  return {
    ...set,
    kept: true,
    bytes: { ...set.bytes, [kind]: bytes },
    uploaded: [...except(set.uploaded, kind), kind],
    removed: except(set.removed, kind),
  };
}
