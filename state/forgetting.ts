import { holdsSecret } from './file-facts.ts';
import { removeFiles } from './files.ts';
import { replaceKeyring } from './key-sets.ts';
import { notify, notifyError } from './notices.ts';
import type { State } from './state.ts';

/** Carries the ids of the workspaces whose keys are gone. Another tab would otherwise store its copy again. */
function openChannel(): BroadcastChannel | null {
  try {
    return new BroadcastChannel('ringside.forget');
  } catch {
    // Firefox forbids it together with storage, and then tabs share no keys.
    return null;
  }
}

async function dropFromPage(state: State): Promise<void> {
  const secrets: string[] = [];
  for (const [name, bytes] of state.files.getState().files)
    if (await holdsSecret(state, name, bytes)) secrets.push(name);
  state.autosave.withoutSaving(() => {
    removeFiles(state, secrets);
    replaceKeyring(state, { sets: [], storesGenerated: false });
  });
  // A notice's Undo may hold a key.
  state.notices.setState(({ notices }) => ({ notices: notices.filter((notice) => !notice.action) }));
  // A request in the making would bring its keys back.
  state.workers.owner.end();
  state.runner.restartEngine();
}

async function forget(state: State, ids: readonly unknown[]): Promise<void> {
  await state.autosave.flush();
  if (ids.includes(state.workspaces.getState().id)) await dropFromPage(state);
  for (const id of ids)
    if (typeof id === 'string')
      await state.autosave.library.forgetKeys(id, (name, bytes) => holdsSecret(state, name, bytes));
}

/** Removes every key set, and every file that holds a secret key. */
export function forgetKeys(state: State, everywhere: boolean): Promise<void> {
  return state.autosave.inTurn(async () => {
    await state.autosave.flush();
    const others = everywhere ? (await state.autosave.library.list()).map((entry) => entry.id) : [];
    const ids = [...new Set([state.workspaces.getState().id, ...others])];
    await forget(state, ids);
    state.part(openChannel)?.postMessage(ids);
    notify(state, 'The keys are forgotten. The script goes on with new ones, which are not stored.', {
      tone: 'ok',
    });
  });
}

export function hearForgetting(state: State): void {
  state.part(openChannel)?.addEventListener('message', ({ data }: MessageEvent<unknown>) => {
    if (!Array.isArray(data)) return;
    if (data.includes(state.workspaces.getState().id))
      notify(state, "This workspace's keys were forgotten in another tab.");
    state.autosave.inTurn(() => forget(state, data)).catch((error: unknown) => notifyError(state, error));
  });
}
