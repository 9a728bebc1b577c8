import type { Scheme } from '../../formats/parameters/model.ts';
import type { CompilerClient } from '../../workers/client.ts';
import { setScript } from '../script.ts';
import type { State } from '../state.ts';
import { scriptForScheme } from './scheme.ts';

/** Its trial compilations must not hold up the page's own. */
function createTrials(state: State): { compiler: CompilerClient; latest: object | null } {
  return { compiler: state.workers.compiler(), latest: null };
}

/** One edit, which one undo takes back. */
export async function switchScheme(state: State, from: Scheme, to: Scheme): Promise<void> {
  const trials = state.part(createTrials);
  const ticket = (trials.latest = {});
  const { opened } = state.workspaces.getState();
  while (trials.latest === ticket && state.workspaces.getState().opened === opened) {
    const { script } = state.script.getState();
    const text = await scriptForScheme(script, from, to, async (trial) => {
      const { files } = state.files.getState();
      return {
        ...(await trials.compiler.analyse(trial, files)),
        ...(await trials.compiler.advise(trial, files)),
      };
    });
    // Where the user has edited meanwhile, the search starts over from their text.
    if (trials.latest !== ticket || state.script.getState().script !== script) continue;
    trials.compiler.stop();
    return setScript(state, text);
  }
}
