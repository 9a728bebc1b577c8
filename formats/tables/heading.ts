import { isNumeric } from './numbers.ts';
import { type Cell, isBlank, type SheetRow, textOf, widthOf } from './sheet.ts';

/** How far down a header may stand, in rows that are not blank. */
export const TOP_ROWS = 50;

const NO_VALUE = /^(?:n\/?a|nan|null|none|[-–—?.]+|#.*[!?]|#n\/a)$/i;

/** Names are equal where a reader would call them so. NumPy starts its header with `#`. */
export function foldName(name: string): string {
  return name
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[‘’]/g, "'")
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^# ?(?=.)/, '')
    .toLowerCase();
}

export function isLabel(cell: Cell): boolean {
  return typeof cell === 'string' && !isBlank(cell) && !NO_VALUE.test(textOf(cell)) && !isNumeric(cell);
}

export function hasNumber(row: SheetRow | undefined): boolean {
  return row?.cells.some(isNumeric) ?? false;
}

function usualWidth(rows: SheetRow[]): number {
  const widths = rows.map(widthOf).toSorted((a, b) => a - b);
  return widths[Math.floor(widths.length * 0.75)] ?? 0;
}

function headerScore(
  row: SheetRow,
  above: SheetRow | undefined,
  below: SheetRow | undefined,
  width: number,
): number {
  const signs = [
    [hasNumber(below), 0.5],
    [below !== undefined && widthOf(below) === widthOf(row), 0.25],
    [above !== undefined && above.number < row.number - 1, 0.125],
  ] as const;
  const labels = Math.min(width, row.cells.filter(isLabel).length);
  return signs.reduce((score, [holds, weight]) => score + (holds ? weight : 0), labels);
}

/** The row that looks most like a header: words across the table's width, with numbers right below. */
export function guessHeader(rows: readonly SheetRow[]): number {
  const top = rows.slice(0, TOP_ROWS + 1);
  const width = usualWidth(top);
  const scores = top.map((row, index) => headerScore(row, top[index - 1], top[index + 1], width));
  // Once a table has begun, a row of words is a bad row of it, and not a better header.
  const begun = top.findIndex((_, at) => [0, 1, 2].every((down) => isFull(top[at + down], width)));
  const early = scores.slice(0, begun < 0 ? TOP_ROWS : begun + 4);
  return Math.max(0, early.indexOf(Math.max(...early)));
}

function isFull(row: SheetRow | undefined, width: number): boolean {
  return row !== undefined && widthOf(row) >= width && hasNumber(row);
}

/** The places of the cells that have this name. An exact match outranks those in another case. */
export function columnsNamed({ cells }: SheetRow, name: string): number[] {
  const folded = foldName(name);
  const places = cells.flatMap((cell, index) =>
    !isBlank(cell) && foldName(textOf(cell)) === folded ? [index] : [],
  );
  const exact = places.filter((index) => textOf(cells[index]) === name.trim());
  return exact.length > 0 ? exact : places;
}

/** The header row that has this name, or -1. The name is better evidence than the guess. */
export function findHeader(rows: readonly SheetRow[], name: string): number {
  const guess = guessHeader(rows);
  const top = rows.slice(0, TOP_ROWS);
  const matches = top.flatMap((row, index) =>
    (index <= guess || !hasNumber(row)) && columnsNamed(row, name).length > 0 ? [index] : [],
  );
  if (!matches.includes(guess)) return matches[0] ?? -1;
  // Where the header is repeated, or two tables stand one above the other, the upper rows must not be lost.
  const texts = top.map((row) => row.cells.map(textOf).join('\n'));
  const headsNumbers = (index: number): boolean =>
    columnsNamed(top[index] ?? { number: 0, cells: [] }, name).some((at) =>
      isNumeric(top[index + 1]?.cells[at] ?? ''),
    );
  return matches.find((index) => texts[index] === texts[guess] || headsNumbers(index)) ?? guess;
}
