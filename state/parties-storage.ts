import type { ReplySummary, RequestSummary } from '../workers/messages.ts';
import { notify } from './notices.ts';
import type { Letter, PartiesState } from './parties.ts';
import type { State, Store } from './state.ts';
import {
  createComputations,
  type MessageKind,
  readMessageRecord,
  writeMessageRecord,
} from './storage/exchange.ts';

const MOST_COMPUTATIONS = 10;

/** The script that the evaluator last wrote for this request, or else the request's own. */
export function draftFor(state: State, { id, script }: RequestSummary): string {
  const { value } = state.part(createComputations).use.getState();
  return value.find(({ request }) => request === id)?.text ?? script;
}

function storeDraft(state: State, { id, script }: RequestSummary, text: string): void {
  state.part(createComputations).update((all) => {
    const others = all.filter(({ request }) => request !== id);
    return text === script ? others : [{ request: id, text }, ...others].slice(0, MOST_COMPUTATIONS);
  });
}

function storeLetter(state: State, kind: MessageKind, letter: Letter<unknown> | null): void {
  const { id } = state.workspaces.getState();
  const record = letter && { name: letter.name, bytes: letter.bytes, workspace: letter.fromFile ? null : id };
  state.autosave
    .inTurn(() => writeMessageRecord(kind, record))
    .catch(() => {
      if (letter && state.workspaces.getState().trouble === null)
        notify(state, `The browser did not store ${letter.name}, so a reload will lose it.`, {
          tone: 'warning',
        });
    });
}

async function storedLetter(
  state: State,
  kind: MessageKind,
): Promise<Letter<RequestSummary | ReplySummary> | null> {
  const record = await readMessageRecord(kind);
  if (!record || ![null, state.workspaces.getState().id].includes(record.workspace)) return null;
  const { name, bytes, workspace } = record;
  const summary = await state.workers.files(async (worker) => worker.summarize({ name, bytes }));
  return { name, bytes, summary, fromFile: workspace === null };
}

/** Brings back the request, the reply and the evaluator's script from before a reload, and stores them from now on. */
export async function keepExchange(state: State, parties: Store<PartiesState>): Promise<void> {
  const restored = new WeakSet<Uint8Array>();
  let overtaken = false;
  parties.subscribe((now, before) => {
    for (const kind of ['request', 'reply'] as const) {
      const letter = now[kind];
      const isNew = letter !== before[kind] && !(letter && restored.delete(letter.bytes));
      if (isNew) storeLetter(state, kind, letter);
      // The stored reply may be another workspace's, and so not in view. It answers the request before this one.
      if (isNew && kind === 'request' && !now.reply) storeLetter(state, 'reply', null);
      overtaken ||= isNew;
    }
    if (now.request && now.draft !== before.draft) storeDraft(state, now.request.summary, now.draft);
  });
  const letters = await Promise.all(
    (['request', 'reply'] as const).map((kind) => storedLetter(state, kind).catch(() => null)),
  );
  for (const letter of overtaken ? [] : letters) {
    if (!letter) continue;
    const { summary } = letter;
    restored.add(letter.bytes);
    if (summary.kind === 'reply') parties.setState({ reply: { ...letter, summary } });
    else parties.setState({ request: { ...letter, summary }, draft: draftFor(state, summary) });
  }
}
