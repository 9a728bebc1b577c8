import { afterEach, expect, test, vi } from 'vitest';
import { freshState } from '../testing/state.ts';
import { NOT_STARTED, progressOf, progressStore, record } from './progress.ts';

const KEY = 'ringside.progress.v1';

function storageOf(items: Record<string, string>) {
  return { getItem: (key) => items[key] ?? null, setItem: (key, value) => (items[key] = value) };
}

function openTab(storage) {
  vi.stubGlobal('localStorage', storage);
  const state = freshState();
  const useProgress = progressStore(state);
  return {
    useProgress,
    record: record.bind(null, state),
    progressOf: (id) => progressOf(id, useProgress.getState()),
  };
}

afterEach(() => vi.unstubAllGlobals());

test('version 1 opens', () => {
  const stored =
    '{"latest":"noise","lessons":{"noise":{"page":2,"read":false,"solved":["ab"],"workspaces":{"ab":"w"}}}}';
  const { progressOf } = openTab(storageOf({ [KEY]: stored }));
  expect(progressOf('noise')).toEqual({ page: 2, read: false, solved: ['ab'], workspaces: { ab: 'w' } });
});

test("two tabs keep each other's progress", () => {
  const storage = storageOf({});
  const [first, second] = [openTab(storage), openTab(storage)];
  first.record('keys', () => ({ solved: ['a'] }));
  second.record('noise', () => ({ page: 3 }));
  const { progressOf } = openTab(storage);
  expect([progressOf('keys').solved, progressOf('noise').page]).toEqual([['a'], 3]);
});

test.each(['{', 'null', '[]', '{"latest":1}', '{"latest":null,"lessons":{"keys":{"page":"x"}}}'])(
  'damaged storage, %s, starts afresh',
  (stored) => {
    const { progressOf } = openTab(storageOf({ [KEY]: stored }));
    expect(progressOf('keys')).toEqual(NOT_STARTED);
  },
);

function refuse() {
  throw new DOMException('No.', 'SecurityError');
}

test.each([
  ['forbidden', { getItem: refuse, setItem: refuse }],
  ['full', { getItem: () => '{"latest":null,"lessons":{}}', setItem: refuse }],
  ['missing', undefined],
])('with storage %s, progress lasts in memory and says so', (_, storage) => {
  const { progressOf, record, useProgress } = openTab(storage);
  record('keys', () => ({ solved: ['a'] }));
  record('keys', () => ({ page: 1 }));
  expect(progressOf('keys')).toMatchObject({ solved: ['a'], page: 1 });
  expect(useProgress.getState().unsaved).toBe(true);
});
