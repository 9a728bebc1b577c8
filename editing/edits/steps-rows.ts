import { parse } from '../../compiler/syntax/parser.ts';
import {
  type Binding,
  type Block,
  type BrokenStatement,
  type Comment,
  isBlock,
  type OutputStatement,
  type Script,
  type Statement,
} from '../../compiler/syntax/tree.ts';
import type { TextEdit } from '../../formats/common/diagnostic.ts';
import { linesOf } from '../assist/lines.ts';
import { leftBehind } from '../assist/scope.ts';

/** Marks a step that is switched off. */
export const OFF = '# off: ';

export interface Stretch {
  start: number;
  end: number;
}

/** A line of the list of steps, or a whole block. Settings and imports have no row. */
export interface ScriptRow {
  /** Stays the same while other lines come and go. */
  key: string;
  /** As it reads when switched on. */
  statement: Binding | OutputStatement | BrokenStatement | Block;
  lastLine: number;
  /** What to delete to switch it on. Empty where it is on. */
  marks: Stretch[];
  /** Set where it is off, and an operand stands in for it: `z = y  # off: relinearize(y)`. */
  standIn: string | null;
  /** The comment lines directly above it, which move with it. */
  comments: Comment[];
}

export interface Rows {
  text: string;
  rows: ScriptRow[];
  /** The comments before the first statement that are not its own. */
  description: string[];
}

type Mark = Stretch & { line: number; column: number; standIn: string | null };

function marksOf({ text, statements, comments }: Script): Mark[] {
  return comments.flatMap(({ span, ownLine }): Mark[] => {
    if (!text.startsWith(OFF, span.start)) return [];
    const before = statements.findLast((statement) => statement.span.start < span.start);
    const mark = { end: span.start + OFF.length, line: span.line, column: span.column };
    if (before && before.span.end > span.start) return [];
    if (before && isBlock(before) && span.column > before.span.column) return [];
    if (ownLine) return [{ ...mark, start: span.start, standIn: null }];
    if (before?.kind !== 'binding' || before.value.kind !== 'name') return [];
    return [{ ...mark, start: before.value.span.start, standIn: before.value.name }];
  });
}

/** The same offsets, with every step switched on. A space of no width leaves each line its indent. */
function unmarked(text: string, marks: readonly Stretch[]): string {
  const pieces = marks.map(
    ({ start, end }, index) => text.slice(marks[index - 1]?.end, start) + '\u200B'.repeat(end - start),
  );
  return pieces.join('') + text.slice(marks.at(-1)?.end);
}

function commentsAbove(byLine: ReadonlyMap<number, Comment>, line: number): Comment[] {
  const above: Comment[] = [];
  for (let next = byLine.get(line - 1); next; next = byLine.get(next.span.line - 1)) above.unshift(next);
  return above;
}

/** The name of its value or function. */
export function nameOf({ statement }: Pick<ScriptRow, 'statement'>): string | null {
  return statement.kind === 'output' || statement.kind === 'loop' ? null : statement.name;
}

/** How the page speaks of it. */
export function titleOf(row: ScriptRow): string {
  return (
    nameOf(row) ?? `${row.statement.kind === 'loop' ? 'the loop at ' : ''}line ${row.statement.span.line}`
  );
}

/** The values that it gives a name, those in a loop too. */
export function valueNames({ statement }: ScriptRow): string[] {
  if (statement.kind === 'broken') return statement.name === null ? [] : [statement.name];
  return leftBehind(statement).flatMap(({ kind, name }) => (kind === 'function' ? [] : name));
}

/** The row's `name = value`. Null for `x += y`, whose value cannot be written apart from its name. */
export function bindingOf({ statement }: ScriptRow): Binding | null {
  return statement.kind === 'binding' && statement.value.span.start > statement.span.start ? statement : null;
}

export function isOff(row: ScriptRow): boolean {
  return row.marks.length > 0;
}

/** Whether later lines see its name. */
export function binds(row: ScriptRow, name: string): boolean {
  return valueNames(row).includes(name) && (!isOff(row) || row.standIn !== null);
}

/** A line that is switched off inside a block is so on its own account. */
function marksOfBlock(within: readonly Mark[], line: number): Mark[] {
  const [first] = within;
  return first?.line === line ? within.filter(({ column }) => column === first.column) : [];
}

function hasRow(statement: Statement): statement is ScriptRow['statement'] {
  return statement.kind !== 'setting' && statement.kind !== 'import' && statement.kind !== 'return';
}

export function rowsOf(written: Script): Rows {
  const { text } = written;
  const allMarks = marksOf(written);
  const script = allMarks.length > 0 ? parse(unmarked(text, allMarks)).script : written;
  const ownLines = new Map(
    script.comments.filter((comment) => comment.ownLine).map((comment) => [comment.span.line, comment]),
  );
  const lines = linesOf(text);
  const counts = new Map<string, number>();
  const rows = script.statements.filter(hasRow).map((statement): ScriptRow => {
    const { line, end } = statement.span;
    const within = allMarks.filter((mark) => mark.line >= line && mark.start < end);
    const marks = isBlock(statement) ? marksOfBlock(within, line) : within;
    const stem = nameOf({ statement }) ?? statement.kind;
    counts.set(stem, (counts.get(stem) ?? 0) + 1);
    return {
      key: `${stem}#${counts.get(stem)}`,
      statement,
      lastLine: lines.placeOf(end).line,
      marks,
      standIn: marks[0]?.standIn ?? null,
      comments: commentsAbove(ownLines, line),
    };
  });
  const [first] = script.statements;
  const firstOwn = rows[0]?.comments[0]?.span.start ?? Infinity;
  const description = script.comments.filter(
    ({ span }) => span.start < Math.min(firstOwn, first?.span.start ?? Infinity),
  );
  return { text, rows, description: description.map((comment) => comment.text) };
}

/** The next line break, which is empty at the end of the text. */
export function endOfLine(text: string, offset: number): Stretch {
  const pattern = /\r\n|\r|\n|$/g;
  pattern.lastIndex = offset;
  const start = pattern.exec(text)?.index ?? text.length;
  return { start, end: Math.max(start, pattern.lastIndex) };
}

/** An indent means nothing outside a block, until an edit brings the line under one. These edits take them out. */
export function outdents({ text, rows }: Rows): TextEdit[] {
  return rows.flatMap(({ statement: { span }, marks: [mark], standIn }) => {
    const start = mark && !standIn ? mark.end : span.start - span.column + 1;
    return /^\s+$/.test(text.slice(start, span.start)) ? [{ start, end: span.start, text: '' }] : [];
  });
}
