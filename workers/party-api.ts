import { createEngine } from '../engine/engine.ts';
import { type Candidates, type Opened, openReply, tryToDecrypt } from '../engine/exchange/decrypt.ts';
import { readMessage, type Request } from '../engine/exchange/message.ts';
import { type Answer, answerRequest } from '../engine/exchange/reply.ts';
import { type MadeRequest, makeRequest, type Owner } from '../engine/exchange/request.ts';
import type { OutputReport, RunEvent } from '../engine/report.ts';
import type { Files } from '../formats/common/values.ts';
import { loadModelsFor } from './deferred-models.ts';
import { type Sealed, summarize } from './messages.ts';

type Listener = (event: RunEvent) => unknown;

const PROGRESS_MS = 100;

/** Only progress goes out, and no faster than the page can show it. */
function progressOnly(listen: Listener): Listener {
  let last = -Infinity;
  return (event) => {
    if (event.kind !== 'progress' || performance.now() - last < PROGRESS_MS) return;
    last = performance.now();
    listen(event);
  };
}

function requestIn({ name, bytes }: Sealed): Request {
  const message = readMessage(name, bytes);
  if (message.kind !== 'request') throw new Error(`${name} is a reply, not a request.`);
  return message;
}

/** Both parties run this script, each in a worker of its own. What one is sent, the other never sees. */
export const api = {
  read: summarize,

  async request(owner: Owner, listen: Listener): Promise<MadeRequest> {
    await loadModelsFor(owner.files);
    return makeRequest(createEngine(), owner, progressOnly(listen));
  },

  async guess(request: Sealed): Promise<OutputReport[]> {
    return (await tryToDecrypt(createEngine(), requestIn(request))).outputs;
  },

  async answer(
    sealed: Sealed,
    own: { text: string; files: Files } | undefined,
    listen: Listener,
  ): Promise<Answer> {
    const request = requestIn(sealed);
    await loadModelsFor(new Map([...request.files, ...(own?.files ?? [])]));
    return answerRequest(createEngine(), request, own, progressOnly(listen));
  },

  open(
    { name, bytes }: Sealed,
    keys: Candidates,
    expectation: MadeRequest['expectation'] | null,
  ): Promise<Opened> {
    const reply = readMessage(name, bytes);
    if (reply.kind !== 'reply') throw new Error(`${name} is a request, not a reply.`);
    return openReply(createEngine(), reply, keys, expectation);
  },
};

export type PartyApi = typeof api;
