import { Problem } from '../common/diagnostic.ts';
import { FILE_LIMITS } from '../common/file-limits.ts';
import { counted, excerpt, formatCount } from '../common/words.ts';
import { categoriesAmong, numberCategories } from './categories.ts';
import { refuseTotals, startOfNotes, withoutTotals } from './footer.ts';
import { MissingCells } from './missing.ts';
import { type CellNumbers, readNumbers } from './numbers.ts';
import { type DecimalMark, provenMark, readNumeral } from './numeral.ts';
import {
  badData,
  type Cell,
  columnLetters,
  isBlank,
  type Sheet,
  type SheetRow,
  textOf,
  widthOf,
} from './sheet.ts';

/** A table in a sheet. */
export interface TablePlace {
  sheet: Sheet;
  /** Null for numbers with no header. */
  heading: SheetRow | null;
  /** The index of the first row below the header. */
  start: number;
}

export interface TableOptions {
  decimal?: DecimalMark;
  missing?: 'skip';
  /** The texts that the cells hold. Each is read as its position here. */
  categories?: readonly string[];
}

export interface ColumnsRead {
  columns: CellNumbers[];
  /** The rows that `missing: "skip"` left out, by their numbers in the file. */
  skipped: number[];
}

const MISSING = /^(?:|na|#?n\/a|<na>|nan|null)$/i;
const EVIDENCE_ROWS = 1000;

function isMissing(cell: Cell | undefined): boolean {
  const text = textOf(cell);
  return text === '' ? isBlank(cell) : text.length < 5 && MISSING.test(text);
}

/** A listed category is data, even if it looks like a note or a gap: "NA" may be North America. */
function isListed(cell: Cell | undefined, { categories }: TableOptions): boolean {
  return categories?.includes(textOf(cell)) ?? false;
}

function markElsewhere(rows: SheetRow[]): DecimalMark | null {
  const cells = rows.slice(0, EVIDENCE_ROWS).flatMap((row) => row.cells);
  const numerals = cells.flatMap((cell) => (typeof cell === 'string' ? (readNumeral(cell) ?? []) : []));
  const [mark = null, other] = new Set(numerals.flatMap((numeral) => provenMark(numeral) ?? []));
  return other ? null : mark;
}

/** An unquoted `1,250` moves every later cell one column on. */
function checkWidths({ sheet: { delimiter }, heading }: TablePlace, body: SheetRow[]): void {
  const top = heading ?? body[0];
  if (delimiter === null || !top) return;
  const narrowest = body.reduce((least, row) => Math.min(least, row.cells.length), Infinity);
  const allowed = Math.max(top.cells.length, narrowest);
  const splitNumber = (row: SheetRow): boolean =>
    delimiter === ',' && row.cells.length > allowed && /\d,\d/.test(row.cells.map(textOf).join());
  const wide = body.find((row) => widthOf(row) > top.cells.length || splitNumber(row));
  if (!wide) return;
  const separator = delimiter === '\t' ? 'a tab' : `"${delimiter}"`;
  throw badData(
    `has ${wide.cells.length} cells in row ${wide.number}, but ${top.cells.length} in its ${heading ? 'header' : 'first row'} (row ${top.number}). A number or name that holds ${separator} needs quotation marks around it.`,
  );
}

/** Where there is no other column, a blank line is how an empty cell is saved. Double spacing is not that. */
function withGaps(body: SheetRow[]): SheetRow[] {
  const first = body[0]?.number ?? 0;
  const count = (body.at(-1)?.number ?? 0) - first + 1;
  const doubled = body.length > 2 && body.every((row, index) => row.number === first + 2 * index);
  if (doubled || count <= body.length) return body;
  if (count > FILE_LIMITS.tableCells)
    throw new Problem('limit', `has more than ${formatCount(FILE_LIMITS.tableCells)} cells.`);
  return body.flatMap((row, index) => {
    const length = (body[index + 1]?.number ?? 0) - row.number - 1;
    return [row, ...Array.from({ length }, (_, gap) => ({ number: row.number + 1 + gap, cells: [] }))];
  });
}

export function columnName({ heading }: TablePlace, column: number): string {
  return textOf(heading?.cells[column]) || columnLetters(column);
}

function cellPlace(table: TablePlace, row: SheetRow | undefined, column: number): string {
  const sheet = table.sheet.name === null ? '' : `sheet "${table.sheet.name}", `;
  return `has a bad cell: ${sheet}row ${row?.number}, column ${excerpt(columnName(table, column))}`;
}

function readCells(
  table: TablePlace,
  rows: SheetRow[],
  column: number,
  { decimal, categories }: TableOptions,
): CellNumbers {
  const place = (index: number): string => cellPlace(table, rows[index], column);
  if (categories)
    return numberCategories(
      rows.map((row) => textOf(row.cells[column])),
      categories,
      place,
    );
  return readNumbers(
    rows.map((row) => row.cells[column] ?? ''),
    {
      decimal: decimal ?? null,
      delimiter: table.sheet.delimiter,
      markElsewhere: () => markElsewhere(rows),
      place,
      cure: 'Name the decimal mark with decimal: "." or decimal: ",".',
    },
  );
}

function missingCells(
  table: TablePlace,
  columns: number[],
  gaps: SheetRow[],
  notes: SheetRow[],
  all: number,
): Problem {
  const [gap] = gaps;
  const cure = 'leave such rows out with missing: "skip"';
  const noted = `${counted(notes.length, 'row')} of notes under the table, from row ${notes[0]?.number}`;
  if (!gap) return new MissingCells(`has ${noted}. Remove them, or ${cure}.`, notes.length);
  const column = columns.find((each) => isMissing(gap.cells[each])) ?? 0;
  const text = textOf(gap.cells[column]);
  const what = text === '' ? 'is empty' : `holds ${excerpt(text)}, which is not a number`;
  const count = `A value is missing in ${formatCount(gaps.length)} of ${counted(all, 'row')}`;
  return new MissingCells(
    `${cellPlace(table, gap, column)} ${what}. ${count}${notes.length > 0 ? `, beside ${noted}` : ''}. Nothing is read as zero: fill the values in, or ${cure}.`,
    gaps.length + notes.length,
  );
}

/** The rows of data, and the notes under them. */
function bodyOf(
  table: TablePlace,
  columns: number[],
  options: TableOptions,
): { body: SheetRow[]; notes: SheetRow[] } {
  const below = table.sheet.rows.slice(table.start);
  const alone = (table.heading ?? below[0])?.cells.filter((cell) => !isBlank(cell)).length === 1;
  const listed = options.categories
    ? below.findLastIndex((row) => isListed(row.cells[columns[0] ?? 0], options))
    : -1;
  const notes = below.splice(Math.max(startOfNotes(below, alone), listed + 1));
  checkWidths(table, below);
  const body = withoutTotals(below, columns, (rows, column) => {
    try {
      const filled = rows.filter((row) => !isMissing(row.cells[column]));
      return [...readCells(table, filled, column, { decimal: options.decimal }).values].map(Number);
    } catch (error) {
      if (error instanceof Problem) return [];
      throw error;
    }
  });
  return { body: alone ? withGaps(body) : body, notes };
}

/** What to offer as the categories of a column. An "NA" is among them, so that no row is lost unseen. */
export function categoriesOf(table: TablePlace, column: number): string[] | null {
  const texts = bodyOf(table, [column], {}).body.map((row) => textOf(row.cells[column]));
  return texts.every(isMissing) ? null : categoriesAmong(texts.filter((text) => text !== ''));
}

/** The numbers of some columns, from the same rows. */
export function readColumns(table: TablePlace, columns: number[], options: TableOptions): ColumnsRead {
  const name = excerpt(columnName(table, columns[0] ?? 0));
  const { body, notes } = bodyOf(table, columns, options);
  if (body.length === 0) throw badData(`has no rows below the header ${name}.`);
  const [kept, gaps]: [SheetRow[], SheetRow[]] = [[], []];
  const isGap = (cell: Cell | undefined): boolean => isMissing(cell) && !isListed(cell, options);
  for (const row of body) (columns.some((column) => isGap(row.cells[column])) ? gaps : kept).push(row);
  const read = columns.map((column) => readCells(table, kept, column, options));
  refuseTotals(kept, columns);
  if (!options.missing && gaps.length + notes.length > 0)
    throw missingCells(table, columns, gaps, notes, body.length);
  if (kept.length === 0)
    throw badData(
      columns.length > 1
        ? 'has no row with a number in every column.'
        : `has no number in the column ${name}.`,
    );
  return { columns: read, skipped: [...gaps, ...notes].map((row) => row.number) };
}
