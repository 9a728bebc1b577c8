import type { DescribedLink } from '../workers/files/share.ts';
import { notify } from './notices.ts';
import { snapshot } from './open-workspace.ts';
import type { State } from './state.ts';
import { openShared } from './workspaces.ts';

export type ShareLink = Omit<DescribedLink, 'fragment'> & { url: string };

export async function makeShareLink(state: State): Promise<ShareLink> {
  const { name, text, files } = snapshot(state);
  const { fragment, ...link } = await state.workers.files((worker) =>
    worker.shareScript({ name, text, files }),
  );
  return { ...link, url: location.href.replace(/#.*/s, '') + fragment };
}

export async function openLink(state: State, fragment: string): Promise<void> {
  const shared = await state.workers.files((worker) => worker.readLink(fragment));
  if (!shared) throw new Error('The link holds no script.');
  await openShared(state, shared);
  if (state.workspaces.getState().list.length > 1)
    notify(state, 'The link is open as a workspace of its own. Your other work is as you left it.');
}
