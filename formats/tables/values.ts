import { Problem } from '../common/diagnostic.ts';
import { LIMITS } from '../common/limits.ts';
import type { Scalar } from '../common/values.ts';
import { excerpt, formatCount } from '../common/words.ts';
import { readNumbers } from './numbers.ts';
import { type DecimalMark, provenMark, readNumeral } from './numeral.ts';
import { badData, type Row, type Sheet, textOf, widthOf } from './sheet.ts';

/** A column of a sheet: the index of its header among the rows, and its own among the cells. */
export interface ColumnPlace {
  sheet: Sheet;
  header: number;
  column: number;
}

export interface ColumnValues {
  values: Scalar[];
  /** The number of a last row that was left out because it is the total of the others. */
  totalRow: number | null;
}

const TOTAL =
  /^(?:(?:grand |sub-?)?totals?|sum|summe|gesamt(?:summe)?|insgesamt|total[ei]|totaal|somme|suma|summa|итого|合[计計])\s*:?$/i;
const SUMMARY = /^(?:average|mean|median|mittelwert|durchschnitt|moyenne)\s*:?$/i;
const EVIDENCE_ROWS = 1000;

function markElsewhere(rows: Row[]): DecimalMark | null {
  const cells = rows.slice(0, EVIDENCE_ROWS).flatMap((row) => row.cells);
  const numerals = cells.flatMap((cell) => (typeof cell === 'string' ? (readNumeral(cell) ?? []) : []));
  const [mark = null, other] = new Set(numerals.flatMap((numeral) => provenMark(numeral) ?? []));
  return other ? null : mark;
}

/** An unquoted `1,250` moves every later cell one column on. */
function checkWidths({ delimiter }: Sheet, header: Row, body: Row[]): void {
  if (delimiter === null) return;
  const narrowest = body.reduce((least, row) => Math.min(least, row.cells.length), Infinity);
  const allowed = Math.max(header.cells.length, narrowest);
  const splitNumber = (row: Row): boolean =>
    delimiter === ',' && row.cells.length > allowed && /\d,\d/.test(row.cells.map(textOf).join());
  const wide = body.find((row) => widthOf(row) > header.cells.length || splitNumber(row));
  if (!wide) return;
  const separator = delimiter === '\t' ? 'a tab' : `"${delimiter}"`;
  throw badData(
    `has ${wide.cells.length} cells in row ${wide.number}, but ${header.cells.length} in its header (row ${header.number}). A number or name that holds ${separator} needs quotation marks around it.`,
  );
}

/** Where there is no other column, a blank line is how an empty cell is saved. Double spacing is not that. */
function withGap(header: Row, body: Row[]): Row[] {
  const strides = body.slice(1).map((row, index) => row.number - (body[index]?.number ?? 0));
  const doubled = strides.length > 1 && strides.every((stride) => stride === 2);
  const gap = strides.findIndex((stride) => stride > 1);
  const alone = header.cells.filter((cell) => textOf(cell) !== '').length === 1;
  if (!alone || doubled || gap < 0) return body;
  return body.toSpliced(gap + 1, 0, { number: (body[gap]?.number ?? 0) + 1, cells: [] });
}

function labelOf({ cells }: Row, pattern: RegExp): string | undefined {
  return cells
    .slice(0, 3)
    .map(textOf)
    .find((text) => pattern.test(text));
}

function isTotal(row: Row, column: number): boolean {
  const cell = row.cells[column];
  return (typeof cell === 'object' && cell.total === true) || labelOf(row, TOTAL) !== undefined;
}

function addsUp(values: Scalar[], total: Scalar | undefined): boolean {
  const sum = values.reduce<number>((all, value) => all + Number(value), 0);
  const scale = values.reduce<number>((all, value) => all + Math.abs(Number(value)), 0);
  return values.length > 0 && Math.abs(sum - Number(total)) <= 1e-9 * scale;
}

/** Counted as data, a total would silently double a sum. A last one that adds up is left out; any other is asked about. */
function withoutTotal(body: Row[], values: Scalar[], column: number): ColumnValues {
  const last = body.length - 1;
  const index = body.findIndex(
    (row, at) => at > 0 && (isTotal(row, column) || (at === last && labelOf(row, SUMMARY) !== undefined)),
  );
  const row = body[index];
  // A label that many rows carry is a category, such as the "Total" beside "Male" and "Female".
  const common = body.filter((each) => isTotal(each, column)).length > body.length / 2;
  if (!row || (common && body.length > 2)) return { values, totalRow: null };
  if (index === last && addsUp(values.slice(0, -1), values[last]))
    return { values: values.slice(0, -1), totalRow: row.number };
  throw badData(
    `has what looks like a total or summary in row ${row.number}, which would be counted as data. Remove that row, or give it another label.`,
  );
}

export function readValues(
  { sheet, header, column }: ColumnPlace,
  decimal: DecimalMark | null,
): ColumnValues {
  const [heading = { number: 0, cells: [] }, ...rows] = sheet.rows.slice(header);
  const name = excerpt(textOf(heading.cells[column]));
  if (rows.length === 0) throw badData(`has no rows below the header ${name}.`);
  if (rows.length > LIMITS.listLength)
    throw new Problem(
      'limit',
      `has ${formatCount(rows.length)} rows, and a list may have ${formatCount(LIMITS.listLength)} values.`,
    );
  checkWidths(sheet, heading, rows);
  const body = withGap(heading, rows);
  const where = sheet.name === null ? '' : `sheet "${sheet.name}", `;
  const values = readNumbers(
    body.map((row) => row.cells[column] ?? ''),
    {
      decimal,
      delimiter: sheet.delimiter,
      markElsewhere: () => markElsewhere(body),
      place: (index) => `has a bad cell: ${where}row ${body[index]?.number}, column ${name}`,
      cure: 'Name the decimal mark, as in column(…, decimal: ".") or column(…, decimal: ",").',
    },
  );
  return withoutTotal(body, values, column);
}
