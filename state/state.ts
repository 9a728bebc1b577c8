import { create, type StoreApi, type UseBoundStore } from 'zustand';
import type { Files } from '../formats/common/values.ts';
import type { FileFacts } from '../workers/files/findings.ts';
import type { Workers } from '../workers/workers.ts';
import { Autosave } from './autosave.ts';
import { firstResultOf } from './first-result.ts';
import type { KeySetsState } from './key-sets.ts';
import type { NoticesState } from './notices.ts';
import { firstWorkspace, type WorkspacesState } from './open-workspace.ts';
import { OPENING_EXAMPLE } from './opening-example.ts';
import { NOTHING_RUN, type RunState } from './run.ts';
import { Runner } from './runner.ts';
import { freshScript, type ScriptState } from './script.ts';
import { followLines, type SelectionState } from './selection.ts';
import type { DialogState } from './setup-dialogs.ts';
import { followRun, NOTHING_SHOWN, type Shown } from './shown.ts';
import { IDLE_LIST, type StepListState } from './step-editing.ts';
import { EMPTY_KEYRING } from './storage/model.ts';
import { FIRST_VIEW, type ViewState } from './view.ts';

export type Store<Value> = UseBoundStore<StoreApi<Value>>;

function store<Value>(initial: Value): Store<Value> {
  return create<Value>(() => initial);
}

/**
 * All that one tab knows. An action is a function that takes it first. The page makes one (`app.ts`), and a test
 * as many as it likes. Nothing runs before `runner.start()`, and nothing is stored before `startPersistence`.
 */
export class State {
  readonly script = store<ScriptState>(freshScript(OPENING_EXAMPLE));
  /** The open workspace's attachments. */
  readonly files = store<{ files: Files }>({ files: new Map() });
  /** What each attached file is, once the worker has said so. */
  readonly fileFacts = store<{ facts: ReadonlyMap<Uint8Array, FileFacts> }>({ facts: new Map() });
  readonly keySets = store<KeySetsState>({ ...EMPTY_KEYRING, revision: 0 });
  readonly workspaces = store<WorkspacesState>(firstWorkspace());
  /** Only the runner writes to it. */
  readonly run = store<RunState>(NOTHING_RUN);
  /** What the list of steps and the plots draw. */
  readonly shown = store<Shown>(NOTHING_SHOWN);
  readonly selection = store<SelectionState>({ line: null, step: null, picks: 0 });
  readonly stepList = store<StepListState>(IDLE_LIST);
  readonly view = store<ViewState>(FIRST_VIEW);
  readonly dialog = store<DialogState>({ dialog: null, count: 0 });
  readonly notices = store<NoticesState>({ notices: [], lastId: 0 });
  readonly firstResult = firstResultOf(this.run);
  readonly autosave: Autosave = new Autosave(this);
  readonly runner: Runner;
  readonly workers: Workers;
  readonly #parts = new Map<unknown, unknown>();

  constructor(workers: Workers) {
    this.workers = workers;
    this.runner = new Runner(this);
    followLines(this);
    followRun(this);
  }

  /** What `make` gives, made once, at first use. So the code of a view that is loaded on demand stays with it. */
  part<Part>(make: (state: State) => Part): Part {
    if (!this.#parts.has(make)) this.#parts.set(make, make(this));
    return this.#parts.get(make) as Part;
  }
}
