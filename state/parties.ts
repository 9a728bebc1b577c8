import { proxy } from 'comlink';
import { create } from 'zustand';
import type { MadeRequest } from '../engine/exchange/request.ts';
import type { OutputReport, RunEvent } from '../engine/report.ts';
import type { Diagnostic } from '../formats/common/diagnostic.ts';
import { LIMITS } from '../formats/common/limits.ts';
import { fingerprint } from '../formats/parameters/facts.ts';
import { createBridge, WorkerEnded } from '../workers/bridge.ts';
import type { PartyApi, ReplySummary, RequestSummary, Sealed } from '../workers/party.worker.ts';
import PartyWorker from '../workers/party.worker.ts?worker';
import { useFiles } from './files.ts';
import { keepKeys, keysFor, protectKeys, useKeySets } from './key-sets.ts';
import { namedFiles } from './named-files.ts';
import { messageOf } from './notices.ts';
import { useWorkspaces } from './open-workspace.ts';
import { useRun } from './run.ts';
import { useScript } from './script.ts';
import { navigate } from './view.ts';

/** `request` and `reply` are the opening of such a file. */
export type Job = 'encrypt' | 'guess' | 'compute' | 'decrypt' | 'request' | 'reply';

interface Letter<Summary> extends Sealed {
  summary: Summary;
  fromFile: boolean;
}

interface Trouble {
  message?: string;
  diagnostics: Diagnostic[];
  /** The script that their spans refer to, where the user can see it. */
  text?: string;
}

interface PartiesState {
  allRotations: boolean;
  busy: { job: Job; what: string } | null;
  troubles: Partial<Record<Job, Trouble | null>>;
  /** What the owner remembers of its last request. */
  sent: (Pick<MadeRequest, 'notes' | 'expectation'> & { text: string; fingerprint: string }) | null;
  request: Letter<RequestSummary> | null;
  /** The script that the evaluator will run. */
  draft: string;
  guess: OutputReport[] | null;
  reply: Letter<ReplySummary> | null;
  results: OutputReport[] | null;
}

const NO_REPLY = { reply: null, results: null } as const;
const NOTHING_SENT = {
  ...NO_REPLY,
  troubles: {},
  sent: null,
  request: null,
  draft: '',
  guess: null,
} as const;

export const useParties = create<PartiesState>(() => ({ ...NOTHING_SENT, allRotations: false, busy: null }));

// Two workers that share nothing. The evaluator's is only ever sent a request, and a script of its own.
const owner = createBridge<PartyApi>(() => new PartyWorker({ name: 'owner' }));
const evaluator = createBridge<PartyApi>(() => new PartyWorker({ name: 'evaluator' }));

function report(job: Job, trouble: Trouble | null): void {
  useParties.setState(({ troubles }) => ({ troubles: { ...troubles, [job]: trouble } }));
}

export function stopExchange(): void {
  owner.end();
  evaluator.end();
}

type Listener = (event: RunEvent) => void;

async function perform(job: Job, what: string, work: (listen: Listener) => Promise<void>): Promise<void> {
  if (useParties.getState().busy) return;
  useParties.setState({ busy: { job, what: `${what}…` } });
  report(job, null);
  let live = true;
  const listen: Listener = (event) => {
    if (live && event.kind === 'progress')
      useParties.setState({ busy: { job, what: `${what}: ${event.what}` } });
  };
  try {
    await work(proxy(listen));
  } catch (error) {
    if (!(error instanceof WorkerEnded) || error.crashed)
      report(job, { message: messageOf(error), diagnostics: [] });
  }
  live = false;
  // Neither side keeps anything between jobs, so no key lingers after "Forget keys", nor any memory.
  stopExchange();
  useParties.setState({ busy: null });
}

function receive(request: Letter<RequestSummary>): void {
  const { sent, troubles } = useParties.getState();
  useParties.setState({
    ...NOTHING_SENT,
    sent,
    troubles: { encrypt: troubles.encrypt },
    request,
    draft: request.summary.script,
  });
}

export function sendRequest(): Promise<void> {
  return perform('encrypt', 'Encrypting', async (listen) => {
    const { text } = useScript.getState();
    const parameters = useRun.getState().analysis?.program?.parameters;
    const keys = parameters ? keysFor(fingerprint(parameters)) : null;
    const order = { text, files: namedFiles(text), keys, allRotations: useParties.getState().allRotations };
    const { bytes, keySet, diagnostics, notes, expectation } = await owner.call((api) =>
      api.request(order, listen),
    );
    if (keySet) keepKeys(keySet);
    report('encrypt', { diagnostics, text });
    if (!bytes) return;
    const name = 'request.zip';
    const summary = await evaluator.call(async (api) => api.read({ name, bytes }));
    if (summary.kind !== 'request') return;
    useParties.setState({ sent: { text, fingerprint: fingerprint(summary.parameters), notes, expectation } });
    receive({ name, bytes, summary, fromFile: false });
  });
}

/** A reply may come days later, so the keys must outlive any change of parameters until then. */
export function keepKeysOfRequest(): void {
  const { sent } = useParties.getState();
  if (sent) protectKeys(sent.fingerprint);
}

export function tryToDecrypt(): Promise<void> {
  return perform('guess', 'Making a key and decrypting', async () => {
    const { request } = useParties.getState();
    if (request) useParties.setState({ guess: await evaluator.call((api) => api.guess(request)) });
  });
}

export function sendReply(): Promise<void> {
  return perform('compute', 'Computing', async (listen) => {
    const { request, draft } = useParties.getState();
    if (!request) return;
    useParties.setState(NO_REPLY);
    report('decrypt', null);
    // A partner may use files of their own. Where this page is the owner too, its files are the owner's data.
    const files = request.fromFile ? namedFiles(draft) : new Map<string, Uint8Array>();
    const own = draft === request.summary.script ? undefined : { text: draft, files };
    const { bytes, script, diagnostics } = await evaluator.call((api) => api.answer(request, own, listen));
    report('compute', { diagnostics, text: script });
    // The diagnostics count the lines of what ran, with the settings and inputs that were put in.
    if (diagnostics.length > 0 && useParties.getState().draft === draft)
      useParties.setState({ draft: script });
    if (!bytes) return;
    const name = 'reply.zip';
    const summary = await evaluator.call(async (api) => api.read({ name, bytes }));
    if (summary.kind === 'reply') useParties.setState({ reply: { name, bytes, summary, fromFile: false } });
  });
}

export function decryptReply(): Promise<void> {
  return perform('decrypt', 'Decrypting', async () => {
    const { reply, sent } = useParties.getState();
    if (!reply) return;
    useParties.setState({ results: null });
    const keys = { keySets: useKeySets.getState().sets, files: useFiles.getState().files };
    const { outputs, diagnostics } = await owner.call((api) =>
      api.open(reply, keys, sent?.expectation ?? null),
    );
    useParties.setState({ results: outputs });
    report('decrypt', { diagnostics });
  });
}

/** Takes a request or a reply, whichever the file is. Trouble shows at `place`, and then nothing else changes. */
export function openMessage(file: File, place: 'request' | 'reply' = 'request'): Promise<void> {
  return perform(place, 'Opening', async () => {
    const { name } = file;
    if (file.size > LIMITS.sealFileBytes) throw new Error(`${name} is too large to be a request or a reply.`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    // It may be any file, even one with a secret key, so it is not the evaluator that looks at it.
    const summary = await owner.call(async (api) => api.read({ name, bytes }));
    if (summary.kind === 'request') return receive({ name, bytes, summary, fromFile: true });
    useParties.setState({ ...NO_REPLY, reply: { name, bytes, summary, fromFile: true } });
    report('decrypt', null);
  });
}

/** For a file that was dropped anywhere on the page. */
export function openMessageFile(name: string, bytes: Uint8Array): Promise<void> {
  navigate('parties');
  return openMessage(new File([bytes.slice()], name));
}

export function resetExchange(): void {
  stopExchange();
  useParties.setState(NOTHING_SENT);
}

// An exchange that was played here belongs to its workspace. Files that were opened stay, as the keys that a
// reply needs may be in another workspace.
useWorkspaces.subscribe((now, before) => {
  if (now.opened === before.opened) return;
  const { request, reply, draft } = useParties.getState();
  resetExchange();
  if (request?.fromFile) useParties.setState({ request, draft });
  if (reply?.fromFile) useParties.setState({ reply });
});
