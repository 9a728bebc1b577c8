import { readFileSync } from 'node:fs';
import { openDB } from 'idb';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import type { Saveable } from '../../engine/report.ts';
import { type RequestSummary, summarize } from '../../workers/messages.ts';
import { attachFile } from '../files.ts';
import { forgetKeys } from '../forgetting.ts';
import {
  decryptReply,
  hasKeyFor,
  openMessage,
  partiesStore,
  resetExchange,
  sendReply,
  sendRequest,
} from '../parties.ts';
import { setScript } from '../script.ts';
import type { State } from '../state.ts';
import { freshProfile, openTab } from '../storage/testing/browser.ts';
import { realWorkers } from '../testing/workers.ts';
import { openWorkspaceFile, writeWorkspaceFile } from '../workspace-file.ts';
import { newKeys } from './actions.ts';
import { uploadKey } from './upload.ts';

// These run SEAL, under parameters that are small enough to be quick.
const SMALL = 'degree: 1024\ncoeff_modulus: [50, 50, 50]\nplain_modulus: 20 bits\nsecurity: none\n';
const SCRIPT = `${SMALL}x = encrypt([3, 4], range: [0, 9])\ny = sum(x * x)\noutput y\n`;

async function sandbox(text?: string) {
  const tab = await openTab(undefined, realWorkers());
  if (text) setScript(tab.state, text);
  tab.state.runner.start();
  await tab.state.runner.run();
  return tab;
}

const save = (state: State, what: Saveable) =>
  state.runner.save(what, {
    compression: 'none',
    consumer: 'node-seal',
    seeded: what.kind === 'key' && what.key !== 'secret',
  });
const parties = (state: State) => partiesStore(state).getState();
const sets = (state: State) => state.keySets.getState().sets;

beforeEach(freshProfile);

describe('a request', () => {
  it('opens as version 1 stored it', async () => {
    const bytes = new Uint8Array(
      readFileSync(new URL('../../engine/exchange/fixtures/request-1.zip', import.meta.url)),
    );
    const database = await openDB('ringside.exchange', 1, {
      upgrade: (empty) => void empty.createObjectStore('messages'),
    });
    await database.put('messages', { name: 'theirs.zip', bytes, workspace: null }, 'request');
    database.close();
    const { id } = summarize({ name: 'theirs.zip', bytes }) as RequestSummary;
    localStorage.setItem('ringside.computations.v1', JSON.stringify([{ request: id, text: 'z = 1' }]));
    const { state } = await openTab(undefined, realWorkers());
    await vi.waitFor(() => expect(parties(state).draft).toBe('z = 1'), 20_000);
  });

  it.each([
    ['other parameters', (state) => setScript(state, SCRIPT.replace('1024', '2048'))],
    ['New keys', newKeys],
  ])('keeps its keys across %s, also while it is being made', async (_, change) => {
    for (const meanwhile of [false, true]) {
      freshProfile();
      const { state } = await sandbox(SCRIPT);
      const sending = sendRequest(state);
      if (!meanwhile) await sending;
      change(state);
      await Promise.all([sending, state.runner.run()]);
      await sendReply(state);
      await decryptReply(state);
      expect(parties(state).results).toMatchObject([{ values: [25n], status: 'correct' }]);
    }
  });

  it("comes back after a partner's reload with their own script, and knows who has its key", async () => {
    const owner = (await sandbox(SCRIPT)).state;
    await sendRequest(owner);
    const { bytes, summary } = parties(owner).request!;
    expect(await hasKeyFor(owner, summary)).toBe(true);
    await forgetKeys(owner, false);
    expect(await hasKeyFor(owner, summary)).toBe(false);

    freshProfile();
    const partner = await sandbox(SCRIPT);
    await openMessage(partner.state, new File([bytes.slice()], 'theirs.zip'));
    partiesStore(partner.state).setState({ draft: 'z = x + 1' });
    expect(await hasKeyFor(partner.state, summary)).toBe(false);
    resetExchange(partner.state);
    partner.state.notices.getState().notices.at(-1)?.action?.run();
    await partner.saved();
    const { state } = await openTab(partner.session, realWorkers());
    await vi.waitFor(() => expect(parties(state).request).not.toBeNull(), 20_000);
    expect(parties(state)).toMatchObject({
      request: { name: 'theirs.zip', fromFile: true },
      draft: 'z = x + 1',
    });
  });
});

it.each([
  SCRIPT,
  'scheme: ckks\ndegree: 1024\ncoeff_modulus: [50, 30, 50]\nsecurity: none\nx = encrypt(0.5)\ny = x * x\noutput y\n',
])('an uploaded key joins the set of its own pair, and no other (%#)', async (text) => {
  const maker = (await sandbox(text)).state;
  const under = maker.run.getState().report!.program!.parameters;
  const key = (kind) => save(maker, { kind: 'key', key: kind });
  const [secret, open, relin] = [await key('secret'), await key('public'), await key('relin')];
  newKeys(maker);
  const foreign = await key('public');

  freshProfile();
  const { state } = await sandbox(text);
  const uploaded = () =>
    sets(state)
      .filter((set) => set.kept)
      .map((set) => set.uploaded);
  await uploadKey(state, under, ['secret', secret]);
  await uploadKey(state, under, ['public', foreign]);
  expect(uploaded()).toEqual([['public'], ['secret']]);
  await uploadKey(state, under, ['public', open]);
  await uploadKey(state, under, ['relin', relin]);
  expect(uploaded()).toEqual([['secret', 'public', 'relin'], ['public']]);
  expect((await state.runner.run())?.outputs).toMatchObject([{ status: 'correct' }]);
});

it('a workspace that loads a ciphertext computes on it without its secret key', async () => {
  const owner = (await sandbox(SCRIPT)).state;
  const { inputs, parameters } = owner.run.getState().report!.program!;
  attachFile(owner, 'x.seal', await save(owner, { kind: 'value', step: inputs[0].encryptStep }));
  setScript(owner, `${SMALL}x = load("x.seal", length: 2)\ny = sum(x * x)\noutput y\n`);
  const file = await writeWorkspaceFile(owner, 'omit');

  freshProfile();
  const { state } = await sandbox();
  await openWorkspaceFile(state, 'w.zip', file, null);
  const report = await state.runner.run();
  expect(report?.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(report?.outputs).toMatchObject([{ status: 'encrypted' }]);
  await uploadKey(state, parameters, ['secret', sets(owner)[0].bytes.secret!]);
  expect((await state.runner.run())?.outputs).toMatchObject([{ values: [25n] }]);
});
