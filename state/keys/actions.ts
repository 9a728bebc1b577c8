import { fingerprint } from '../../formats/parameters/facts.ts';
import type { KeySet } from '../../formats/parameters/keys.ts';
import type { KeyKind } from '../../formats/parameters/model.ts';
import { activeSet, blankSet, deleteSet, protectKeys, putSet } from '../key-sets.ts';
import { notify } from '../notices.ts';
import { changeSettings, parametersOfFingerprint, settingsFor } from '../parameters/actions.ts';
import type { State } from '../state.ts';
import type { NamedKeySet } from '../storage/model.ts';
import { offerUndo } from '../undo-notice.ts';
import { withGenerated, withoutKey } from './changes.ts';
import { KEY_NAMES } from './rows.ts';

export function currentSet(state: State): NamedKeySet | null {
  const parameters = state.run.getState().analysis?.program?.parameters;
  if (!parameters) return null;
  return (
    activeSet(state.keySets.getState().sets, fingerprint(parameters)) ??
    blankSet(state, fingerprint(parameters))
  );
}

/** A set that something depends on stays, behind the new one. */
export function newKeys(state: State): void {
  const old = currentSet(state);
  if (!old) return;
  if (!old.kept) deleteSet(state, old.id);
  putSet(state, blankSet(state, old.fingerprint));
  notify(
    state,
    old.kept ? `New keys are in use. The key set “${old.name}” is kept.` : 'New keys are in use.',
  );
  void state.runner.run();
}

/** A further set beside the active one, so that both can be gone back to. */
export function addKeySet(state: State): void {
  const old = currentSet(state);
  if (!old) return;
  protectKeys(state, old.fingerprint);
  putSet(state, { ...blankSet(state, old.fingerprint), kept: true });
}

export function generateKey(state: State, kind: KeyKind, galois?: KeySet['extra']['galois']): void {
  const set = currentSet(state);
  if (!set) return;
  if (kind !== 'secret') putSet(state, withGenerated(set, kind, galois));
  // No secret key can be made to fit a public key: that is the whole point of it.
  else if (set.bytes.public || set.removed.includes('secret')) return newKeys(state);
  void state.runner.run();
}

/** Without the secret key they cannot be made again, and evaluation should go on. */
export async function evaluationKeys(state: State): Promise<KeySet['bytes']> {
  const { report, live, stale } = state.run.getState();
  const keys = (live && !stale ? report : await state.runner.run())?.keys;
  const bytes: KeySet['bytes'] = {};
  for (const key of ['relin', 'galois'] as const)
    if (keys?.[key].origin === 'generated')
      bytes[key] = await state.runner.save(
        { kind: 'key', key },
        { compression: 'none', consumer: 'node-seal', seeded: false },
      );
  return bytes;
}

export async function removeKey(state: State, kind: KeyKind): Promise<void> {
  const id = currentSet(state)?.id;
  const rescued = kind === 'secret' ? await evaluationKeys(state) : {};
  const set = currentSet(state);
  if (!set || (kind === 'secret' && set.id !== id)) return;
  putSet(state, withoutKey(set, kind, rescued));
  offerUndo(
    state,
    `Removed the ${KEY_NAMES[kind]}.${kind === 'secret' ? ' Outputs now stay encrypted.' : ''}`,
    () => putSet(state, set),
  );
}

/** A set that was made under other parameters brings them back with it. */
export function activateSet(state: State, set: NamedKeySet): void {
  const now = state.run.getState().analysis?.program?.parameters;
  putSet(state, set);
  if (!now || fingerprint(now) !== set.fingerprint)
    changeSettings(state, settingsFor(parametersOfFingerprint(set.fingerprint), now?.security ?? 128));
}
