import * as z from 'zod/mini';
import { notify } from '../notices.ts';
import type { State } from '../state.ts';
import { type Stored, stored } from '../storage/stored.ts';

const LessonProgress = z.object({
  page: z.number(),
  /** The last page has been reached. */
  read: z.boolean(),
  /** By `scriptKey`. */
  solved: z.array(z.string()),
  /** The workspace that each script was opened as, by `scriptKey`. It holds the learner's changes. */
  workspaces: z.record(z.string(), z.string()),
});

export type LessonProgress = z.infer<typeof LessonProgress>;

const Progress = z.object({ latest: z.nullable(z.string()), lessons: z.record(z.string(), LessonProgress) });

export const NOT_STARTED: LessonProgress = { page: 0, read: false, solved: [], workspaces: {} };

const EMPTY: z.infer<typeof Progress> = { latest: null, lessons: {} };

function createProgress(): Stored<typeof EMPTY> {
  return stored('progress', 1, Progress, EMPTY);
}

export function progressStore(state: State): Stored<typeof EMPTY>['use'] {
  return state.part(createProgress).use;
}

export function progressOf(id: string, { value }: { value: typeof EMPTY }): LessonProgress {
  return value.lessons[id] ?? NOT_STARTED;
}

export function record(
  state: State,
  id: string,
  change: (before: LessonProgress) => Partial<LessonProgress>,
): void {
  state.part(createProgress).update(({ lessons }) => {
    const before = lessons[id] ?? NOT_STARTED;
    return { latest: id, lessons: { ...lessons, [id]: { ...before, ...change(before) } } };
  });
}

/** The learner's changed scripts stay, as workspaces. */
export function forgetProgress(state: State): void {
  const before = progressStore(state).getState().value;
  state.part(createProgress).update(() => EMPTY);
  notify(state, 'Progress has been reset.', {
    action: { label: 'Undo', run: () => state.part(createProgress).update(() => before) },
  });
}
