import { create } from 'zustand';
import type { TargetName } from '../codegen/index.ts';
import type { Project, ProjectOptions } from '../codegen/project.ts';
import type { Program } from '../compiler/program.ts';
import { fingerprint } from '../formats/parameters/facts.ts';
import { activeSet } from './key-sets.ts';
import { namedFiles } from './named-files.ts';
import { messageOf } from './notices.ts';
import { diagnosticsOf } from './run.ts';
import type { State, Store } from './state.ts';

interface CodeState {
  /** From the worker, which alone has the generators. */
  targets: { value: TargetName; label: string }[];
  target: TargetName;
  split: boolean;
  includeSecretKey: boolean;
  /** The open file, where the project has one of that path. */
  path: string;
  /** With the program that its step numbers refer to. */
  made: { project: Project; program: Program; hasSecretKey: boolean } | null;
  /** True while `made` lags behind the script or the choices. */
  busy: boolean;
  failure: string | null;
  /** The `sources` of the latest attempt. */
  madeFrom: unknown[];
  working: boolean;
}

function createCode(state: State): Store<CodeState> {
  const store = create<CodeState>(() => ({
    targets: [],
    target: 'js',
    split: false,
    includeSecretKey: false,
    path: '',
    made: null,
    busy: true,
    failure: null,
    madeFrom: [],
    working: false,
  }));
  // Leave to send one workspace's secret key is not leave to send another's.
  state.workspaces.subscribe((now, before) => {
    if (now.opened !== before.opened) store.setState({ includeSecretKey: false });
  });
  return store;
}

export function codeStore(state: State): Store<CodeState> {
  return state.part(createCode);
}

/** The exported program makes its own keys, unless they were uploaded or a loaded ciphertext needs these. */
function neededKeys(state: State, { parameters, steps }: Program): NonNullable<ProjectOptions['keys']> {
  const set = activeSet(state.keySets.getState().sets, fingerprint(parameters));
  if (!set) return {};
  if (steps.some(({ op, result }) => op === 'load' && result.kind === 'ciphertext')) return set.bytes;
  return Object.fromEntries(
    set.uploaded.flatMap((kind) => (set.bytes[kind] ? [[kind, set.bytes[kind]]] : [])),
  );
}

async function make(state: State): Promise<CodeState['made']> {
  const run = state.run.getState();
  const program = run.analysis?.program;
  if (!run.analysis || !program) return null;
  const { target, split, includeSecretKey } = codeStore(state).getState();
  const keys = neededKeys(state, program);
  const files = namedFiles(state, run.analysis.text);
  const options = {
    target,
    split,
    includeSecretKey,
    keys,
    name: state.workspaces.getState().name,
    diagnostics: diagnosticsOf(run),
  };
  const project = await state.workers.code.call((api) => api.generate(program, files, options));
  return { project, program, hasSecretKey: Boolean(program.files.secret ?? keys.secret) };
}

/** What the code depends on. The files are not here, as a change in them brings a new analysis. */
function sources(state: State): unknown[] {
  const run = state.run.getState();
  const { target, split, includeSecretKey } = codeStore(state).getState();
  return [
    run.analysis?.program,
    diagnosticsOf(run),
    state.keySets.getState().revision,
    state.workspaces.getState().name,
    target,
    split,
    includeSecretKey,
  ];
}

function isBehind(state: State): boolean {
  const { madeFrom } = codeStore(state).getState();
  return sources(state).some((source, index) => source !== madeFrom[index]);
}

/** One at a time, and then only the latest: typing never builds up a queue. */
async function catchUp(state: State): Promise<void> {
  if (codeStore(state).getState().working || !isBehind(state)) return;
  codeStore(state).setState({ working: true, busy: true });
  while (isBehind(state)) {
    codeStore(state).setState({ madeFrom: sources(state) });
    try {
      if (codeStore(state).getState().targets.length === 0)
        codeStore(state).setState({ targets: await state.workers.code.call((api) => api.listTargets()) });
      codeStore(state).setState({ made: await make(state), failure: null });
    } catch (error) {
      codeStore(state).setState({ made: null, failure: messageOf(error) });
    }
  }
  codeStore(state).setState({ working: false, busy: false });
}

/** Keeps `made` up to date until the function that it returns is called. */
export function followCode(state: State): () => void {
  const update = (): void => void catchUp(state);
  const stops = [state.run, state.keySets, state.workspaces, codeStore(state)].map((store) =>
    store.subscribe(update),
  );
  update();
  return () => stops.forEach((stop) => stop());
}

export function zipProject(state: State, project: Project): Promise<Uint8Array> {
  return state.workers.code.call((api) => api.zip(project));
}
