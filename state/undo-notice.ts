import { notify, notifyError } from './notices.ts';
import type { State } from './state.ts';
import { switchWorkspace } from './workspaces.ts';

/** For changes outside the script, which its undo does not reach. It goes back to the workspace that they were made in. */
export function offerUndo(state: State, message: string, undo: () => void): void {
  const { id, name, opened } = state.workspaces.getState();
  async function goBack(): Promise<void> {
    if (state.workspaces.getState().opened === opened || (await switchWorkspace(state, id))) undo();
    else notify(state, `“${name}” has been deleted, so there is nothing to undo.`, { tone: 'warning' });
  }
  const run = (): void => void goBack().catch((error: unknown) => notifyError(state, error));
  notify(state, message, { action: { label: 'Undo', run } });
}
