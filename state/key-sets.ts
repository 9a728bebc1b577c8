import { KEY_KINDS, type KeySet } from '../formats/parameters/keys.ts';
import type { State } from './state.ts';
import { freeName, type Keyring, type NamedKeySet, newId, sameBytes } from './storage/model.ts';

export interface KeySetsState extends Keyring {
  /** Goes up when the user changes the keys, and so the last run no longer holds. */
  revision: number;
}

export function activeSet(sets: readonly NamedKeySet[], fingerprint: string): NamedKeySet | undefined {
  return sets.find((set) => set.fingerprint === fingerprint);
}

export function blankSet(state: State, fingerprint: string, name = 'My keys'): NamedKeySet {
  const names = state.keySets.getState().sets.map((set) => set.name);
  const contents = { bytes: {}, removed: [], extra: { relin: false, galois: [] } };
  return { id: newId(), name: freeName(name, names), fingerprint, kept: false, uploaded: [], ...contents };
}

/** The keys for a run under these parameters. Null asks the engine for new ones. */
export function keysFor(state: State, fingerprint: string): KeySet | null {
  const { sets } = state.keySets.getState();
  const set = activeSet(sets, fingerprint);
  return set ? { fingerprint, bytes: set.bytes, removed: set.removed, extra: set.extra } : null;
}

/** Takes in the keys that a run made. It only fills gaps: a key that is held is never replaced. */
export function keepKeys(state: State, made: KeySet): void {
  const { sets } = state.keySets.getState();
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
  state.keySets.setState({
    sets: [{ ...(set ?? { ...blankSet(state, made.fingerprint), name }), bytes }, ...others],
  });
}

/** Makes the set the active one for its parameters, and has the script run again. */
export function putSet(state: State, set: NamedKeySet): void {
  state.keySets.setState(({ sets, revision }) => ({
    sets: [set, ...sets.filter((other) => other.id !== set.id)],
    revision: revision + 1,
  }));
}

/** For changes that a run cannot tell. */
export function relabelSet(
  state: State,
  id: string,
  label: Partial<Pick<NamedKeySet, 'name' | 'kept'>>,
): void {
  state.keySets.setState(({ sets }) => ({
    sets: sets.map((set) => (set.id === id ? { ...set, ...label } : set)),
  }));
}

/** Call when a key or a ciphertext leaves the page: its key set then outlives any change of parameters. */
export function protectKeys(state: State, fingerprint: string): void {
  const set = activeSet(state.keySets.getState().sets, fingerprint);
  if (set && !set.kept) relabelSet(state, set.id, { kept: true });
}

/**
 * Keeps exactly the pair that a request was made with, for as long as a reply may come. The sandbox may have moved
 * on to other keys meanwhile, and those stay active.
 */
export function holdKeys(state: State, used: KeySet): void {
  const { sets } = state.keySets.getState();
  const half = used.bytes.secret ? 'secret' : 'public';
  const held = sets.find((set) => sameBytes(set.bytes[half], used.bytes[half]));
  if (!used.bytes[half] || held?.kept) return;
  if (held) return relabelSet(state, held.id, { kept: true });
  const added = { ...blankSet(state, used.fingerprint), ...used, kept: true };
  state.keySets.setState({ sets: [...sets, added] });
}

export function deleteSet(state: State, id: string): void {
  state.keySets.setState(({ sets, revision }) => ({
    sets: sets.filter((set) => set.id !== id),
    revision: revision + 1,
  }));
}

export function replaceKeyring(state: State, { sets, storesGenerated }: Keyring): void {
  state.keySets.setState(({ revision }) => ({ sets, storesGenerated, revision: revision + 1 }));
}
