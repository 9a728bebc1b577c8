import type { Files } from '../formats/common/values.ts';
import { flush, inTurn, library, reportTrouble, saveSoon, withoutSaving } from './autosave.ts';
import { notify } from './notices.ts';
import { present, snapshot, useWorkspaces } from './open-workspace.ts';
import {
  EMPTY_KEYRING,
  freeName,
  type NamedKeySet,
  newId,
  type Origin,
  type Workspace,
} from './storage/model.ts';

export { useWorkspaces };

export interface Opening {
  name: string;
  text: string;
  files?: Files;
  keySets?: NamedKeySet[];
  /** Left out: `example`. Unless it is a `file`, the workspace is dropped if it is left without a change. */
  origin?: Origin;
}

const MOST_NAME_CHARACTERS = 80;

function tidy(name: string): string {
  return name.replace(/\s+/g, ' ').trim().slice(0, MOST_NAME_CHARACTERS) || 'Untitled';
}

export async function refreshList(): Promise<void> {
  useWorkspaces.setState({ list: await library.list() });
}

function isDisposable({ touched, origin }: Pick<Workspace, 'touched' | 'origin'>): boolean {
  return !touched && origin !== 'file';
}

async function enter(next: Workspace, isNew: boolean): Promise<void> {
  await flush();
  const left = useWorkspaces.getState();
  withoutSaving(() => present(next));
  if (isNew) saveSoon('incidental');
  if (left.id !== next.id && isDisposable(left)) await library.remove(left.id, true).catch(() => null);
  await flush();
  await refreshList();
}

async function create({
  name,
  text,
  files = new Map(),
  keySets = [],
  origin = 'example',
}: Opening): Promise<string> {
  await flush();
  const open = useWorkspaces.getState();
  const staying = (await library.list()).filter((entry) => entry.id !== open.id || !isDisposable(open));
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
    { ...label, updatedAt: Date.now(), text, files, keyring: { ...EMPTY_KEYRING, sets: keySets } },
    true,
  );
  return label.id;
}

/** Opens a script as a workspace of its own, and gives its id. The one that was open is kept. */
export function openAsWorkspace(opening: Opening): Promise<string> {
  return inTurn(() => create(opening));
}

const BLANK: Opening = { name: 'Untitled', text: '', origin: 'user' };

export function newWorkspace(): Promise<string> {
  return openAsWorkspace(BLANK);
}

async function reopen(id: string): Promise<boolean> {
  const found = await library.open(id);
  if (!found) return false;
  await enter(found.workspace, false);
  if (found.missing.length > 0)
    notify(`Storage was full when this workspace was last saved, so it lacks ${found.missing.join(', ')}.`, {
      tone: 'warning',
    });
  return true;
}

/** False where there is no such workspace any more. */
export function switchWorkspace(id: string): Promise<boolean> {
  return inTurn(async () => id === useWorkspaces.getState().id || reopen(id));
}

export function renameWorkspace(name: string): void {
  const { id, list } = useWorkspaces.getState();
  const others = list.filter((entry) => entry.id !== id).map((entry) => entry.name);
  useWorkspaces.setState({ name: freeName(tidy(name), others) });
  saveSoon('edit');
}

export function duplicateWorkspace(): Promise<void> {
  return inTurn(async () => {
    await flush();
    const label = await library.copyLabel(useWorkspaces.getState().name);
    await enter({ ...snapshot(), ...label, origin: 'user', touched: true }, true);
  });
}

export function deleteWorkspace(id: string): Promise<void> {
  return inTurn(async () => {
    if (id === useWorkspaces.getState().id) {
      const next = (await library.list()).find((entry) => entry.id !== id);
      if (!next || !(await reopen(next.id))) await create(BLANK);
    }
    await library.remove(id);
    await saveHeld();
  });
}

/** Offers storage again what it refused before. */
async function saveHeld(): Promise<void> {
  const { id, trouble } = useWorkspaces.getState();
  for (const held of library.unsaved.filter((workspace) => workspace.id !== id)) {
    if ((await library.save(held)) === 'conflict')
      await library.save({ ...held, ...(await library.copyLabel(held.name)) });
  }
  if (trouble) saveSoon('incidental');
  await flush();
  await refreshList();
}

export function retryStorage(): Promise<void> {
  return inTurn(async () => {
    const trouble = await library.connect();
    if (trouble) reportTrouble(trouble);
    await saveHeld();
  });
}
