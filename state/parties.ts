import { proxy } from 'comlink';
import { create } from 'zustand';
import type { MadeRequest } from '../engine/exchange/request.ts';
import type { OutputReport, RunEvent } from '../engine/report.ts';
import type { Diagnostic } from '../formats/common/diagnostic.ts';
import { LIMITS } from '../formats/common/limits.ts';
import { fingerprint } from '../formats/parameters/facts.ts';
import { WorkerEnded } from '../workers/bridge.ts';
import type { ReplySummary, RequestSummary, Sealed } from '../workers/messages.ts';
import { holdKeys, keysFor } from './key-sets.ts';
import { namedFiles } from './named-files.ts';
import { messageOf, notify } from './notices.ts';
import { draftFor, keepExchange } from './parties-storage.ts';
import type { State, Store } from './state.ts';
import { navigate } from './view.ts';

/** `request` and `reply` are the opening of such a file. */
export type Job = 'encrypt' | 'guess' | 'compute' | 'decrypt' | 'request' | 'reply';

export interface Letter<Summary> extends Sealed {
  summary: Summary;
  fromFile: boolean;
}

interface Trouble {
  message?: string;
  diagnostics: Diagnostic[];
  /** The script that their spans refer to, where the user can see it. */
  text?: string;
}

export interface PartiesState {
  allRotations: boolean;
  busy: { job: Job; what: string } | null;
  troubles: Partial<Record<Job, Trouble | null>>;
  /** What the owner remembers of its last request. */
  sent: (Pick<MadeRequest, 'notes' | 'expectation'> & { text: string }) | null;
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

function createParties(state: State): Store<PartiesState> {
  state.workspaces.subscribe((now, before) => now.opened !== before.opened && leaveWorkspace(state));
  const store = create<PartiesState>(() => ({ ...NOTHING_SENT, allRotations: false, busy: null }));
  void keepExchange(state, store);
  return store;
}

export function partiesStore(state: State): Store<PartiesState> {
  return state.part(createParties);
}

function report(state: State, job: Job, trouble: Trouble | null): void {
  partiesStore(state).setState(({ troubles }) => ({ troubles: { ...troubles, [job]: trouble } }));
}

export function stopExchange(state: State): void {
  state.workers.owner.end();
  state.workers.evaluator.end();
}

type Listener = (event: RunEvent) => void;

async function perform(
  state: State,
  job: Job,
  what: string,
  work: (listen: Listener) => Promise<void>,
): Promise<void> {
  if (partiesStore(state).getState().busy) return;
  partiesStore(state).setState({ busy: { job, what: `${what}…` } });
  report(state, job, null);
  let live = true;
  const listen: Listener = (event) => {
    if (live && event.kind === 'progress')
      partiesStore(state).setState({ busy: { job, what: `${what}: ${event.what}` } });
  };
  try {
    await work(proxy(listen));
  } catch (error) {
    if (!(error instanceof WorkerEnded) || error.crashed)
      report(state, job, { message: messageOf(error), diagnostics: [] });
  }
  live = false;
  // Neither side keeps anything between jobs, so no key lingers after "Forget keys", nor any memory.
  stopExchange(state);
  partiesStore(state).setState({ busy: null });
}

function receive(state: State, request: Letter<RequestSummary>): void {
  const { sent, troubles, request: earlier, draft } = partiesStore(state).getState();
  partiesStore(state).setState({
    ...NOTHING_SENT,
    sent,
    troubles: { encrypt: troubles.encrypt },
    request,
    draft: draftFor(state, request.summary),
  });
  if (!earlier || earlier.summary.id === request.summary.id || draft === earlier.summary.script) return;
  notify(state, 'Your own computation was written for the request before this one.', {
    tone: 'warning',
    action: { label: 'Use it here', run: () => partiesStore(state).setState({ draft }) },
  });
}

export function sendRequest(state: State): Promise<void> {
  return perform(state, 'encrypt', 'Encrypting', async (listen) => {
    const { text } = state.script.getState();
    const parameters = state.run.getState().analysis?.program?.parameters;
    const keys = parameters ? keysFor(state, fingerprint(parameters)) : null;
    const order = {
      text,
      files: namedFiles(state, text),
      keys,
      allRotations: partiesStore(state).getState().allRotations,
    };
    const { bytes, keySet, diagnostics, notes, expectation } = await state.workers.owner.call((api) =>
      api.request(order, listen),
    );
    report(state, 'encrypt', { diagnostics, text });
    if (!bytes) return;
    if (keySet) holdKeys(state, keySet);
    const name = 'request.zip';
    const summary = await state.workers.evaluator.call(async (api) => api.read({ name, bytes }));
    if (summary.kind !== 'request') return;
    partiesStore(state).setState({
      sent: { text, notes, expectation },
    });
    receive(state, { name, bytes, summary, fromFile: false });
  });
}

/** Whether the workspace has the secret key that a request was made with, or that a reply needs. */
export function hasKeyFor(
  state: State,
  { keyId, parameters }: RequestSummary | ReplySummary,
): Promise<boolean> {
  // Evaluation keys and tables would take long to copy, and play no part.
  const keySets = state.keySets
    .getState()
    .sets.map(({ bytes }) => ({ bytes: { secret: bytes.secret, public: bytes.public } }));
  const { facts } = state.fileFacts.getState();
  const files = new Map([...state.files.getState().files].filter(([, bytes]) => facts.get(bytes)?.secret));
  return state.workers.files((worker) => worker.hasSecretKey({ keyId, parameters }, { keySets, files }));
}

export function tryToDecrypt(state: State): Promise<void> {
  return perform(state, 'guess', 'Making a key and decrypting', async () => {
    const { request } = partiesStore(state).getState();
    if (request)
      partiesStore(state).setState({
        guess: await state.workers.evaluator.call((api) => api.guess(request)),
      });
  });
}

export function sendReply(state: State): Promise<void> {
  return perform(state, 'compute', 'Computing', async (listen) => {
    const { request, draft } = partiesStore(state).getState();
    if (!request) return;
    partiesStore(state).setState(NO_REPLY);
    report(state, 'decrypt', null);
    // A partner may use files of their own. Where this page is the owner too, its files are the owner's data.
    const files = request.fromFile ? namedFiles(state, draft) : new Map<string, Uint8Array>();
    const own = draft === request.summary.script ? undefined : { text: draft, files };
    const { bytes, script, diagnostics } = await state.workers.evaluator.call((api) =>
      api.answer(request, own, listen),
    );
    report(state, 'compute', { diagnostics, text: script });
    // The diagnostics count the lines of what ran, with the settings and inputs that were put in.
    if (diagnostics.length > 0 && partiesStore(state).getState().draft === draft)
      partiesStore(state).setState({ draft: script });
    if (!bytes) return;
    const name = 'reply.zip';
    const summary = await state.workers.evaluator.call(async (api) => api.read({ name, bytes }));
    if (summary.kind === 'reply')
      partiesStore(state).setState({ reply: { name, bytes, summary, fromFile: false } });
  });
}

export function decryptReply(state: State): Promise<void> {
  return perform(state, 'decrypt', 'Decrypting', async () => {
    const { reply, sent } = partiesStore(state).getState();
    if (!reply) return;
    partiesStore(state).setState({ results: null });
    const keys = { keySets: state.keySets.getState().sets, files: state.files.getState().files };
    const { outputs, diagnostics } = await state.workers.owner.call((api) =>
      api.open(reply, keys, sent?.expectation ?? null),
    );
    partiesStore(state).setState({ results: outputs });
    report(state, 'decrypt', { diagnostics });
  });
}

/** Takes a request or a reply, whichever the file is. Trouble shows at `place`, and then nothing else changes. */
export function openMessage(state: State, file: File, place: 'request' | 'reply' = 'request'): Promise<void> {
  return perform(state, place, 'Opening', async () => {
    const { name } = file;
    if (file.size > LIMITS.sealFileBytes) throw new Error(`${name} is too large to be a request or a reply.`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    // It may be any file, even one with a secret key, so it is not the evaluator that looks at it.
    const summary = await state.workers.owner.call(async (api) => api.read({ name, bytes }));
    if (summary.kind === 'request') return receive(state, { name, bytes, summary, fromFile: true });
    partiesStore(state).setState({ ...NO_REPLY, reply: { name, bytes, summary, fromFile: true } });
    report(state, 'decrypt', null);
  });
}

/** For a file that was dropped anywhere on the page. */
export function openMessageFile(state: State, name: string, bytes: Uint8Array): Promise<void> {
  navigate(state, 'parties');
  return openMessage(state, new File([bytes.slice()], name));
}

export function resetExchange(state: State): void {
  const parties = partiesStore(state);
  const { sent, request, draft, reply } = parties.getState();
  stopExchange(state);
  parties.setState(NOTHING_SENT);
  const run = (): void => parties.setState({ ...NOTHING_SENT, sent, request, draft, reply });
  notify(state, 'The request and the reply are cleared.', { action: { label: 'Undo', run } });
}

// An exchange that was played here belongs to its workspace. Files that were opened stay, as the keys that a
// reply needs may be in another workspace.
function leaveWorkspace(state: State): void {
  const { request, reply, draft } = partiesStore(state).getState();
  stopExchange(state);
  partiesStore(state).setState({
    ...NOTHING_SENT,
    ...(request?.fromFile && { request, draft }),
    ...(reply?.fromFile && { reply }),
  });
}
