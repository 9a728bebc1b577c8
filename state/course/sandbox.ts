/** Puts a lesson's scripts into the live sandbox, each as a workspace of its own. */
import { type LessonScript, type Page, scriptsOf } from '../../course/model.ts';
import { notifyError } from '../notices.ts';
import { openAsWorkspace, switchWorkspace } from '../workspaces.ts';
import { type LessonEntry, scriptKey } from '../../course/catalog.ts';
import { progressOf, progressStore, record } from './progress.ts';
import { filesFor } from '../../course/samples.ts';
import { pointAt } from './show.ts';
import type { State } from '../state.ts';

export function textsOf(script: LessonScript): string[] {
  return script.kind === 'exercise' ? [script.text, script.solution] : [script.text];
}

async function enter(
  state: State,
  { id, lesson, number }: LessonEntry,
  page: Page,
  script: LessonScript,
): Promise<void> {
  const key = scriptKey(script);
  const earlier = progressOf(id, progressStore(state).getState()).workspaces[key];
  const found = earlier !== undefined && (await switchWorkspace(state, earlier));
  // A teacher's next draft may bring other files for the same script.
  if (!found || (number === null && !state.workspaces.getState().touched)) {
    const workspace = await openAsWorkspace(state, {
      name: `${number === null ? lesson.title : `Lesson ${number}`}: ${page.title}`,
      text: script.text,
      files: await filesFor(textsOf(script), lesson.files),
    });
    record(state, id, ({ workspaces }) => ({ workspaces: { ...workspaces, [key]: workspace } }));
    // The course's own scripts are known to end soon. A stranger's waits for Run if it is heavy.
    if (number !== null) void state.runner.run();
  }
  pointAt(state, script.select, script.tab ?? 'result', script.kind === 'exercise' ? 'script' : 'steps');
}

function createTurns(): { queue: Promise<void>; asked: number } {
  return { queue: Promise.resolve(), asked: 0 };
}

/** Someone who pages quickly gets only the last script that they asked for. */
export function openScript(
  state: State,
  entry: LessonEntry,
  page: Page,
  script: LessonScript,
): Promise<void> {
  const turns = state.part(createTurns);
  const mine = (turns.asked += 1);
  turns.queue = turns.queue
    .then(() => (mine === turns.asked ? enter(state, entry, page, script) : undefined))
    .catch((error: unknown) => notifyError(state, error));
  return turns.queue;
}

/** The page's script that the sandbox holds, changed or not. */
export function liveScript(
  page: Page,
  workspaces: Readonly<Record<string, string>>,
  open: string,
): LessonScript | undefined {
  return scriptsOf([page]).find((script) => workspaces[scriptKey(script)] === open);
}

/** Notes the learner's place, and gives the script that the page opens with. */
export function visit(state: State, entry: LessonEntry, page: Page): LessonScript | undefined {
  const { pages } = entry.lesson;
  record(state, entry.id, ({ read }) => ({ page: pages.indexOf(page), read: read || page === pages.at(-1) }));
  const script =
    liveScript(
      page,
      progressOf(entry.id, progressStore(state).getState()).workspaces,
      state.workspaces.getState().id,
    ) ?? scriptsOf([page])[0];
  if (script) void openScript(state, entry, page, script);
  return script;
}
