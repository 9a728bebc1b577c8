import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { fingerprint } from '../formats/parameters/facts.ts';
import { attachFile } from './files.ts';
import { replaceKeyring } from './key-sets.ts';
import { present, snapshot } from './open-workspace.ts';
import { loadScript, setScript } from './script.ts';
import { EMPTY_KEYRING } from './storage/model.ts';
import { analysisOf, freshState } from './testing/state.ts';

const script = (n: number) => `x = encrypt([${n}], range: [0, 9])\noutput x\n`;
const settle = (ms = 200) => vi.advanceTimersByTimeAsync(ms);
const SAVED = { compression: 'none', consumer: 'node-seal', seeded: false } as const;

/** Workers that answer when the test says so, and in any order. */
async function started({ heavy = false, slowCompiler = false } = {}) {
  const compiles: { text: string; answer: () => void }[] = [];
  const runs: ReturnType<typeof pendingRun>[] = [];
  const compiler = {
    analyse: (text, files) =>
      new Promise((resolve) => {
        const analysis = { ...analysisOf(text, files), ...(heavy && { estimate: { ms: 1e6, bytes: 0 } }) };
        compiles.push({ text, answer: () => resolve(analysis) });
        if (!slowCompiler) resolve(analysis);
      }),
    advise: async () => null,
    stop: vi.fn(),
  };
  const engine = {
    run: (request, listen) => runs[runs.push(pendingRun(request, listen)) - 1].promise,
    save: vi.fn(),
    warm() {},
    stop: vi.fn(),
  };
  const state = freshState({ compiler: () => compiler, engine: () => engine });
  loadScript(state, script(1));
  state.runner.start();
  await settle();
  const secrets = () => state.keySets.getState().sets.map((set) => set.bytes.secret?.[0]);
  return { state, compiler, engine, compiles, runs, secrets, now: () => state.run.getState() };
}

function pendingRun(request, listen) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const keys = (secret: number) => ({
    fingerprint: fingerprint(request.compiled.program.parameters),
    bytes: { secret: Uint8Array.of(secret) },
  });
  return {
    request,
    listen,
    promise,
    reject,
    makeKeys: (secret: number) => listen({ kind: 'keys', keySet: keys(secret) }),
    async finish(secret = 1) {
      resolve({ ...request.compiled, steps: [], keySet: keys(secret), pace: 1, ms: { setup: 0 } });
      await settle(0);
    },
  };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

it('compiles a burst of typing once, and hands that compilation to every run of it', async () => {
  const { state, compiles, runs, now } = await started();
  for (const n of [2, 3, 4]) setScript(state, script(n));
  await settle();
  await runs[1].finish();
  void state.runner.run();
  expect(compiles.map(({ text }) => text)).toEqual([script(1), script(4)]);
  expect(runs.slice(1).map(({ request }) => request.compiled === now().analysis?.compiled)).toEqual([
    true,
    true,
  ]);
});

it('drops the report, the keys and the failure of a run that was overtaken', async () => {
  const { state, runs, now, secrets } = await started();
  for (const n of [2, 3]) {
    setScript(state, script(n));
    await settle();
  }
  await runs[2].finish(3);
  await runs[0].finish(1);
  runs[1].reject(new Error('Out of memory'));
  await settle();
  expect(now()).toMatchObject({ status: 'done', reportText: script(3), stale: false, failure: null });
  expect(secrets()).toEqual([3]);
});

it('never shows a late compilation, and replaces a compiler that is stuck', async () => {
  const { state, compiler, compiles, runs, now } = await started({ slowCompiler: true });
  setScript(state, script(2));
  await settle(1000);
  expect(compiler.stop).toHaveBeenCalledOnce();
  for (const { answer } of compiles.toReversed()) answer();
  await settle();
  expect([now().analysis?.text, ...runs.map(({ request }) => request.text)]).toEqual([script(2), script(2)]);
});

it('joins a run under way, and ignores progress that comes after its report', async () => {
  const { state, runs, now } = await started();
  const joined = state.runner.run();
  await runs[0].finish();
  runs[0].listen({ kind: 'progress' });
  expect([runs.length, await joined, now().progress]).toEqual([1, now().report, null]);
});

it.each(['stop', 'crash'])('keeps the keys across a %s', async (ending) => {
  const { state, engine, runs, now } = await started();
  runs[0].makeKeys(7);
  if (ending === 'stop') state.runner.stop();
  runs[0].reject(new Error('Out of memory'));
  await settle();
  expect(now().status).toBe(ending === 'stop' ? 'stopped' : 'crashed');
  expect(engine.stop).toHaveBeenCalledOnce();
  void state.runner.run();
  expect(runs[1].request.keys.bytes.secret).toEqual(Uint8Array.of(7));
});

it.each([
  ['forgotten keys', (state) => replaceKeyring(state, EMPTY_KEYRING)],
  ['another workspace', (state) => present(state, { ...snapshot(state), id: 'other' })],
])("does not bring an old run's keys into %s", async (_, change) => {
  const { state, runs, secrets, now } = await started();
  change(state);
  runs[0].makeKeys(7);
  await runs[0].finish(7);
  expect([secrets(), now().report]).toEqual([[], null]);
});

it('has a heavy script wait for Run, and ends its run at the next change', async () => {
  const { state, engine, runs, now } = await started({ heavy: true });
  expect([now().status, runs.length]).toEqual(['waiting', 0]);
  void state.runner.run();
  attachFile(state, 'a.csv', Uint8Array.of(1));
  await settle();
  expect([now().status, runs.length, engine.stop.mock.calls.length]).toEqual(['waiting', 1, 1]);
});

it('runs again before it saves a stale key, and refuses a stale value', async () => {
  const { state, engine, runs } = await started();
  await runs[0].finish();
  setScript(state, script(2));
  const saving = state.runner.save({ kind: 'key', key: 'public' }, SAVED);
  await settle();
  await expect(state.runner.save({ kind: 'value', step: 0 }, SAVED)).rejects.toThrow('has changed');
  expect(engine.save).not.toHaveBeenCalled();
  await runs[1].finish();
  await saving;
  expect(engine.save).toHaveBeenCalledOnce();
});
