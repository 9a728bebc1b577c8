import { replaceKeyring } from './key-sets.ts';
import { loadScript } from './script.ts';
import type { State } from './state.ts';
import { rememberOpen } from './storage/drafts.ts';
import type { StorageTrouble } from './storage/library.ts';
import { newId, type Workspace, type WorkspaceLabel, type WorkspaceSummary } from './storage/model.ts';

export interface WorkspacesState extends WorkspaceLabel {
  /** Goes up when another workspace takes the page. `id` also changes when this one goes on as a copy. */
  opened: number;
  /** All of them, the latest first, as of the last `refreshList`. */
  list: WorkspaceSummary[];
  /** Why the last save did not go through. */
  trouble: StorageTrouble | null;
  /** Whether the browser has promised not to clear the storage by itself. */
  lasting: boolean;
}

export function firstWorkspace(): WorkspacesState {
  return {
    id: newId(),
    name: 'First steps',
    origin: 'example',
    touched: false,
    opened: 0,
    list: [],
    trouble: null,
    lasting: false,
  };
}

/** The open workspace, gathered from the stores that hold its parts. */
export function snapshot(state: State): Workspace {
  const { id, name, origin, touched } = state.workspaces.getState();
  const { sets, storesGenerated } = state.keySets.getState();
  const contents = { text: state.script.getState().text, files: state.files.getState().files };
  return {
    id,
    name,
    origin,
    touched,
    updatedAt: Date.now(),
    ...contents,
    keyring: { sets, storesGenerated },
  };
}

export function present(state: State, { id, name, origin, touched, text, files, keyring }: Workspace): void {
  state.files.setState({ files });
  replaceKeyring(state, keyring);
  loadScript(state, text);
  state.workspaces.setState(({ opened }) => ({ id, name, origin, touched, opened: opened + 1 }));
  rememberOpen(id);
}
