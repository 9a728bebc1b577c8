/** The lessons that can be opened: the course's, and those that came from a file or a link. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import * as z from 'zod/mini';
import { encodeText } from '../../formats/tables/text.ts';
import { type Lesson, LessonError, type LessonScript, type Page, scriptsOf } from '../../course/model.ts';
import { parseLesson } from '../../course/parse.ts';
import type { LessonProgress } from './progress.ts';
import { stored } from './stored.ts';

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

const own = stored('lessons', 1, z.array(z.object({ id: z.string(), source: z.string() })), []);

export const useOwnLessons = own.use;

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
export function addLesson(source: string): string {
  const id = `own-${digest(parseLesson(source).title)}`;
  own.update((items) => [{ id, source }, ...items.filter((item) => item.id !== id)]);
  return id;
}

export function removeLesson(id: string): void {
  own.update((items) => items.filter((item) => item.id !== id));
}
