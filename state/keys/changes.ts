import type { KeySet } from '../../formats/parameters/keys.ts';
import type { KeyKind } from '../../formats/parameters/model.ts';
import { type NamedKeySet, sameBytes } from '../storage/model.ts';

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

/** Whether half of a pair can go into the set without pushing out, or going against, a key that is there. */
function completes(set: NamedKeySet, kind: 'secret' | 'public'): boolean {
  if (set.removed.includes(kind)) return true;
  if (set.uploaded.includes(kind)) return false;
  return (
    set.uploaded.includes(kind === 'secret' ? 'public' : 'secret') || !(set.bytes.secret ?? set.bytes.public)
  );
}

/**
 * The set that an uploaded key makes active. Half of another pair starts a set of its own from `blank`, and takes
 * along the evaluation keys that were uploaded ahead of it.
 */
export function withUploaded(
  active: NamedKeySet | undefined,
  blank: NamedKeySet,
  kind: KeyKind,
  bytes: Uint8Array,
): NamedKeySet {
  let set = active ?? blank;
  if (
    (kind === 'secret' || kind === 'public') &&
    !completes(set, kind) &&
    !sameBytes(set.bytes[kind], bytes)
  ) {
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
