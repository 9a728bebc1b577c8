import 'fake-indexeddb/auto';
import { IDBFactory, IDBObjectStore } from 'fake-indexeddb';
import { openDB } from 'idb';
import { vi } from 'vitest';
import { startPersistence } from '../../persistence.ts';
import { freshState } from '../../testing/state.ts';

function webStorage() {
  const items = new Map<string, string>();
  return {
    get length() {
      return items.size;
    },
    key: (at: number) => [...items.keys()][at] ?? null,
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, value: string) => void items.set(key, value),
    removeItem: (key: string) => void items.delete(key),
  };
}

/** A browser profile with nothing stored. */
export function freshProfile() {
  vi.restoreAllMocks();
  vi.stubGlobal('indexedDB', new IDBFactory());
  vi.stubGlobal('localStorage', webStorage());
  vi.stubGlobal('BroadcastChannel', undefined);
}

/** Makes storage refuse any file or key of more than `most` bytes. Gives the sizes that it was offered. */
export function limitStorage(most: number) {
  const offered: number[] = [];
  // oxlint-disable-next-line typescript/unbound-method -- it is called with its store below
  const { put } = IDBObjectStore.prototype;
  vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (this: IDBObjectStore, value, key) {
    if (value instanceof Uint8Array) offered.push(value.length);
    if (value instanceof Uint8Array && value.length > most)
      throw new DOMException('No room', 'QuotaExceededError');
    return put.call(this, value, key);
  });
  return offered;
}

export async function storedBlobs(): Promise<number[][]> {
  const database = await openDB('ringside');
  const blobs = await database.getAll('blobs');
  database.close();
  return blobs.map((bytes) => [...bytes]);
}

/** A page of its own. Pass a tab's `session` to reload it. */
export async function openTab(session = webStorage(), workers = {}) {
  const events = new EventTarget();
  vi.stubGlobal('sessionStorage', session);
  vi.stubGlobal('addEventListener', events.addEventListener.bind(events));
  vi.stubGlobal('document', new EventTarget());
  vi.stubGlobal('location', { hash: '' });
  const state = freshState(workers);
  const { library } = state.autosave;
  await startPersistence(state);
  const saved = () => state.autosave.inTurn(() => state.autosave.flush());
  await saved();
  return {
    state,
    library,
    session,
    saved,
    text: () => state.script.getState().text,
    notices: () => state.notices.getState().notices.map((notice) => notice.message),
    names: async () => (await library.list()).map((entry) => entry.name).sort(),
    /** Ends the page before any write that it has begun gets through. */
    close() {
      events.dispatchEvent(new Event('pagehide'));
      vi.spyOn(library, 'save').mockReturnValue(new Promise(() => {}));
    },
  };
}
