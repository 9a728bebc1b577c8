import { about } from '../bytes/problems.ts';
import { Problem } from '../common/diagnostic.ts';
import { TextCells } from './categories.ts';
import { readColumn } from './column.ts';
import { guessHeader } from './heading.ts';
import { MissingCells } from './missing.ts';
import { isBlank, type Sheet, textOf } from './sheet.ts';
import { sheetsOf } from './sheets.ts';
import type { TableOptions } from './values.ts';

export interface ColumnPreview {
  /** As the file has it. */
  title: string;
  /** What `column(file, …)` calls it: with its sheet, where the file has several. */
  header: string;
  /** Its first cells, as written. */
  cells: string[];
  /** Null where `problem` says why it cannot be read. */
  numbers: { count: number; whole: boolean; low: number; high: number } | null;
  problem: string | null;
  /** It could be read if the script named the decimal mark. */
  needsDecimal: boolean;
  /** How many rows `missing: "skip"` would leave out, where that is all that it needs. */
  missingRows: number;
  /** Its texts, where `categories:` would read it. */
  categories?: string[];
}

export interface SheetPreview {
  name: string | null;
  delimiter: string | null;
  headerRow: number;
  /** Below the header, without blank ones. A column with fewer numbers has left out a row of totals. */
  rowCount: number;
  /** The rows that the cells come from. */
  rowNumbers: number[];
  /** The first of them, where there are very many. */
  columns: ColumnPreview[];
  /** Of all the columns. */
  titles: string[];
}

const PREVIEWED_COLUMNS = 200;

type ColumnReading = Pick<ColumnPreview, 'numbers' | 'problem' | 'missingRows' | 'categories'>;

function judge(name: string, bytes: Uint8Array, header: string, options: TableOptions): ColumnReading {
  try {
    const { values } = readColumn(bytes, name, header, options);
    const low = values.reduce<number>((least, value) => Math.min(least, Number(value)), Infinity);
    const high = values.reduce<number>((most, value) => Math.max(most, Number(value)), -Infinity);
    const whole = values.every((value) => typeof value === 'bigint');
    return { numbers: { count: values.length, whole, low, high }, problem: null, missingRows: 0 };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return {
      numbers: null,
      problem: error.message,
      missingRows: error instanceof MissingCells ? error.rows : 0,
      categories: error instanceof TextCells ? error.categories : undefined,
    };
  }
}

/** The first rows of each sheet, and for each named column what `column(…)` makes of it. Plain data. */
export function previewTable(name: string, bytes: Uint8Array, shownRows = 8): SheetPreview[] {
  const sheets = about(name, () => sheetsOf(bytes));
  const previewSheet = (sheet: Sheet): SheetPreview => {
    const at = guessHeader(sheet.rows);
    const [heading = { number: 0, cells: [] }, ...shown] = sheet.rows.slice(at, at + 1 + shownRows);
    const named = [...heading.cells.entries()].filter(([, cell]) => !isBlank(cell));
    const columns = named.slice(0, PREVIEWED_COLUMNS).map(([index, cell]): ColumnPreview => {
      const title = textOf(cell);
      const header = sheets.length > 1 ? `${sheet.name}!${title}` : title;
      const { numbers, problem, missingRows, categories } = judge(name, bytes, header, {});
      const needsDecimal = !numbers && judge(name, bytes, header, { decimal: '.' }).numbers !== null;
      return {
        title,
        header,
        cells: shown.map((row) => textOf(row.cells[index])),
        numbers,
        problem,
        needsDecimal,
        missingRows,
        categories,
      };
    });
    return {
      name: sheet.name,
      delimiter: sheet.delimiter,
      headerRow: heading.number,
      rowCount: sheet.rows.length - at - 1,
      rowNumbers: shown.map((row) => row.number),
      columns,
      titles: named.map(([, cell]) => textOf(cell)),
    };
  };
  return sheets.map(previewSheet);
}
