import { isNumeric } from './numbers.ts';
import { badData, type Cell, isBlank, type SheetRow, textOf } from './sheet.ts';

/* What stands under a table's data: totals, which would silently double a sum, and notes. */

const TOTAL =
  /^(?:(?:grand |sub-?)?totals?|sum|summe|gesamt(?:summe)?|insgesamt|total[ei]|totaal|somme|suma|summa|итого|合[计計])\s*:?$/i;
const SUMMARY = /^(?:average|mean|median|mittelwert|durchschnitt|moyenne)\s*:?$/i;

/** It is a note even where a comma in it has made a cell of a year: `Source: census, 2024`. */
const NOTE_OPENING =
  /^(?:sources?|notes?|quellen?|anmerkung(?:en)?|hinweis|stand|fuente|fonte|nota)\s*:|^©|^# /i;
const PROSE = /^[*†#]+\s*\p{L}{2}(?!.*[!?]$)|\p{L}:|\p{L} \p{L}/u;

function isNote(row: SheetRow, alone: boolean): boolean {
  const filled = row.cells.filter((cell) => !isBlank(cell));
  const [first] = filled;
  if (typeof first !== 'string') return false;
  if (NOTE_OPENING.test(textOf(first))) return true;
  return (
    !filled.some(isNumeric) && (PROSE.test(first) || (filled.length === 1 && !alone && /\p{L}/u.test(first)))
  );
}

/** Where the rows of words under a table begin. In a table of one column (`alone`), a single word is a bad cell. */
export function startOfNotes(rows: SheetRow[], alone: boolean): number {
  return rows.findLastIndex((row) => !isNote(row, alone) || hasLabel(row, TOTAL)) + 1 || rows.length;
}

function hasLabel({ cells }: SheetRow, pattern: RegExp): boolean {
  return [0, 1, 2].some((column) => pattern.test(textOf(cells[column])));
}

function formulaOf(cell: Cell | undefined): 'total' | 'summary' | undefined {
  return typeof cell === 'object' ? cell.formula : undefined;
}

function isTotal(row: SheetRow, columns: number[]): boolean {
  return hasLabel(row, TOTAL) || columns.some((column) => formulaOf(row.cells[column]) === 'total');
}

/** A label that many rows carry is a category, such as the "Total" beside "Male" and "Female". */
function isCategory(rows: SheetRow[], columns: number[]): boolean {
  return rows.length > 2 && rows.filter((row) => isTotal(row, columns)).length > rows.length / 2;
}

/** The numbers of a column in these rows, or none where it cannot be read. */
type ReadColumn = (rows: SheetRow[], column: number) => number[];

/** `firmly`: a total of zero, or of one row, may be chance, and says nothing about other columns. */
function addsUp(rows: SheetRow[], column: number, read: ReadColumn, firmly: boolean): boolean {
  const cell = rows.at(-1)?.cells[column];
  if (formulaOf(cell) === 'total' && textOf(cell) === '') return true;
  const values = cell !== undefined && isNumeric(cell) ? read(rows, column) : [];
  const total = values.pop();
  if (total === undefined || values.length < (firmly ? 2 : 1) || (firmly && total === 0)) return false;
  const sum = values.reduce((all, value) => all + value, 0);
  return Math.abs(sum - total) <= 1e-9 * values.reduce((all, value) => all + Math.abs(value), 0);
}

function endsInTotal(rows: SheetRow[], columns: number[], read: ReadColumn): boolean {
  const last = rows.at(-1);
  if (!last || rows.length < 2) return false;
  const filled = columns.filter((column) => !isBlank(last.cells[column]));
  const marked = hasLabel(last, TOTAL) || filled.every((column) => formulaOf(last.cells[column]));
  if (!marked || filled.length === 0) return false;
  const proves = (column: number, firmly: boolean): boolean =>
    isTotal(last, [column]) && addsUp(rows, column, read, firmly);
  return (
    filled.every((column) => proves(column, false)) || last.cells.some((_, column) => proves(column, true))
  );
}

/** Leaves out the closing rows that have nothing in these columns, and a total that adds up in any column. */
export function withoutTotals(rows: SheetRow[], columns: number[], read: ReadColumn): SheetRow[] {
  const closes = (row: SheetRow): boolean =>
    (hasLabel(row, TOTAL) || hasLabel(row, SUMMARY) || row.cells.some(formulaOf)) &&
    columns.every((column) => isBlank(row.cells[column]));
  const open = rows.slice(0, rows.findLastIndex((row, index) => index === 0 || !closes(row)) + 1);
  const data = endsInTotal(open, columns, read) ? open.slice(0, -1) : open;
  return data.length < rows.length && isCategory(rows, columns) ? rows : data;
}

export function refuseTotals(rows: SheetRow[], columns: number[]): void {
  const last = rows.length - 1;
  const row = rows.find(
    (each, index) => index > 0 && (isTotal(each, columns) || (index === last && hasLabel(each, SUMMARY))),
  );
  if (row && !isCategory(rows, columns))
    throw badData(
      `has what looks like a total or summary in row ${row.number}, which would be counted as data. Remove that row, or give it another label.`,
    );
}
