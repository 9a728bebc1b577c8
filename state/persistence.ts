import { followFiles } from './file-facts.ts';
import { hearForgetting } from './forgetting.ts';
import { askToLastOnceWorking } from './lasting.ts';
import { notifyError } from './notices.ts';
import type { State } from './state.ts';
import { lastOpened, rememberOpen } from './storage/drafts.ts';
import { switchWorkspace } from './workspaces.ts';

/** Resolves to whether the address held a link that could be opened. */
async function followLink(state: State): Promise<boolean> {
  const { hash } = location;
  if (!hash.startsWith('#share=')) return false;
  // Left in the address, it would open once more at each reload, in front of the work done since.
  history.replaceState(null, '', location.href.slice(0, -hash.length));
  try {
    await (await import('./links.ts')).openLink(state, hash);
    return true;
  } catch (error) {
    notifyError(state, error);
    return false;
  }
}

async function restore(state: State, recovered: ReadonlyMap<string, string>): Promise<void> {
  const stored = (await state.autosave.library.list()).map((entry) => entry.id);
  for (const id of [...lastOpened(), ...stored])
    if (await switchWorkspace(state, recovered.get(id) ?? id)) return;
  rememberOpen(state.workspaces.getState().id);
  state.autosave.saveSoon('incidental');
}

/** Brings back this tab's workspace, or opens the link that the page came by, and saves from then on. */
export async function startPersistence(state: State): Promise<void> {
  state.autosave.reportTrouble(await state.autosave.library.connect());
  const recovered = await state.autosave.library.recoverDrafts();
  state.autosave.start();
  followFiles(state);
  hearForgetting(state);
  addEventListener('hashchange', () => void followLink(state));
  if (!(await followLink(state))) await restore(state, recovered);
  void askToLastOnceWorking(state);
}
