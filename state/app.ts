import { createWorkers } from '../workers/workers.ts';
import { State } from './state.ts';

/** This tab's state. Only `app/` and `components/` import it. */
export const app = new State(createWorkers());

export const {
  script: useScript,
  files: useFiles,
  fileFacts: useFileFacts,
  keySets: useKeySets,
  workspaces: useWorkspaces,
  run: useRun,
  shown: useShown,
  selection: useSelection,
  stepList: useStepList,
  view: useView,
  dialog: useSetupDialog,
  notices: useNotices,
} = app;
