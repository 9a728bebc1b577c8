import type { Scheme } from '../../formats/parameters/model.ts';
import type { CompilerClient } from '../../workers/client.ts';
import { setScript } from '../script.ts';
import type { State } from '../state.ts';
import { SchemeHistory } from './scheme-history.ts';

interface Switches {
  /** Its trial compilations must not hold up the page's own. */
  compiler: CompilerClient;
  latest: object | null;
  history: SchemeHistory;
}

function createSwitches(state: State): Switches {
  const switches = { compiler: state.workers.compiler(), latest: null, history: new SchemeHistory() };
  state.workspaces.subscribe((now, before) => {
    if (now.opened !== before.opened) Object.assign(switches, { latest: null, history: new SchemeHistory() });
  });
  return switches;
}

/** One edit, which one undo takes back. Null leaves the scheme to be chosen. */
export async function switchScheme(state: State, from: Scheme, to: Scheme | null): Promise<void> {
  const switches = state.part(createSwitches);
  const { compiler, history } = switches;
  const ticket = (switches.latest = {});
  while (switches.latest === ticket) {
    const { script } = state.script.getState();
    const text = await history.scriptFor(script, from, to, async (trial) => {
      const { files } = state.files.getState();
      return { ...(await compiler.analyse(trial, files)), ...(await compiler.advise(trial, files)) };
    });
    // Where the user has edited meanwhile, the search starts over from their text.
    if (switches.latest !== ticket || state.script.getState().script !== script) continue;
    compiler.stop();
    history.record(script, from, text);
    return setScript(state, text);
  }
}
