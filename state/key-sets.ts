import { create } from 'zustand';
import type { KeySet } from '../engine/report.ts';
import type { KeyKind } from '../formats/parameters/model.ts';
import { EMPTY_KEYRING, freeName, type Keyring, type NamedKeySet, newId } from './storage/model.ts';

interface KeySetsState extends Keyring {
  /** Goes up when the user changes the keys, and so the last run no longer holds. */
  revision: number;
}

export const useKeySets = create<KeySetsState>(() => ({ ...EMPTY_KEYRING, revision: 0 }));

export const KEY_KINDS: readonly KeyKind[] = ['secret', 'public', 'relin', 'galois'];

/** The revision that the latest run was given. What an older run made must not come back. */
let lentAt = 0;

export function activeSet(sets: readonly NamedKeySet[], fingerprint: string): NamedKeySet | undefined {
  return sets.find((set) => set.fingerprint === fingerprint);
}

export function blankSet(fingerprint: string, name = 'My keys'): NamedKeySet {
  const names = useKeySets.getState().sets.map((set) => set.name);
  const contents = { bytes: {}, removed: [], extra: { relin: false, galois: [] } };
  return { id: newId(), name: freeName(name, names), fingerprint, kept: false, uploaded: [], ...contents };
}

/** The keys for a run under these parameters. Null asks the engine for new ones. */
export function keysFor(fingerprint: string): KeySet | null {
  const { sets, revision } = useKeySets.getState();
  lentAt = revision;
  const set = activeSet(sets, fingerprint);
  return set ? { fingerprint, bytes: set.bytes, removed: set.removed, extra: set.extra } : null;
}

/** Takes in the keys that a run made. It only fills gaps: a key that is held is never replaced. */
export function keepKeys(made: KeySet): void {
  const { sets, revision } = useKeySets.getState();
  if (revision !== lentAt) return;
  const set = activeSet(sets, made.fingerprint);
  const fresh = KEY_KINDS.filter(
    (kind) => made.bytes[kind] && !set?.bytes[kind] && !set?.removed.includes(kind),
  );
  if (fresh.length === 0) return;
  const bytes = { ...set?.bytes, ...Object.fromEntries(fresh.map((kind) => [kind, made.bytes[kind]])) };
  // Sets that nothing depends on would pile up with each change of parameters.
  const others = sets.filter((other) => other !== set && other.kept);
  const name = freeName(
    'My keys',
    others.map((other) => other.name),
  );
  useKeySets.setState({ sets: [{ ...(set ?? { ...blankSet(made.fingerprint), name }), bytes }, ...others] });
}

/** Makes the set the active one for its parameters, and has the script run again. */
export function putSet(set: NamedKeySet): void {
  useKeySets.setState(({ sets, revision }) => ({
    sets: [set, ...sets.filter((other) => other.id !== set.id)],
    revision: revision + 1,
  }));
}

/** For changes that a run cannot tell. */
export function relabelSet(id: string, label: Partial<Pick<NamedKeySet, 'name' | 'kept'>>): void {
  useKeySets.setState(({ sets }) => ({
    sets: sets.map((set) => (set.id === id ? { ...set, ...label } : set)),
  }));
}

/** Call when a key or a ciphertext leaves the page: its key set then outlives any change of parameters. */
export function protectKeys(fingerprint: string): void {
  const set = activeSet(useKeySets.getState().sets, fingerprint);
  if (set && !set.kept) relabelSet(set.id, { kept: true });
}

export function deleteSet(id: string): void {
  useKeySets.setState(({ sets, revision }) => ({
    sets: sets.filter((set) => set.id !== id),
    revision: revision + 1,
  }));
}

export function replaceKeyring({ sets, storesGenerated }: Keyring): void {
  useKeySets.setState(({ revision }) => ({ sets, storesGenerated, revision: revision + 1 }));
}
