/** The lessons that came from a file or a link. */
import * as z from 'zod/mini';
import { digest, type LessonEntry, scriptKey } from '../../course/catalog.ts';
import { LessonError, type Page, scriptsOf } from '../../course/model.ts';
import { parseLesson } from '../../course/parse.ts';
import type { LessonProgress } from './progress.ts';
import { type Stored, stored } from '../storage/stored.ts';
import type { State } from '../state.ts';

export function isFinished(pages: readonly Page[], { read, solved }: LessonProgress): boolean {
  const exercises = scriptsOf(pages).filter(({ kind }) => kind === 'exercise');
  return exercises.length > 0 ? exercises.every((exercise) => solved.includes(scriptKey(exercise))) : read;
}

type OwnLessons = Stored<Pick<LessonEntry, 'id' | 'source'>[]>;

function createOwnLessons(): OwnLessons {
  return stored('lessons', 1, z.array(z.object({ id: z.string(), source: z.string() })), []);
}

export function ownLessonsStore(state: State): OwnLessons['use'] {
  return state.part(createOwnLessons).use;
}

/** One that no longer parses is left out, and stays stored. */
export function ownEntries(items: readonly Pick<LessonEntry, 'id' | 'source'>[]): LessonEntry[] {
  return items.flatMap((item) => {
    try {
      return [{ ...item, lesson: parseLesson(item.source), number: null }];
    } catch (error) {
      if (error instanceof LessonError) return [];
      throw error;
    }
  });
}

/** Gives its id. It takes the place of one with the same title, as a teacher's next draft should. */
export function addLesson(state: State, source: string): string {
  const id = `own-${digest(parseLesson(source).title)}`;
  state.part(createOwnLessons).update((items) => [{ id, source }, ...items.filter((item) => item.id !== id)]);
  return id;
}

export function removeLesson(state: State, id: string): void {
  state.part(createOwnLessons).update((items) => items.filter((item) => item.id !== id));
}
