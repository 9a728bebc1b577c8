import type { Scheme } from '../../formats/parameters/model.ts';
import { createCompilerClient } from '../../workers/client.ts';
import { useFiles } from '../files.ts';
import { setScript, useScript } from '../script.ts';
import { useWorkspaces } from '../workspaces.ts';
import { scriptForScheme } from './scheme.ts';

/** Its trial compilations must not hold up the page's own. */
const compiler = createCompilerClient();
let latest: object | null = null;

/** One edit, which one undo takes back. */
export async function switchScheme(from: Scheme, to: Scheme): Promise<void> {
  const ticket = (latest = {});
  const { opened } = useWorkspaces.getState();
  while (latest === ticket && useWorkspaces.getState().opened === opened) {
    const { script } = useScript.getState();
    const text = await scriptForScheme(script, from, to, (trial) =>
      compiler.analyse(trial, useFiles.getState().files),
    );
    // Where the user has edited meanwhile, the search starts over from their text.
    if (latest !== ticket || useScript.getState().script !== script) continue;
    compiler.stop();
    return setScript(text);
  }
}
