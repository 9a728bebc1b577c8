/** Puts a lesson's scripts into the live sandbox, each as a workspace of its own. */
import { type LessonScript, type Page, scriptsOf } from '../../course/model.ts';
import { notifyError } from '../notices.ts';
import { run } from '../runner.ts';
import { openAsWorkspace, switchWorkspace, useWorkspaces } from '../workspaces.ts';
import { type Entry, scriptKey } from './library.ts';
import { progressOf, record } from './progress.ts';
import { filesFor } from './samples.ts';
import { pointAt } from './show.ts';

export function textsOf(script: LessonScript): string[] {
  return script.kind === 'exercise' ? [script.text, script.solution] : [script.text];
}

async function enter({ id, lesson, number }: Entry, page: Page, script: LessonScript): Promise<void> {
  const key = scriptKey(script);
  const earlier = progressOf(id).workspaces[key];
  const found = earlier !== undefined && (await switchWorkspace(earlier));
  // A teacher's next draft may bring other files for the same script.
  if (!found || (number === null && !useWorkspaces.getState().touched)) {
    const workspace = await openAsWorkspace({
      name: `${number === null ? lesson.title : `Lesson ${number}`}: ${page.title}`,
      text: script.text,
      files: await filesFor(textsOf(script), lesson.files),
      origin: number === null ? 'link' : 'example',
    });
    record(id, ({ workspaces }) => ({ workspaces: { ...workspaces, [key]: workspace } }));
    // The course's own scripts are known to end soon. A stranger's waits for Run if it is heavy.
    if (number !== null) void run();
  }
  pointAt(script.select, script.tab ?? 'result', script.kind === 'exercise' ? 'script' : 'steps');
}

let queue = Promise.resolve();
let asked = 0;

/** Someone who pages quickly gets only the last script that they asked for. */
export function openScript(entry: Entry, page: Page, script: LessonScript): Promise<void> {
  const mine = (asked += 1);
  queue = queue.then(() => (mine === asked ? enter(entry, page, script) : undefined)).catch(notifyError);
  return queue;
}

/** The page's script that the sandbox holds, changed or not. */
export function liveScript(
  page: Page,
  workspaces: Readonly<Record<string, string>>,
  open = useWorkspaces.getState().id,
): LessonScript | undefined {
  return scriptsOf([page]).find((script) => workspaces[scriptKey(script)] === open);
}

/** Notes the learner's place, and gives the script that the page opens with. */
export function visit(entry: Entry, page: Page): LessonScript | undefined {
  const { pages } = entry.lesson;
  record(entry.id, ({ read }) => ({ page: pages.indexOf(page), read: read || page === pages.at(-1) }));
  const script = liveScript(page, progressOf(entry.id).workspaces) ?? scriptsOf([page])[0];
  if (script) void openScript(entry, page, script);
  return script;
}
