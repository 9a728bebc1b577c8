/** A teacher's lesson, on its way in from a file or a link, and out as a link. */
import { makeLessonLink, readLessonLink } from '../../formats/archive/link.ts';
import { decodeText } from '../../formats/bytes/text.ts';
import { LESSON_LIMITS, LessonError } from '../../course/model.ts';
import { followHash, navigate, routeHash } from '../view.ts';
import type { LessonEntry } from '../../course/catalog.ts';
import { addLesson } from './library.ts';
import type { State } from '../state.ts';

/** No encoding takes more for one UTF-16 unit. */
const BYTES_A_CHARACTER = 3;

function add(state: State, source: string, origin: string): string {
  try {
    return addLesson(state, source);
  } catch (error) {
    if (!(error instanceof LessonError)) throw error;
    throw new Error(`${origin} cannot be opened as a lesson. ${error.message}`, { cause: error });
  }
}

export async function openLessonFile(state: State, file: File): Promise<void> {
  if (file.size > BYTES_A_CHARACTER * LESSON_LIMITS.characters)
    throw new Error(
      `${file.name} is too large: a lesson holds at most ${LESSON_LIMITS.characters} characters.`,
    );
  navigate(state, 'lessons', add(state, decodeText(new Uint8Array(await file.arrayBuffer())), file.name));
}

function isLessonLink(hash: string): boolean {
  return hash.startsWith('#lesson=');
}

/** The link leaves the address even if it is broken, so that Back and Reload do not trip over it. */
export function followLessonLink(state: State): void {
  const { hash } = location;
  if (!isLessonLink(hash)) return;
  let id = '';
  try {
    id = add(state, readLessonLink(hash) ?? '', 'The link');
  } finally {
    location.replace(location.href.slice(0, -hash.length) + routeHash('lessons', id));
    followHash(state, routeHash('lessons', id));
  }
}

export function linkTo({ id, number, source }: LessonEntry): string {
  const [page] = location.href.split('#');
  return `${page}${number === null ? makeLessonLink(source) : routeHash('lessons', `${id}/1`)}`;
}
