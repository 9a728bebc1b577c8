/** The lessons that can be opened: the course's, and those that came from a file or a link. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import * as z from 'zod/mini';
import { encodeText } from '../../formats/bytes/text.ts';
import { type Lesson, LessonError, type LessonScript, type Page, scriptsOf } from '../../course/model.ts';
import { parseLesson } from '../../course/parse.ts';
import type { LessonProgress } from './progress.ts';
import { type Stored, stored } from './stored.ts';
import type { State } from '../state.ts';

export interface Entry {
  id: string;
  source: string;
  lesson: Lesson;
  /** Its place in the course, from 1. Null for a teacher's own. */
  number: number | null;
}

const SOURCES = import.meta.glob<string>('../../public/lessons/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export const COURSE: readonly Entry[] = Object.entries(SOURCES)
  .toSorted(([a], [b]) => a.localeCompare(b))
  .map(([path, source], index) => ({
    id: path.replace(/^.*\/\d+-|\.md$/g, ''),
    source,
    lesson: parseLesson(source),
    number: index + 1,
  }));

function digest(text: string): string {
  return bytesToHex(sha256(encodeText(text))).slice(0, 12);
}

/** Progress is tied to a script's text, so a teacher can reword or reorder the lesson around it. */
export function scriptKey({ kind, text }: LessonScript): string {
  return digest(`${kind}\n${text}`);
}

export function isFinished(pages: readonly Page[], { read, solved }: LessonProgress): boolean {
  const exercises = scriptsOf(pages).filter(({ kind }) => kind === 'exercise');
  return exercises.length > 0 ? exercises.every((exercise) => solved.includes(scriptKey(exercise))) : read;
}

type OwnLessons = Stored<Pick<Entry, 'id' | 'source'>[]>;

function createOwnLessons(): OwnLessons {
  return stored('lessons', 1, z.array(z.object({ id: z.string(), source: z.string() })), []);
}

export function ownLessonsStore(state: State): OwnLessons['use'] {
  return state.part(createOwnLessons).use;
}

/** One that no longer parses is left out, and stays stored. */
export function ownEntries(items: readonly Pick<Entry, 'id' | 'source'>[]): Entry[] {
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
