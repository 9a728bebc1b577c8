import { createCache } from '../bytes/cache.ts';
import { about } from '../bytes/problems.ts';
import type { Scalar } from '../common/values.ts';
import { excerpt, listed } from '../common/words.ts';
import { columnsNamed, findHeader, foldName, guessHeader, isLabel } from './heading.ts';
import type { DecimalMark } from './numeral.ts';
import { badData, isBlank, type Sheet, textOf } from './sheet.ts';
import { sheetsOf } from './sheets.ts';
import { type ColumnPlace, readValues } from './values.ts';
import { columnLetters } from './worksheet.ts';

export type { DecimalMark } from './numeral.ts';

const LISTED_COLUMNS = 30;

function placesIn(sheet: Sheet, name: string): ColumnPlace[] {
  const header = findHeader(sheet.rows, name);
  const row = sheet.rows[header];
  return row ? columnsNamed(row, name).map((column) => ({ sheet, header, column })) : [];
}

/** `Sheet!name`, as a spreadsheet's formulas have it. */
function placesBySheet(sheets: Sheet[], name: string): ColumnPlace[] {
  const cut = name.indexOf('!');
  const wanted = foldName(name.slice(0, cut)).replace(/^'(.*)'$/, '$1');
  const sheet = cut > 0 && sheets.find((each) => each.name !== null && foldName(each.name) === wanted);
  return sheet ? placesIn(sheet, name.slice(cut + 1)) : [];
}

function noSuchColumn(sheets: Sheet[], name: string): Error {
  const cells = sheets
    .flatMap(({ rows }) => rows[guessHeader(rows)]?.cells ?? [])
    .filter((cell) => !isBlank(cell));
  if (!cells.some(isLabel))
    return badData(
      `has no header row, so it has no column ${excerpt(name)}. Add a first line that names the columns.`,
    );
  const names = cells.slice(0, LISTED_COLUMNS).map((cell) => excerpt(textOf(cell)));
  const all = cells.length > LISTED_COLUMNS ? [...names, `${cells.length - LISTED_COLUMNS} more`] : names;
  return badData(
    `has no column ${excerpt(name)}. Its ${all.length > 1 ? 'columns are' : 'only column is'} ${listed(all)}.`,
  );
}

function locate(sheets: Sheet[], name: string): ColumnPlace {
  const named = placesBySheet(sheets, name);
  const places = named.length > 0 ? named : sheets.flatMap((sheet) => placesIn(sheet, name));
  const [place, second] = places;
  if (!place) throw noSuchColumn(sheets, name);
  if (!second) return place;
  if (second.sheet === place.sheet)
    throw badData(
      `has two columns called ${excerpt(name)}, ${columnLetters(place.column)} and ${columnLetters(second.column)}. Rename one.`,
    );
  const names = listed([...new Set(places.map(({ sheet }) => `"${sheet.name}"`))]);
  throw badData(
    `has a column ${excerpt(name)} in the sheets ${names}. Name one, as in "${place.sheet.name}!${name}".`,
  );
}

const cache = createCache<Scalar[]>();

/** The numbers below a header of a CSV, TSV or xlsx file. Whole numbers are bigints. */
export function readColumn(
  name: string,
  bytes: Uint8Array,
  header: string,
  decimal: DecimalMark | null = null,
): Scalar[] {
  const read = (): Scalar[] => readValues(locate(sheetsOf(bytes), header), decimal).values;
  return [...about(name, () => cache(bytes, `${decimal} ${header}`, read))];
}
