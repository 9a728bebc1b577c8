import { loadedFiles } from '../compiler/references.ts';
import { parse } from '../compiler/syntax/parser.ts';
import type { ArchivedKeySet, OpenedWorkspace, Secrets } from '../formats/archive/workspace.ts';
import { KEY_KINDS } from '../formats/parameters/keys.ts';
import { relabelSet } from './key-sets.ts';
import { currentSet, evaluationKeys } from './keys/actions.ts';
import { notify } from './notices.ts';
import { snapshot } from './open-workspace.ts';
import type { State } from './state.ts';
import { freeName, type NamedKeySet, newId } from './storage/model.ts';
import { openAsWorkspace } from './workspaces.ts';

function archived({ name, fingerprint, bytes, removed, extra }: NamedKeySet, index: number): ArchivedKeySet {
  // Whoever opens the file must tell a set that never had its secret key from one that was saved without it.
  const lacks = bytes.public && !bytes.secret && !removed.includes('secret');
  return {
    name,
    active: index === 0,
    keys: { fingerprint, bytes, extra, removed: lacks ? [...removed, 'secret'] : removed },
  };
}

function loadsFiles(text: string): boolean {
  return loadedFiles(parse(text).script).length > 0;
}

/**
 * Without its secret key, a set that nothing depends on is of no use to anyone. The set of a loaded ciphertext takes
 * along the evaluation keys that are otherwise made afresh for each run.
 */
async function setsWithoutSecrets(state: State): Promise<NamedKeySet[]> {
  const loads = loadsFiles(state.script.getState().text);
  const rescued = loads ? await evaluationKeys(state) : {};
  const active = loads ? currentSet(state) : null;
  return state.keySets
    .getState()
    .sets.filter((set) => set.kept || set === active)
    .map((set) => (set === active ? { ...set, bytes: { ...rescued, ...set.bytes } } : set));
}

export async function writeWorkspaceFile(state: State, secrets: Secrets): Promise<Uint8Array> {
  const sets = secrets === 'omit' ? await setsWithoutSecrets(state) : state.keySets.getState().sets;
  const { name, text, files } = snapshot(state);
  const workspace = { name, text, files, keySets: sets.map(archived) };
  const { bytes } = await state.workers.files((worker) => worker.writeWorkspace(workspace, secrets));
  for (const set of sets) if (!set.kept) relabelSet(state, set.id, { kept: true });
  return bytes;
}

function lostSecret({ bytes, removed }: Pick<NamedKeySet, 'bytes' | 'removed'>): boolean {
  return bytes.public !== undefined && !bytes.secret && !removed.includes('secret');
}

function keySetsOf({ keySets, text }: OpenedWorkspace): NamedKeySet[] {
  const sets = keySets
    .toSorted((a, b) => Number(b.active) - Number(a.active))
    .map(({ name, keys }) => ({
      ...keys,
      id: newId(),
      name,
      kept: true,
      // Once a lost secret key is back, the evaluation keys may follow the script again.
      uploaded: lostSecret(keys) ? ['public' as const] : KEY_KINDS.filter((kind) => keys.bytes[kind]),
    }));
  const [active] = sets;
  if (!active || !lostSecret(active) || loadsFiles(text)) return sets;
  // A script that loads no ciphertext is better served by new keys than by keys that cannot decrypt.
  const name = freeName(
    'My keys',
    sets.map((set) => set.name),
  );
  return [{ ...active, id: newId(), name, kept: false, uploaded: [], bytes: {}, removed: [] }, ...sets];
}

/** Without a passphrase, secret keys that are locked stay out. */
export async function openWorkspaceFile(
  state: State,
  fileName: string,
  bytes: Uint8Array,
  passphrase: string | null,
): Promise<void> {
  const opened = await state.workers.files((worker) => worker.readWorkspace(fileName, bytes, passphrase));
  const { name, text, files, leftOut } = opened;
  await openAsWorkspace(state, { name, text, files, keySets: keySetsOf(opened), origin: 'file' });
  const lacking = [
    ...opened.keySets.filter((set) => lostSecret(set.keys)).map((set) => `“${set.name}”`),
    ...leftOut,
  ];
  if (lacking.length > 0)
    notify(
      state,
      `The workspace is open without its secret keys (${lacking.join(', ')}). Add them to decrypt what they encrypted.`,
      { tone: 'warning' },
    );
}
