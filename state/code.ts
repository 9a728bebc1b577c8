import { create } from 'zustand';
import type { TargetName } from '../codegen/index.ts';
import type { Project, ProjectOptions } from '../codegen/project.ts';
import type { Program } from '../compiler/program.ts';
import { fingerprint } from '../formats/parameters/facts.ts';
import { createBridge } from '../workers/bridge.ts';
import type { CodeApi } from '../workers/code.worker.ts';
import CodeWorker from '../workers/code.worker.ts?worker';
import { activeSet, useKeySets } from './key-sets.ts';
import { namedFiles } from './named-files.ts';
import { messageOf } from './notices.ts';
import { useWorkspaces } from './open-workspace.ts';
import { diagnosticsOf, useRun } from './run.ts';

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
}

export const useCode = create<CodeState>(() => ({
  targets: [],
  target: 'js',
  split: false,
  includeSecretKey: false,
  path: '',
  made: null,
  busy: true,
  failure: null,
}));

// Leave to send one workspace's secret key is not leave to send another's.
useWorkspaces.subscribe((now, before) => {
  if (now.opened !== before.opened) useCode.setState({ includeSecretKey: false });
});

const bridge = createBridge<CodeApi>(() => new CodeWorker({ name: 'code' }));

/** The exported program makes its own keys, unless they were uploaded or a loaded ciphertext needs these. */
function neededKeys({ parameters, steps }: Program): NonNullable<ProjectOptions['keys']> {
  const set = activeSet(useKeySets.getState().sets, fingerprint(parameters));
  if (!set) return {};
  if (steps.some(({ op, result }) => op === 'load' && result.kind === 'ciphertext')) return set.bytes;
  return Object.fromEntries(
    set.uploaded.flatMap((kind) => (set.bytes[kind] ? [[kind, set.bytes[kind]]] : [])),
  );
}

async function make(): Promise<CodeState['made']> {
  const run = useRun.getState();
  const program = run.analysis?.program;
  if (!run.analysis || !program) return null;
  const { target, split, includeSecretKey } = useCode.getState();
  const keys = neededKeys(program);
  const files = namedFiles(run.analysis.text);
  const options = {
    target,
    split,
    includeSecretKey,
    keys,
    name: useWorkspaces.getState().name,
    diagnostics: diagnosticsOf(run),
  };
  const project = await bridge.call((api) => api.generate(program, files, options));
  return { project, program, hasSecretKey: Boolean(program.files.secret ?? keys.secret) };
}

/** What the code depends on. The files are not here, as a change in them brings a new analysis. */
function sources(): unknown[] {
  const run = useRun.getState();
  const { target, split, includeSecretKey } = useCode.getState();
  return [
    run.analysis?.program,
    diagnosticsOf(run),
    useKeySets.getState().revision,
    useWorkspaces.getState().name,
    target,
    split,
    includeSecretKey,
  ];
}

let madeFrom: unknown[] = [];
let working = false;

function isBehind(): boolean {
  return sources().some((source, index) => source !== madeFrom[index]);
}

/** One at a time, and then only the latest: typing never builds up a queue. */
async function catchUp(): Promise<void> {
  if (working || !isBehind()) return;
  working = true;
  useCode.setState({ busy: true });
  while (isBehind()) {
    madeFrom = sources();
    try {
      if (useCode.getState().targets.length === 0)
        useCode.setState({ targets: await bridge.call((api) => api.listTargets()) });
      useCode.setState({ made: await make(), failure: null });
    } catch (error) {
      useCode.setState({ made: null, failure: messageOf(error) });
    }
  }
  working = false;
  useCode.setState({ busy: false });
}

/** Keeps `made` up to date until the function that it returns is called. */
export function followCode(): () => void {
  const update = (): void => void catchUp();
  const stops = [useRun, useKeySets, useWorkspaces, useCode].map((store) => store.subscribe(update));
  update();
  return () => stops.forEach((stop) => stop());
}

export function zipProject(project: Project): Promise<Uint8Array> {
  return bridge.call((api) => api.zip(project));
}
