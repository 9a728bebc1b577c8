import type { SharedScript } from '../formats/archive/link.ts';
import type { Files } from '../formats/common/values.ts';
import { notify } from './notices.ts';
import { present, snapshot } from './open-workspace.ts';
import type { State } from './state.ts';
import {
  EMPTY_KEYRING,
  freeName,
  type NamedKeySet,
  newId,
  type Origin,
  sameBytes,
  type Workspace,
} from './storage/model.ts';

export interface Opening {
  name: string;
  text: string;
  files?: Files;
  keySets?: NamedKeySet[];
  /** Left out: `example`. Unless it is a `file` or a `link`, the workspace is dropped if it is left without a change. */
  origin?: Origin;
}

const MOST_NAME_CHARACTERS = 80;

function tidy(name: string): string {
  return name.replace(/\s+/g, ' ').trim().slice(0, MOST_NAME_CHARACTERS) || 'Untitled';
}

export async function refreshList(state: State): Promise<void> {
  state.workspaces.setState({ list: await state.autosave.library.list() });
}

function isDisposable({ touched, origin }: Pick<Workspace, 'touched' | 'origin'>): boolean {
  return !touched && origin !== 'file' && origin !== 'link';
}

async function enter(state: State, next: Workspace, isNew: boolean): Promise<void> {
  await state.autosave.flush();
  const left = state.workspaces.getState();
  state.autosave.withoutSaving(() => present(state, next));
  if (isNew) state.autosave.saveSoon('incidental');
  if (left.id !== next.id && isDisposable(left))
    await state.autosave.library.remove(left.id, true).catch(() => null);
  await state.autosave.flush();
  await refreshList(state);
}

async function create(
  state: State,
  { name, text, files = new Map(), keySets = [], origin = 'example' }: Opening,
): Promise<string> {
  await state.autosave.flush();
  const open = state.workspaces.getState();
  const staying = (await state.autosave.library.list()).filter(
    (entry) => entry.id !== open.id || !isDisposable(open),
  );
  const label = {
    id: newId(),
    name: freeName(
      tidy(name),
      staying.map((entry) => entry.name),
    ),
    origin,
    touched: false,
  };
  await enter(
    state,
    { ...label, updatedAt: Date.now(), text, files, keyring: { ...EMPTY_KEYRING, sets: keySets } },
    true,
  );
  return label.id;
}

/** Opens a script as a workspace of its own, and gives its id. The one that was open is kept. */
export function openAsWorkspace(state: State, opening: Opening): Promise<string> {
  return state.autosave.inTurn(() => create(state, opening));
}

/** The workspace that this link was opened as before, if it is still as it came. */
async function sameLink(state: State, { text, files }: SharedScript): Promise<string | undefined> {
  const { library } = state.autosave;
  await state.autosave.flush();
  for (const { id, origin, touched } of await library.list()) {
    const held = origin === 'link' && !touched ? (await library.open(id))?.workspace : undefined;
    if (held?.text !== text || held.files.size !== files.size) continue;
    if ([...files].every(([name, bytes]) => sameBytes(held.files.get(name), bytes))) return id;
  }
  return undefined;
}

/** A link stays in the list, as it may be hard to find again. A second click on it adds no second one. */
export async function openShared(state: State, shared: SharedScript): Promise<void> {
  const id = await state.autosave.inTurn(() => sameLink(state, shared));
  if (id === undefined || !(await switchWorkspace(state, id)))
    await openAsWorkspace(state, { ...shared, origin: 'link' });
}

const BLANK: Opening = { name: 'Untitled', text: '', origin: 'user' };

export function newWorkspace(state: State): Promise<string> {
  return openAsWorkspace(state, BLANK);
}

async function reopen(state: State, id: string): Promise<boolean> {
  const found = await state.autosave.library.open(id);
  if (!found) return false;
  await enter(state, found.workspace, false);
  if (found.missing.length > 0)
    notify(
      state,
      `Storage was full when this workspace was last saved, so it lacks ${found.missing.join(', ')}.`,
      {
        tone: 'warning',
      },
    );
  return true;
}

/** False where there is no such workspace any more. */
export function switchWorkspace(state: State, id: string): Promise<boolean> {
  return state.autosave.inTurn(async () => id === state.workspaces.getState().id || reopen(state, id));
}

export function renameWorkspace(state: State, name: string): void {
  const { id, list } = state.workspaces.getState();
  const others = list.filter((entry) => entry.id !== id).map((entry) => entry.name);
  state.workspaces.setState({ name: freeName(tidy(name), others) });
  state.autosave.saveSoon('edit');
}

export function duplicateWorkspace(state: State): Promise<void> {
  return state.autosave.inTurn(async () => {
    await state.autosave.flush();
    const label = await state.autosave.library.copyLabel(state.workspaces.getState().name);
    await enter(state, { ...snapshot(state), ...label, origin: 'user', touched: true }, true);
  });
}

export function deleteWorkspace(state: State, id: string): Promise<void> {
  return state.autosave.inTurn(async () => {
    if (id === state.workspaces.getState().id) {
      const next = (await state.autosave.library.list()).find((entry) => entry.id !== id);
      if (!next || !(await reopen(state, next.id))) await create(state, BLANK);
    }
    await state.autosave.library.remove(id);
    await saveHeld(state);
  });
}

/** Offers storage again what it refused before. */
async function saveHeld(state: State): Promise<void> {
  const { id, trouble } = state.workspaces.getState();
  for (const held of state.autosave.library.unsaved.filter((workspace) => workspace.id !== id)) {
    if ((await state.autosave.library.save(held)) === 'conflict')
      await state.autosave.library.save({ ...held, ...(await state.autosave.library.copyLabel(held.name)) });
  }
  if (trouble) state.autosave.saveSoon('incidental');
  await state.autosave.flush();
  await refreshList(state);
}

export function retryStorage(state: State): Promise<void> {
  return state.autosave.inTurn(async () => {
    const trouble = await state.autosave.library.connect();
    if (trouble) state.autosave.reportTrouble(trouble);
    await saveHeld(state);
  });
}
