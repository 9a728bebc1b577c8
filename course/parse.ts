import {
  type Fence,
  isBlank,
  joinLines,
  type MarkdownBlock,
  readBlocks,
  splitHeader,
  splitLines,
} from './blocks.ts';
import {
  type Exercise,
  type Lesson,
  LESSON_FORMAT,
  LESSON_LIMITS,
  LessonError,
  type LessonLine,
  type LessonScript,
  type Page,
  scriptsOf,
  TABS,
} from './model.ts';
import { readClaim, readRule, tidy } from './statements.ts';

function checkFormat(value: string, line: number): void {
  if (value === String(LESSON_FORMAT)) return;
  throw new LessonError(
    line,
    `this lesson is in format "${value}", and this version of Ringside reads format ${LESSON_FORMAT}.`,
  );
}

/** Other keys are left alone: site generators put their own there. */
function readHeader(header: readonly LessonLine[]): Pick<Lesson, 'title' | 'summary' | 'minutes'> {
  const fields = { title: '', summary: '', minutes: null as number | null };
  for (const { line, text } of header) {
    const [word = '', ...rest] = text.split(':');
    const key = word.trim().toLowerCase();
    const value = rest
      .join(':')
      .trim()
      .replace(/^(["'])(.*)\1$/, '$2');
    if (key === 'ringside-lesson') checkFormat(value, line);
    if (key === 'title' || key === 'summary') fields[key] = value;
    if (key !== 'minutes') continue;
    if (!/^\d{1,3}$/.test(value))
      throw new LessonError(line, `minutes takes a whole number, not "${value}".`);
    fields.minutes = Number(value);
  }
  return fields;
}

function scriptText(fence: Fence): string {
  if (fence.body.every(isBlank)) throw new LessonError(fence.line, `this ${fence.language} block is empty.`);
  return `${joinLines(fence.body)}\n`;
}

function readScript(fence: Fence): Pick<LessonScript, 'line' | 'text' | 'select' | 'tab'> {
  let select = null;
  let tab = null;
  for (const option of fence.info.split(/\s+/).filter(Boolean)) {
    const known = TABS.find((name) => option === `tab=${name}`);
    if (known) tab = known;
    else if (/^select=./.test(option)) select = option.slice('select='.length);
    else throw new LessonError(fence.line, `"${option}" is neither select=NAME nor tab=${TABS.join('|')}.`);
  }
  return { line: fence.line, text: scriptText(fence), select, tab };
}

function exerciseBefore(fence: Fence, page: Page): Exercise {
  const exercise = page.parts.findLast((part) => part.kind === 'exercise');
  if (exercise) return exercise;
  throw new LessonError(
    fence.line,
    `a ${fence.language} block needs an exercise block above it, on its page.`,
  );
}

type Reader = (fence: Fence, page: Page, lesson: Lesson) => void;

const READERS = new Map<string, Reader>(
  Object.entries<Reader>({
    he(fence, page) {
      page.parts.push({ kind: 'script', ...readScript(fence), claims: [] });
    },
    expect(fence, page) {
      const script = scriptsOf([page]).at(-1);
      if (script?.kind !== 'script')
        throw new LessonError(fence.line, 'an expect block needs a he block above it, on its page.');
      script.claims = script.claims.concat(tidy(fence.body).map(readClaim));
    },
    exercise(fence, page) {
      page.parts.push({ kind: 'exercise', ...readScript(fence), hints: [], solution: '', rules: [] });
    },
    hint(fence, page) {
      checkProse(fence.source, fence.line);
      exerciseBefore(fence, page).hints.push(scriptText(fence));
    },
    solution(fence, page) {
      const exercise = exerciseBefore(fence, page);
      if (exercise.solution)
        throw new LessonError(fence.line, `the exercise on line ${exercise.line} has a solution already.`);
      exercise.solution = scriptText(fence);
    },
    check(fence, page) {
      const exercise = exerciseBefore(fence, page);
      exercise.rules = exercise.rules.concat(tidy(fence.body).map(readRule));
    },
    file(fence, _, { files }) {
      if (!/^[^\\/]+$/.test(fence.info))
        throw new LessonError(
          fence.line,
          'a file block needs a name without folders, as in "file marks.csv".',
        );
      if (files.has(fence.info))
        throw new LessonError(fence.line, `there are two files named ${fence.info}.`);
      files.set(fence.info, scriptText(fence));
    },
  }),
);

function checkProse(markdown: string, line: number): void {
  const limit = LESSON_LIMITS.proseCharacters;
  if (markdown.length <= limit) return;
  throw new LessonError(line, `this text runs past ${limit} characters. Start a new page with "## Title".`);
}

function addProse(page: Page, source: string, line: number): void {
  const last = page.parts.at(-1);
  if (last?.kind === 'prose') last.markdown += `\n${source}`;
  else if (source.trim() !== '') page.parts.push({ kind: 'prose', line, markdown: source });
}

function addBlock(lesson: Lesson, page: Page, block: Exclude<MarkdownBlock, { kind: 'heading' }>): void {
  const reader = block.kind === 'fence' && READERS.get(block.language);
  if (reader) reader(block, page, lesson);
  else addProse(page, block.source, block.line);
}

function checkPages(pages: readonly Page[]): void {
  if (pages.length === 0) throw new LessonError(1, 'this lesson has nothing in it but a title.');
  for (const part of pages.flatMap((page) => page.parts)) {
    if (part.kind === 'prose') checkProse(part.markdown, part.line);
    if (part.kind === 'exercise' && !part.solution)
      throw new LessonError(part.line, 'this exercise has no solution block, so it cannot be checked.');
  }
}

function checkText(text: string, lines: readonly LessonLine[]): void {
  const binary = lines.find((line) => line.text.includes('\0'));
  if (binary) throw new LessonError(binary.line, 'this is not a text file. A lesson is written in Markdown.');
  if (text.trim() === '') throw new LessonError(1, 'the file is empty.');
}

/** Throws a `LessonError` at the first fault. */
export function parseLesson(text: string): Lesson {
  if (text.length > LESSON_LIMITS.characters)
    throw new LessonError(1, `a lesson holds at most ${LESSON_LIMITS.characters} characters.`);
  const lines = splitLines(text);
  checkText(text, lines);

  const { header, rest } = splitHeader(lines);
  const fields = readHeader(header);
  const blocks = readBlocks(rest);
  const titleBlock = blocks.filter((block) => block.kind === 'heading').find((block) => block.level === 1);
  const title = titleBlock?.title || fields.title;
  if (!title)
    throw new LessonError(rest[0]?.line ?? 1, 'a lesson starts with its title, as in "# My lesson".');

  let page: Page = { title: 'Introduction', parts: [] };
  const lesson: Lesson = { ...fields, title, pages: [page], files: new Map() };
  for (const block of blocks) {
    if (block.kind !== 'heading') addBlock(lesson, page, block);
    else if (block !== titleBlock) {
      if (lesson.pages.length > LESSON_LIMITS.pages)
        throw new LessonError(block.line, `a lesson holds at most ${LESSON_LIMITS.pages} pages.`);
      page = { title: block.title, parts: [] };
      lesson.pages.push(page);
    }
  }
  if (lesson.pages[0]?.parts.length === 0) lesson.pages.shift();
  checkPages(lesson.pages);
  return lesson;
}
