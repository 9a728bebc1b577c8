import { isOperationName } from '../../compiler/operations.ts';
import { lineBreakOf, lineStart } from '../../compiler/syntax/setting-edits.ts';
import type { OutputItem } from '../../compiler/syntax/tree.ts';
import type { TextEdit } from '../../formats/common/diagnostic.ts';
import { readersOf, scopeOf, usesIn } from './steps-names.ts';
import {
  bindingOf,
  binds,
  endOfLine,
  isOff,
  nameOf,
  OFF,
  type ScriptRow,
  type Rows,
  valueNames,
} from './steps-rows.ts';

function blockStart(text: string, row: ScriptRow): number {
  return lineStart(text, (row.comments[0] ?? row.statement).span.start);
}

function blockEnd(text: string, row: ScriptRow): number {
  return endOfLine(text, row.statement.span.end).end;
}

/** Whole lines, put at the start of a line or at the end of a text whose last line is still open. */
function insertion(text: string, at: number, lines: string): TextEdit {
  const lineBreak = lineBreakOf(text);
  const before = lineStart(text, at) < at ? lineBreak : '';
  return { start: at, end: at, text: before + lines + (/[\r\n]$/.test(lines) ? '' : lineBreak) };
}

/** The comments above it go too: left behind, they would label the next row. */
export function removeRow(text: string, row: ScriptRow): TextEdit {
  return { start: blockStart(text, row), end: blockEnd(text, row), text: '' };
}

/** The row that a step added at the end comes after: outputs stay last. */
export function lastStep({ rows }: Rows): ScriptRow | undefined {
  return rows.findLast((row) => row.statement.kind !== 'output');
}

export function insertStep(rows: Rows, line: string, after = lastStep(rows)): TextEdit[] {
  const { text } = rows;
  const [first] = rows.rows;
  if (after) return [insertion(text, blockEnd(text, after), line)];
  if (first) return [insertion(text, blockStart(text, first), line)];
  // Without a blank line, the description would become the step's own comment.
  const apart = text.trim() === '' || /\n\s*\n\s*$/.test(text) ? '' : lineBreakOf(text);
  return [insertion(text, text.length, apart + line)];
}

/** What is typed in a row: a step's expression, or the whole of any other statement. */
export function editableSpan(row: ScriptRow): { start: number; end: number } {
  return (bindingOf(row)?.value ?? row.statement).span;
}

export function sourceOf({ text }: Rows, row: ScriptRow): string {
  const { start, end } = editableSpan(row);
  const source = text.slice(start, end);
  return isOff(row) ? source.replaceAll(`\n${OFF}`, '\n') : source;
}

export function retypeStep(row: ScriptRow, source: string): TextEdit[] {
  const { start, end } = editableSpan(row);
  return [{ start, end, text: source }];
}

/** Moves a row, with its comments, to just before or after another. */
export function moveStep(
  { text }: Rows,
  row: ScriptRow,
  target: ScriptRow,
  side: 'before' | 'after',
): TextEdit[] {
  const [start, end] = [blockStart(text, row), blockEnd(text, row)];
  const at = side === 'before' ? blockStart(text, target) : blockEnd(text, target);
  if (at >= start && at <= end) return [];
  return [{ start, end, text: '' }, insertion(text, at, text.slice(start, end))];
}

function isLiveOutput(row: ScriptRow): boolean {
  return row.statement.kind === 'output' && !isOff(row);
}

/** The rows whose values are reported. */
export function reportedRows({ rows }: Rows): Set<ScriptRow> {
  const bound = new Map<string, ScriptRow>();
  const reported = new Set<ScriptRow>();
  for (const row of rows) {
    for (const name of valueNames(row)) if (binds(row, name)) bound.set(name, row);
    if (row.statement.kind !== 'output' || isOff(row)) continue;
    for (const source of row.statement.items.map((item) => bound.get(item.name)))
      if (source) reported.add(source);
  }
  return reported;
}

function withoutItems(text: string, row: ScriptRow, names: readonly string[]): TextEdit[] {
  const items = row.statement.kind === 'output' ? row.statement.items : [];
  const goes = (item: OutputItem): boolean => !item.binds && names.includes(item.name);
  const firstKept = items.findIndex((item) => !goes(item));
  if (firstKept < 0) return [removeRow(text, row)];
  return items.flatMap((item, index) => {
    const { span } = item;
    if (!goes(item)) return [];
    // Each item takes one comma with it.
    if (index < firstKept)
      return [{ start: span.start, end: items[index + 1]?.span.start ?? span.end, text: '' }];
    return [{ start: items[index - 1]?.span.end ?? span.start, end: span.end, text: '' }];
  });
}

export function setOutput(rows: Rows, row: ScriptRow, wanted: boolean): TextEdit[] {
  const name = nameOf(row);
  if (name === null || row.statement.kind === 'function' || reportedRows(rows).has(row) === wanted) return [];
  const outputs = scopeOf(rows, row).filter(isLiveOutput);
  if (!wanted) return outputs.flatMap((later) => withoutItems(rows.text, later, [name]));
  const last = outputs.at(-1)?.statement;
  const end = last?.kind === 'output' ? last.items.at(-1)?.span.end : undefined;
  if (end !== undefined) return [{ start: end, end, text: `, ${name}` }];
  const final = scopeOf(rows, row).at(-1);
  return insertStep(rows, `output ${name}`, final && !binds(final, name) ? final : row);
}

function isBoundBefore({ rows }: Rows, row: ScriptRow, name: string): boolean {
  return rows.slice(0, rows.indexOf(row)).some((earlier) => binds(earlier, name));
}

/** An output that would be left without a value goes too. */
export function deleteStep(rows: Rows, row: ScriptRow): TextEdit[] {
  const lost = [...new Set(valueNames(row))].filter((name) => !isBoundBefore(rows, row, name));
  const readers = lost.map((name) => ({ name, rows: new Set(readersOf(rows, row, name)) }));
  const orphans = rows.rows.filter(isLiveOutput).flatMap((output) => {
    const names = readers.flatMap((reader) => (reader.rows.has(output) ? reader.name : []));
    return withoutItems(rows.text, output, names);
  });
  return [removeRow(rows.text, row), ...orphans];
}

/** Where later lines need a call's result, its first operand stands in, so that the rest still runs. */
function standInFor(rows: Rows, row: ScriptRow): string | null {
  const { statement } = row;
  if (
    statement.kind !== 'binding' ||
    statement.value.kind !== 'call' ||
    !isOperationName(statement.value.name)
  )
    return null;
  const [first] = statement.value.args;
  const oneLine = endOfLine(rows.text, statement.span.start).start >= statement.span.end;
  const needed = scopeOf(rows, row).some(
    (later) => !isOff(later) && usesIn(later, statement.name).length > 0,
  );
  return first?.kind === 'name' && first.name !== statement.name && oneLine && needed ? first.name : null;
}

export function switchStep(rows: Rows, row: ScriptRow): TextEdit[] {
  if (isOff(row)) return row.marks.map(({ start, end }) => ({ start, end, text: '' }));
  const standIn = standInFor(rows, row);
  const { start } = editableSpan(row);
  if (standIn !== null) return [{ start, end: start, text: `${standIn}  ${OFF}` }];
  const { span } = row.statement;
  const edits: TextEdit[] = [];
  for (let at = lineStart(rows.text, span.start); at < span.end; at = endOfLine(rows.text, at).end)
    edits.push({ start: at, end: at, text: OFF });
  return edits;
}
