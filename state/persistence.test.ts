import { openDB } from 'idb';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import sample from './storage/fixtures/version-1.json' with { type: 'json' };
import { freshProfile, limitStorage, openTab, storedBlobs } from './storage/testing/browser.ts';
import { setScript } from './script.ts';
import { attachFile } from './files.ts';
import { keepKeys, keysFor, protectKeys } from './key-sets.ts';
import { deleteWorkspace, openAsWorkspace, openShared, retryStorage, switchWorkspace } from './workspaces.ts';
import { offerUndo } from './undo-notice.ts';

const bytes = (...values: number[]) => Uint8Array.from(values);
const made = (fingerprint: string, secret: number) => ({
  fingerprint,
  bytes: { secret: bytes(secret), public: bytes(secret, 0) },
  removed: [],
  extra: { relin: false, galois: [] },
});

type Tab = Awaited<ReturnType<typeof openTab>>;

/** What a run does with the key sets. Gives the secret key that it ran with. */
function runUnder(tab: Tab, fingerprint: string, fresh: number) {
  const keys = keysFor(tab.state, fingerprint) ?? made(fingerprint, fresh);
  keepKeys(tab.state, structuredClone(keys));
  return keys.bytes.secret?.[0];
}

beforeEach(freshProfile);

describe('a reload', () => {
  it('brings back the script, its files and its keys', async () => {
    const tab = await openTab();
    setScript(tab.state, 'x = 1');
    attachFile(tab.state, 'a.csv', bytes(1, 2));
    runUnder(tab, 'p', 7);
    await tab.saved();
    const again = await openTab(tab.session);
    expect(again.text()).toBe('x = 1');
    expect([...again.state.files.getState().files]).toEqual([['a.csv', bytes(1, 2)]]);
    expect(runUnder(again, 'p', 8)).toBe(7);
  });

  it('keeps an edit that IndexedDB had no time for', async () => {
    const tab = await openTab();
    setScript(tab.state, 'x = 2');
    tab.close();
    const again = await openTab(tab.session);
    expect(again.text()).toBe('x = 2');
    expect(await again.names()).toHaveLength(1);
    expect(localStorage.length).toBe(1);
  });

  it('opens what the first release stored', async () => {
    const database = await openDB('ringside', 1, {
      upgrade(empty) {
        empty.createObjectStore('workspaces', { keyPath: 'id' });
        empty.createObjectStore('blobs');
      },
    });
    for (const record of sample.workspaces) await database.put('workspaces', record);
    for (const [key, values] of sample.blobs)
      await database.put('blobs', bytes(...(values as number[])), key);
    database.close();
    for (const [key, value] of Object.entries(sample.localStorage)) localStorage.setItem(key, value);

    const tab = await openTab();
    expect(tab.state.workspaces.getState().name).toBe('Salaries');
    expect(tab.text()).toBe('pay = encrypt(column("pay.csv", "pay"))\noutput pay\n');
    expect(new TextDecoder().decode(tab.state.files.getState().files.get('pay.csv'))).toBe('pay\n7\n');
    expect(keysFor(tab.state, 'bfv/1024/132120577/12289')).toMatchObject({
      bytes: { secret: bytes(1, 2, 3), public: bytes(4, 5, 6) },
      removed: ['relin'],
      extra: { galois: [1, -2] },
    });
  });
});

describe('two tabs', () => {
  async function texts(tab: Tab) {
    const list = await tab.library.list();
    return (
      await Promise.all(list.map(async ({ id }) => (await tab.library.open(id))!.workspace.text))
    ).sort();
  }

  it('keep both versions, with their files', async () => {
    const first = await openTab();
    attachFile(first.state, 'a.csv', bytes(1));
    await first.saved();
    const second = await openTab();
    setScript(first.state, 'one');
    setScript(second.state, 'two');
    await Promise.all([first.saved(), second.saved()]);
    expect(await texts(await openTab())).toEqual(['one', 'two']);
    expect(second.notices()).toEqual([expect.stringContaining('First steps (copy)')]);
    expect(await storedBlobs()).toEqual([[1], [1]]);
  });

  it('make no copy because an idle one made keys', async () => {
    const [first, second] = [await openTab(), await openTab()];
    setScript(first.state, 'one');
    await first.saved();
    runUnder(second, 'p', 1);
    await second.saved();
    expect(await texts(second)).toEqual(['one']);
  });

  it("keep a closed tab's last edit beside the other's", async () => {
    const [first, second] = [await openTab(), await openTab()];
    setScript(first.state, 'one');
    await first.saved();
    setScript(second.state, 'two');
    second.close();
    const again = await openTab(second.session);
    expect(again.text()).toBe('two');
    expect(await texts(again)).toEqual(['one', 'two']);
  });

  it('lose nothing when one deletes what the other has open', async () => {
    const first = await openTab();
    attachFile(first.state, 'a.csv', bytes(1));
    await first.saved();
    const second = await openTab();
    await deleteWorkspace(second.state, second.state.workspaces.getState().id);
    expect(await storedBlobs()).toEqual([]);
    setScript(first.state, 'still here');
    await first.saved();
    expect(await texts(second)).toContain('still here');
    expect(await storedBlobs()).toEqual([[1]]);
  });
});

describe('opening a script', () => {
  it('keeps work, and drops examples that were only looked at', async () => {
    const tab = await openTab();
    const mine = tab.state.workspaces.getState().id;
    setScript(tab.state, 'mine');
    await Promise.all(['A', 'B', 'B'].map((name) => openAsWorkspace(tab.state, { name, text: name })));
    expect(await tab.names()).toEqual(['B', 'First steps']);
    expect(await switchWorkspace(tab.state, mine)).toBe(true);
    expect(tab.text()).toBe('mine');
    expect(await switchWorkspace(tab.state, 'gone')).toBe(false);
  });

  it('keeps a link that was only looked at, once', async () => {
    const { state, names } = await openTab();
    for (const name of ['A', 'B', 'A']) await openShared(state, { name, text: name, files: new Map() });
    await openAsWorkspace(state, { name: 'C', text: '' });
    expect(await names()).toEqual(['A', 'B', 'C']);
  });

  it('leaves an Undo working, in the workspace that it is for', async () => {
    const { state, saved, text } = await openTab();
    setScript(state, 'mine');
    offerUndo(state, 'Removed a.csv.', () => attachFile(state, 'a.csv', bytes(1)));
    await openAsWorkspace(state, { name: 'A', text: '' });
    state.notices.getState().notices[0].action?.run();
    await saved();
    await saved();
    expect([text(), ...state.files.getState().files.keys()]).toEqual(['mine', 'a.csv']);
  });

  it('gives it keys of its own', async () => {
    const tab = await openTab();
    runUnder(tab, 'p', 1);
    await openAsWorkspace(tab.state, { name: 'A', text: '' });
    expect(runUnder(tab, 'p', 2)).toBe(2);
  });
});

describe('key sets', () => {
  it('outlive a change of parameters once something depends on them', async () => {
    const tab = await openTab();
    runUnder(tab, 'a', 1);
    protectKeys(tab.state, 'a');
    runUnder(tab, 'b', 2);
    runUnder(tab, 'c', 3);
    expect([runUnder(tab, 'a', 4), runUnder(tab, 'b', 5)]).toEqual([1, 5]);
    await tab.saved();
    expect(
      (await storedBlobs())
        .filter((blob) => blob.length === 1)
        .flat()
        .sort((a, b) => a - b),
    ).toEqual([1, 5]);
  });

  it('leave storage when they are forgotten, with the files that hold one', async () => {
    const tab = await openTab();
    attachFile(tab.state, 'data.csv', bytes(5));
    attachFile(tab.state, 'sk.seal', bytes(6));
    runUnder(tab, 'a', 1);
    await tab.saved();
    await tab.library.forgetKeys(tab.state.workspaces.getState().id, async (name) => name === 'sk.seal');
    const again = await openTab();
    runUnder(again, 'a', 2);
    setScript(again.state, 'x = 1');
    await again.saved();
    expect(await storedBlobs()).toEqual([[5]]);
  });
});

it('asks for storage that lasts once there is work to keep, and only once', async () => {
  const persist = vi.fn(async () => true);
  vi.stubGlobal('navigator', { storage: { persist, persisted: async () => false } });
  const { state, saved } = await openTab();
  expect(persist).not.toHaveBeenCalled();
  for (const text of ['a', 'b']) setScript(state, text);
  await saved();
  expect([persist.mock.calls.length, state.workspaces.getState().lasting]).toEqual([1, true]);
});

describe('storage that refuses', () => {
  it('when full, still takes the script, and the rest once there is room', async () => {
    const tab = await openTab();
    const offered = limitStorage(10);
    attachFile(tab.state, 'big.csv', new Uint8Array(100));
    await tab.saved();
    setScript(tab.state, 'x = 3');
    await tab.saved();
    expect(tab.notices()).toEqual([expect.stringContaining('storage is full')]);
    expect(offered).toEqual([100]);
    const other = await openTab();
    expect([other.text(), other.notices()]).toEqual(['x = 3', [expect.stringContaining('lacks big.csv')]]);

    vi.restoreAllMocks();
    await retryStorage(tab.state);
    expect(tab.state.workspaces.getState().trouble).toBeNull();
    expect(await storedBlobs()).toHaveLength(1);
  });

  it('when forbidden, leaves the tab with all its workspaces', async () => {
    vi.stubGlobal('indexedDB', undefined);
    vi.stubGlobal('localStorage', undefined);
    const tab = await openTab();
    const mine = tab.state.workspaces.getState().id;
    setScript(tab.state, 'mine');
    await openAsWorkspace(tab.state, { name: 'A', text: 'a' });
    await switchWorkspace(tab.state, mine);
    expect([tab.text(), tab.notices()]).toEqual([
      'mine',
      [expect.stringContaining('does not let the page store')],
    ]);
  });

  it("leaves a later release's database alone", async () => {
    (await openDB('ringside', 99)).close();
    expect((await openTab()).state.workspaces.getState().trouble).toBe('newer');
  });
});
