import type { KeySet } from '../../engine/report.ts';
import { fingerprint } from '../../formats/parameters/facts.ts';
import type { KeyKind } from '../../formats/parameters/model.ts';
import { activeSet, blankSet, deleteSet, protectKeys, putSet, useKeySets } from '../key-sets.ts';
import { notify } from '../notices.ts';
import { changeSettings, parametersOfFingerprint, settingsFor } from '../parameters/actions.ts';
import { useRun } from '../run.ts';
import { run, save } from '../runner.ts';
import type { NamedKeySet } from '../storage/model.ts';
import { offerUndo } from '../undo-notice.ts';
import { withGenerated, withoutKey } from './changes.ts';
import { KEY_NAMES } from './rows.ts';

function currentSet(): NamedKeySet | null {
  const parameters = useRun.getState().analysis?.program?.parameters;
  if (!parameters) return null;
  return activeSet(useKeySets.getState().sets, fingerprint(parameters)) ?? blankSet(fingerprint(parameters));
}

/** A set that something depends on stays, behind the new one. */
export function newKeys(): void {
  const old = currentSet();
  if (!old) return;
  if (!old.kept) deleteSet(old.id);
  putSet(blankSet(old.fingerprint));
  notify(old.kept ? `New keys are in use. The key set “${old.name}” is kept.` : 'New keys are in use.');
  void run();
}

/** A further set beside the active one, so that both can be gone back to. */
export function addKeySet(): void {
  const old = currentSet();
  if (!old) return;
  protectKeys(old.fingerprint);
  putSet({ ...blankSet(old.fingerprint), kept: true });
}

export function generateKey(kind: KeyKind, galois?: KeySet['extra']['galois']): void {
  const set = currentSet();
  if (!set) return;
  if (kind !== 'secret') putSet(withGenerated(set, kind, galois));
  // No secret key can be made to fit a public key: that is the whole point of it.
  else if (set.bytes.public || set.removed.includes('secret')) return newKeys();
  void run();
}

/** Without the secret key they cannot be made again, and evaluation should go on. */
async function evaluationKeys(): Promise<KeySet['bytes']> {
  const { report, live, stale } = useRun.getState();
  const keys = (live && !stale ? report : await run())?.keys;
  const bytes: KeySet['bytes'] = {};
  for (const key of ['relin', 'galois'] as const)
    if (keys?.[key].origin === 'generated')
      bytes[key] = await save(
        { kind: 'key', key },
        { compression: 'none', consumer: 'node-seal', seeded: false },
      );
  return bytes;
}

export async function removeKey(kind: KeyKind): Promise<void> {
  const id = currentSet()?.id;
  const rescued = kind === 'secret' ? await evaluationKeys() : {};
  const set = currentSet();
  if (!set || (kind === 'secret' && set.id !== id)) return;
  putSet(withoutKey(set, kind, rescued));
  offerUndo(`Removed the ${KEY_NAMES[kind]}.${kind === 'secret' ? ' Outputs now stay encrypted.' : ''}`, () =>
    putSet(set),
  );
}

/** A set that was made under other parameters brings them back with it. */
export function activateSet(set: NamedKeySet): void {
  const now = useRun.getState().analysis?.program?.parameters;
  putSet(set);
  if (!now || fingerprint(now) !== set.fingerprint)
    changeSettings(settingsFor(parametersOfFingerprint(set.fingerprint), now?.security ?? 128));
}
