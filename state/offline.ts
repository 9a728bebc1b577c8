import { notify } from './notices.ts';
import type { State } from './state.ts';

/** A service worker is active only once it has every file of the site. Plain HTTP and file:// have none. */
export async function followOfflineCopy(state: State): Promise<void> {
  if (!('serviceWorker' in navigator)) return;
  const { serviceWorker } = navigator;
  const isNew = !(await serviceWorker.getRegistration())?.active;
  await serviceWorker.ready;
  state.view.setState({ worksOffline: true });
  if (isNew)
    notify(state, 'The offline copy is ready: this address now works without a network.', { tone: 'ok' });
}
