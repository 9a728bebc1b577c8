import { Problem } from '../common/diagnostic.ts';
import { FILE_LIMITS } from '../common/file-limits.ts';
import { formatCount } from '../common/words.ts';

/** A spreadsheet's cell that is known not to be text. */
export interface TypedCell {
  text: string;
  /** What it is, where it is not a number: "a date", "an error". Null for a number, whose text is as in JSON. */
  what: string | null;
  /** Set where its formula is the sum of its own column, or another summary of it, such as the average. */
  formula?: 'total' | 'summary';
}

export type Cell = string | TypedCell;

export interface SheetRow {
  /** From 1, as a spreadsheet or a text editor shows it. */
  number: number;
  cells: Cell[];
}

export interface Sheet {
  /** Null for a text file. */
  name: string | null;
  /** Null for a spreadsheet, and for text of one column. */
  delimiter: string | null;
  /** Without the blank ones. */
  rows: SheetRow[];
}

export function textOf(cell: Cell | undefined): string {
  return (typeof cell === 'object' ? cell.text : (cell ?? '')).trim();
}

export function isBlank(cell: Cell | undefined): boolean {
  return typeof cell !== 'object' && textOf(cell) === '';
}

/** The cells up to the last that holds something. */
export function widthOf({ cells }: SheetRow): number {
  return cells.findLastIndex((cell) => !isBlank(cell)) + 1;
}

export function badData(rest: string): Problem {
  return new Problem('bad-data', rest);
}

export function checkSize(cells: number, width: number): void {
  if (cells > FILE_LIMITS.tableCells)
    throw new Problem('limit', `has more than ${formatCount(FILE_LIMITS.tableCells)} cells.`);
  if (width > FILE_LIMITS.tableColumns)
    throw new Problem('limit', `has more than ${formatCount(FILE_LIMITS.tableColumns)} columns.`);
}

export function columnLetters(column: number): string {
  return (
    (column < 26 ? '' : columnLetters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26))
  );
}
