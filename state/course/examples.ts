import { filesFor } from '../../course/samples.ts';
import type { State } from '../state.ts';
import { navigate } from '../view.ts';
import { openAsWorkspace } from '../workspaces.ts';
import type { Example } from './example-list.ts';
import { pointAt } from './show.ts';

const SCRIPTS = import.meta.glob<string>('../../public/examples/*.he', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export async function openExample(state: State, { id, title, inspect }: Example): Promise<void> {
  const text = SCRIPTS[`../../public/examples/${id}.he`];
  if (text === undefined) throw new Error(`This build lacks the example "${title}".`);
  await openAsWorkspace(state, { name: title, text, files: await filesFor([text]) });
  const { route, computeTab } = state.view.getState();
  pointAt(state, inspect ?? null, inspect ? 'inspect' : 'result', computeTab);
  if (route === 'parties') return;
  navigate(state, 'sandbox');
  // The click asked for it, so even the deep ones do not wait for Run.
  await state.runner.run();
}
