import type { FileFacts } from '../workers/files/findings.ts';
import type { State } from './state.ts';

const asked = new WeakMap<Uint8Array, Promise<FileFacts>>();

function factsOf(state: State, name: string, bytes: Uint8Array): Promise<FileFacts> {
  const answer = asked.get(bytes) ?? state.workers.files((worker) => worker.facts(name, bytes));
  asked.set(bytes, answer);
  answer.catch(() => asked.delete(bytes));
  return answer;
}

export async function holdsSecret(state: State, name: string, bytes: Uint8Array): Promise<boolean> {
  return (await factsOf(state, name, bytes)).secret;
}

async function learn(state: State): Promise<void> {
  const { files } = state.files.getState();
  const facts = new Map<Uint8Array, FileFacts>();
  for (const [name, bytes] of files) {
    // Without its facts a file is listed by name and size alone.
    const found = await factsOf(state, name, bytes).catch(() => null);
    if (found) facts.set(bytes, found);
  }
  if (state.files.getState().files === files) state.fileFacts.setState({ facts });
}

export function followFiles(state: State): void {
  state.files.subscribe(() => void learn(state));
}
