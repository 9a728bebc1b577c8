import { LessonError, type LessonLine } from './model.ts';

export interface Fence {
  kind: 'fence';
  line: number;
  /** The first word after the backticks, in lower case. */
  language: string;
  /** What follows that word. */
  info: string;
  body: LessonLine[];
  /** With its backticks. */
  source: string;
}

export type MarkdownBlock =
  | Fence
  | { kind: 'heading'; line: number; level: number; title: string }
  | { kind: 'text'; line: number; source: string };

export function splitLines(text: string): LessonLine[] {
  return text
    .replace(/^\uFEFF/, '')
    .split(/\r\n|\r|\n/)
    .map((content, index) => ({ line: index + 1, text: content }));
}

export function joinLines(lines: readonly LessonLine[]): string {
  return lines.map(({ text }) => text).join('\n');
}

export function isBlank({ text }: LessonLine): boolean {
  return text.trim() === '';
}

/** The lines between two `---` at the top, and the lines after them. */
export function splitHeader(lines: readonly LessonLine[]): { header: LessonLine[]; rest: LessonLine[] } {
  const start = lines.findIndex((line) => !isBlank(line));
  if (lines[start]?.text.trim() !== '---') return { header: [], rest: [...lines] };
  const end = lines.findIndex(({ text }, index) => index > start && text.trim() === '---');
  if (end < 0) throw new LessonError(start + 1, 'the header that starts here has no closing "---".');
  return { header: lines.slice(start + 1, end), rest: lines.slice(end + 1) };
}

function readFence(lines: readonly LessonLine[], start: number, opening: LessonLine): Fence | null {
  const [whole, indent = '', marks = ''] = /^( {0,3})(`{3,}|~{3,})/.exec(opening.text) ?? [];
  const label = opening.text.slice(whole?.length).trim();
  if (whole === undefined || label.includes('`')) return null;

  const closes = (text: string): boolean => text.startsWith(marks) && /^(`+|~+)$/.test(text);
  let end = start + 1;
  while (end < lines.length && !closes(lines[end]?.text.trim() ?? '')) end += 1;
  if (end === lines.length) throw new LessonError(opening.line, `this block has no closing ${marks}.`);

  const [language = ''] = label.split(/\s/, 1);
  const margin = new RegExp(`^ {0,${indent.length}}`);
  return {
    kind: 'fence',
    line: opening.line,
    language: language.toLowerCase(),
    info: label.slice(language.length).trim(),
    body: lines.slice(start + 1, end).map(({ line, text }) => ({ line, text: text.replace(margin, '') })),
    source: joinLines(lines.slice(start, end + 1)),
  };
}

function readLine({ line, text }: LessonLine): MarkdownBlock {
  const [whole, marks] = /^ {0,3}(#{1,2})\s/.exec(text) ?? [];
  if (whole === undefined || marks === undefined) return { kind: 'text', line, source: text };
  return { kind: 'heading', line, level: marks.length, title: text.slice(whole.length).trim() };
}

/** As much of Markdown's structure as a lesson's own needs: fences, and the two top levels of headings. */
export function readBlocks(lines: readonly LessonLine[]): MarkdownBlock[] {
  const blocks: MarkdownBlock[] = [];
  let index = 0;
  for (let line = lines[0]; line; line = lines[index]) {
    const fence = readFence(lines, index, line);
    blocks.push(fence ?? readLine(line));
    index += fence ? fence.body.length + 2 : 1;
  }
  return blocks;
}
