import { notify } from './notices.ts';
import type { State } from './state.ts';

/** For changes outside the script, which its undo does not reach. It holds while the same workspace is open. */
export function offerUndo(state: State, message: string, undo: () => void): void {
  const { opened } = state.workspaces.getState();
  const run = (): void => {
    if (state.workspaces.getState().opened === opened) undo();
  };
  notify(state, message, { action: { label: 'Undo', run } });
}
