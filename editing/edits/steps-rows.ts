import { parse } from '../../compiler/syntax/parser.ts';
import type {
  Binding,
  BrokenStatement,
  Comment,
  OutputStatement,
  Script,
} from '../../compiler/syntax/tree.ts';

/** Marks a step that is switched off. */
export const OFF = '# off: ';

interface Stretch {
  start: number;
  end: number;
}

/** A line of the list of steps. Settings have no row. */
export interface Row {
  /** Stays the same while other lines come and go. */
  key: string;
  /** As it reads when switched on. */
  statement: Binding | OutputStatement | BrokenStatement;
  /** What to delete to switch it on. Empty where it is on. */
  marks: Stretch[];
  /** Set where it is off, and an operand stands in for it: `z = y  # off: relinearize(y)`. */
  standIn: string | null;
  /** The comment lines directly above it, which move with it. */
  comments: Comment[];
}

export interface Rows {
  text: string;
  rows: Row[];
  /** The comments before the first statement that are not its own. */
  description: string[];
}

type Mark = Stretch & { line: number; standIn: string | null };

function marksOf({ text, statements, comments }: Script): Mark[] {
  return comments.flatMap(({ span, ownLine }): Mark[] => {
    if (!text.startsWith(OFF, span.start)) return [];
    const before = statements.findLast((statement) => statement.span.start < span.start);
    const mark = { end: span.start + OFF.length, line: span.line };
    if (before && before.span.end > span.start) return [];
    if (ownLine) return [{ ...mark, start: span.start, standIn: null }];
    if (before?.kind !== 'binding' || before.value.kind !== 'name') return [];
    return [{ ...mark, start: before.value.span.start, standIn: before.value.name }];
  });
}

/** The same offsets, with every step switched on. */
function unmarked(text: string, marks: readonly Stretch[]): string {
  const pieces = marks.map(
    ({ start, end }, index) => text.slice(marks[index - 1]?.end, start) + ' '.repeat(end - start),
  );
  return pieces.join('') + text.slice(marks.at(-1)?.end);
}

function commentsAbove(byLine: ReadonlyMap<number, Comment>, line: number): Comment[] {
  const above: Comment[] = [];
  for (let next = byLine.get(line - 1); next; next = byLine.get(next.span.line - 1)) above.unshift(next);
  return above;
}

export function nameOf({ statement }: Row): string | null {
  return statement.kind === 'output' ? null : statement.name;
}

export function isOff(row: Row): boolean {
  return row.marks.length > 0;
}

/** Whether later lines see its name. */
export function binds(row: Row, name: string): boolean {
  return nameOf(row) === name && (!isOff(row) || row.standIn !== null);
}

export function rowsOf(written: Script): Rows {
  const { text } = written;
  const allMarks = marksOf(written);
  const script = allMarks.length > 0 ? parse(unmarked(text, allMarks)).script : written;
  const ownLines = new Map(
    script.comments.filter((comment) => comment.ownLine).map((comment) => [comment.span.line, comment]),
  );
  const counts = new Map<string, number>();
  const rows = script.statements.flatMap((statement): Row[] => {
    if (statement.kind !== 'binding' && statement.kind !== 'output' && statement.kind !== 'broken') return [];
    const { line, end } = statement.span;
    const marks = allMarks.filter((mark) => mark.line >= line && mark.start < end);
    const stem = statement.kind === 'output' ? 'output' : (statement.name ?? '');
    counts.set(stem, (counts.get(stem) ?? 0) + 1);
    return [
      {
        key: `${stem}#${counts.get(stem)}`,
        statement,
        marks,
        standIn: marks[0]?.standIn ?? null,
        comments: commentsAbove(ownLines, line),
      },
    ];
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
