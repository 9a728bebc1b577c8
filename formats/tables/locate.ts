import { excerpt, listed } from '../common/words.ts';
import { columnsNamed, findHeader, foldName, guessHeader, hasNumber, isLabel, TOP_ROWS } from './heading.ts';
import { isNumeric } from './numbers.ts';
import { badData, columnLetters, isBlank, type Sheet, type SheetRow, textOf, widthOf } from './sheet.ts';
import { columnName, type TableOptions, type TablePlace } from './values.ts';

export interface ColumnsPlace extends TablePlace {
  /** Indices among a row's cells. */
  columns: number[];
}

const LISTED_COLUMNS = 30;

function placeIn(sheet: Sheet, name: string): ColumnsPlace[] {
  const header = findHeader(sheet.rows, name);
  const heading = sheet.rows[header];
  return heading ? [{ sheet, heading, start: header + 1, columns: columnsNamed(heading, name) }] : [];
}

/** A name may be `Sheet!name`, as a spreadsheet's formulas have it. */
function placesOf(sheets: Sheet[], name: string): ColumnsPlace[] {
  const cut = name.indexOf('!');
  const wanted = foldName(name.slice(0, cut)).replace(/^'(.*)'$/, '$1');
  const sheet = cut > 0 && sheets.find((each) => each.name !== null && foldName(each.name) === wanted);
  const named = sheet ? placeIn(sheet, name.slice(cut + 1)) : [];
  const places = named.length > 0 ? named : sheets.flatMap((each) => placeIn(each, name));
  if (places.length === 0) throw noSuchColumn(sheets, name);
  return places;
}

function noSuchColumn(sheets: Sheet[], name: string): Error {
  const cells = sheets
    .flatMap(({ rows }) => rows[guessHeader(rows)]?.cells ?? [])
    .filter((cell) => !isBlank(cell));
  if (!cells.some(isLabel))
    return badData(
      `has no header row, so it has no column ${excerpt(name)}. Add a first line that names the columns.`,
    );
  const names = listed(cells.map(textOf).map(excerpt), 'and', LISTED_COLUMNS);
  return badData(
    `has no column ${excerpt(name)}. Its ${cells.length > 1 ? 'columns are' : 'only column is'} ${names}.`,
  );
}

function sheetNames(places: TablePlace[]): string {
  return listed(places.map(({ sheet }) => `"${sheet.name}"`));
}

/** The one table that has all of these columns. */
export function locateNamed(sheets: Sheet[], names: readonly string[]): ColumnsPlace {
  const [first = ''] = names;
  const found = names.map((name) => placesOf(sheets, name));
  const within = (table: TablePlace): number[][] =>
    found.map((places) => places.find(({ heading }) => heading === table.heading)?.columns ?? []);
  const tables = (found[0] ?? []).filter((table) => within(table).every((columns) => columns.length > 0));
  const [table] = tables;
  if (!table) throw badData(`has no table with all of the columns [${names.map(excerpt).join(', ')}].`);
  if (tables.length > 1)
    throw badData(
      `has a column ${excerpt(first)} in the sheets ${sheetNames(tables)}. Name one, as in "${table.sheet.name}!${first}".`,
    );
  const columns = within(table).map(([column = 0, twin], index) => {
    if (twin === undefined) return column;
    const letters = `${columnLetters(column)} and ${columnLetters(twin)}`;
    throw badData(`has two columns called ${excerpt(names[index] ?? '')}, ${letters}. Rename one.`);
  });
  return { ...table, columns };
}

/** pandas calls unnamed columns 0, 1, 2. They are told from data by the index beside them, or the fractions below. */
function countsColumns({ cells }: SheetRow, below: SheetRow | undefined): boolean {
  const indexed = isBlank(cells[0]);
  const names = cells.slice(indexed ? 1 : 0).map(textOf);
  const fractions = below?.cells.every((cell) => textOf(cell).includes('.')) ?? false;
  return names.every((name, index) => name === String(index)) && (indexed || (fractions && names.length > 1));
}

function tableIn(sheet: Sheet): TablePlace {
  const { rows } = sheet;
  const guess = guessHeader(rows);
  const width = Math.max(0, ...rows.slice(guess, guess + 3).map(widthOf));
  const numbers = rows.findIndex(
    (row) => widthOf(row) >= width && hasNumber(row) && !row.cells.some(isLabel),
  );
  const header = rows[guess] ?? { number: 0, cells: [] };
  const hasWords = header.cells.some(isLabel);
  const isTitle = hasWords && widthOf(header) === 1 && width > 1;
  if (numbers < 0 || (numbers > guess && hasWords && !isTitle))
    return { sheet, heading: header, start: guess + 1 };
  const start = rows.slice(0, numbers).findLastIndex((row) => row.cells.some(isLabel)) + 1;
  const first = rows[start] ?? header;
  return countsColumns(first, rows[start + 1])
    ? { sheet, heading: first, start: start + 1 }
    : { sheet, heading: null, start };
}

function onlyTable(sheets: Sheet[]): TablePlace {
  const tables = sheets.filter(({ rows }) => rows.some(hasNumber)).map(tableIn);
  const [table] = tables;
  if (!table) throw badData('has no numbers.');
  if (tables.length === 1) return table;
  const example = `${table.sheet.name}!${columnName(table, table.heading?.cells.findIndex(isLabel) ?? 0)}`;
  throw badData(
    `has tables in the sheets ${sheetNames(tables)}. Name the columns, as in table(…, ["${example}"]).`,
  );
}

/** With no header to show the columns, `1,05` and `100 200` could each be one number or two. */
function checkUnheaded({ sheet, heading }: TablePlace, top: SheetRow[], { decimal }: TableOptions): void {
  if (heading) return;
  const isSplit = ({ cells }: SheetRow): boolean =>
    sheet.delimiter === ',' && cells.length === 2 && (decimal === ',' || /^0\d+$/.test(textOf(cells[1])));
  const isJoined = ({ cells }: SheetRow): boolean =>
    cells.length === 1 && /^[-\d.]+ \d/.test(textOf(cells[0]));
  const row = top.find((each) => isSplit(each) || isJoined(each));
  if (row)
    throw badData(
      `has ${excerpt(row.cells.map(textOf).join())} in row ${row.number}, which is ambiguous: it could be one number or several. Add a first line that names the columns.`,
    );
}

/** pandas and R write the names of the rows first, under an empty header. */
function isIndex({ heading }: TablePlace, top: SheetRow[]): boolean {
  const isFraction = ({ cells: [cell = ''] }: SheetRow): boolean =>
    isNumeric(cell) && /[.,]/.test(textOf(cell));
  return heading !== null && isBlank(heading.cells[0]) && !top.some(isFraction);
}

/** Every column of the file's one table. */
export function locateAll(sheets: Sheet[], options: TableOptions): ColumnsPlace {
  const table = onlyTable(sheets);
  const body = table.sheet.rows.slice(table.start).filter(hasNumber);
  const top = body.slice(0, TOP_ROWS);
  checkUnheaded(table, top, options);
  const all = table.heading ? [table.heading, ...body] : body;
  const width = all.reduce((most, row) => Math.max(most, widthOf(row)), 0);
  const columns = Array.from({ length: width }, (_, column) => column)
    .slice(isIndex(table, top) ? 1 : 0)
    .filter((column) => all.some((row) => !isBlank(row.cells[column])));
  const numeric = columns.filter((column) => body.some((row) => isNumeric(row.cells[column] ?? '')));
  const other = columns.find((column) => !numeric.includes(column));
  if (columns.length === 0 || numeric.length === 0) throw badData('has no numbers below its header.');
  if (other === undefined) return { ...table, columns };
  const names = numeric.slice(0, LISTED_COLUMNS).map((column) => excerpt(columnName(table, column)));
  const cure = table.heading
    ? `Name the columns that you want: table(…, [${names.join(', ')}]).`
    : 'Remove it.';
  throw badData(`has no numbers in the column ${excerpt(columnName(table, other))}. ${cure}`);
}
