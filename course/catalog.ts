import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { encodeText } from '../formats/bytes/text.ts';
import type { Lesson, LessonScript } from './model.ts';
import { parseLesson } from './parse.ts';

export interface LessonEntry {
  id: string;
  source: string;
  lesson: Lesson;
  /** Its place in the course, from 1. Null for a teacher's own. */
  number: number | null;
}

const SOURCES = import.meta.glob<string>('../public/lessons/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export const COURSE: readonly LessonEntry[] = Object.entries(SOURCES)
  .toSorted(([a], [b]) => a.localeCompare(b))
  .map(([path, source], index) => ({
    id: path.replace(/^.*\/\d+-|\.md$/g, ''),
    source,
    lesson: parseLesson(source),
    number: index + 1,
  }));

export function digest(text: string): string {
  return bytesToHex(sha256(encodeText(text))).slice(0, 12);
}

/** Progress is tied to a script's text, so a teacher can reword or reorder the lesson around it. */
export function scriptKey({ kind, text }: LessonScript): string {
  return digest(`${kind}\n${text}`);
}
