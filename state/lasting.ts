import type { State } from './state.ts';

/** Over plain HTTP there is no `navigator.storage`, and nothing to ask. */
export function canAskToLast(): boolean {
  return typeof navigator.storage?.persist === 'function';
}

async function learn(state: State, question: 'persist' | 'persisted'): Promise<boolean> {
  const lasting = canAskToLast() && (await navigator.storage[question]().catch(() => false));
  state.workspaces.setState({ lasting });
  return lasting;
}

/** Asks the browser not to clear this site's storage by itself. */
export function askToLast(state: State): Promise<boolean> {
  return learn(state, 'persist');
}

/** Firefox puts the question to the user, so it waits until there is work to keep. */
export async function askToLastOnceWorking(state: State): Promise<void> {
  if (await learn(state, 'persisted')) return;
  if (state.workspaces.getState().touched) return void askToLast(state);
  const stop = state.workspaces.subscribe(({ touched }) => {
    if (!touched) return;
    stop();
    void askToLast(state);
  });
}
