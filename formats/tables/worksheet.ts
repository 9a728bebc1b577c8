import { type Cell, checkSize, columnLetters, isBlank, type SheetRow, type TypedCell } from './sheet.ts';
import { type Attribute, visitXml } from './xml.ts';

/** What the sheets of a workbook share. */
export interface Workbook {
  strings: string[];
  /** For each cell style, whether it shows a number as a date or time. */
  dateStyles: boolean[];
  /** The time of day 0. Excel for the Mac once counted from 1904. */
  epoch: number;
  /** It asks to be calculated when it is opened, so its formulas' results may be placeholders. */
  stale: boolean;
  /** Counted over all sheets, for the limit. */
  cells: number;
}

interface RawCell {
  column: number;
  type: string;
  style: number;
  value: string;
  formula: string | null;
}

const DAY_MS = 86_400_000;
const UNCALCULATED =
  'a formula with no saved result. Open the file in a spreadsheet, recalculate it and save it again';

/** The reference `AB12` is column 27, from 0. */
function columnOf(reference: string): number {
  const letters = /^[A-Z]{1,4}/.exec(reference)?.[0] ?? 'A';
  return letters.split('').reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

/** Characters that XML cannot hold are written as `_x000D_`. */
export function unescapeText(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

function showDate(serial: string, epoch: number): string {
  const date = new Date(epoch + Math.round(Number(serial) * DAY_MS));
  if (Number.isNaN(date.getTime())) return serial;
  return Number(serial) < 1 ? date.toISOString().slice(11, 19) : date.toISOString().slice(0, 10);
}

function summaryKind({ formula, column }: RawCell): TypedCell['formula'] {
  if (formula === null) return undefined;
  const [, call = '', letters] = /^([A-Z.]+\((?:\d+,)?)\$?([A-Z]+)\$?\d+:\$?\2\$?\d+\)$/.exec(formula) ?? [];
  const ofTable = /^SUBTOTAL\(\d+,(?=\w*\[)/.exec(formula)?.[0];
  if (letters !== columnLetters(column) && !ofTable) return undefined;
  return /^SUM\($|^SUBTOTAL\((?:10)?9,$/.test(ofTable ?? call) ? 'total' : 'summary';
}

const TYPED: Readonly<Record<string, (value: string, book: Workbook) => Cell>> = {
  s: (value, book) => book.strings[Number(value)] ?? '',
  str: unescapeText,
  inlineStr: unescapeText,
  b: (value) => ({ text: value === '1' ? 'TRUE' : 'FALSE', what: 'a truth value' }),
  e: (value) => ({ text: value, what: "a formula's error" }),
  d: (value) => ({ text: value, what: 'a date or time' }),
};

function toCell(raw: RawCell, book: Workbook): Cell {
  if (raw.value === '' && raw.formula !== null && raw.type !== 'str')
    return { text: '', what: UNCALCULATED, formula: summaryKind(raw) };
  if (raw.value === '') return '';
  const typed = Object.hasOwn(TYPED, raw.type) ? TYPED[raw.type] : undefined;
  if (typed) return typed(raw.value, book);
  if (book.dateStyles[raw.style]) return { text: showDate(raw.value, book.epoch), what: 'a date or time' };
  return { text: raw.value, what: null, formula: summaryKind(raw) };
}

function openCell(attribute: Attribute, column: number): RawCell {
  const reference = attribute('r');
  return {
    column: reference ? columnOf(reference) : column,
    type: attribute('t') ?? 'n',
    style: Number(attribute('s') ?? 0),
    value: '',
    formula: null,
  };
}

/**
 * XlsxWriter, and so pandas, saves 0 for each result that it is not given. So in a stale workbook, a formula that gives 0 all
 * down its column was never calculated. A formula that was filled down may have its text in the first cell only.
 */
function markUncalculated(formulas: [RawCell, Cell][]): void {
  const shapeOf = ({ column, formula }: RawCell): string => `${column} ${formula?.replace(/\d+/g, '')}`;
  const calculated = new Set(formulas.filter(([raw]) => raw.value !== '0').map(([raw]) => shapeOf(raw)));
  for (const [raw, cell] of formulas)
    if (
      typeof cell === 'object' &&
      !calculated.has(shapeOf(raw)) &&
      !calculated.has(shapeOf({ ...raw, formula: '' }))
    )
      Object.assign(cell, { text: '', what: UNCALCULATED });
}

export function readWorksheet(xml: string, book: Workbook): SheetRow[] {
  const rows: SheetRow[] = [];
  let row: SheetRow = { number: 0, cells: [] };
  let raw: RawCell | null = null;
  let next = 0;
  const formulas: [RawCell, Cell][] = [];
  const place = (column: number, cell: Cell): void => {
    next = column + 1;
    if (isBlank(cell)) return;
    book.cells += Math.max(1, next - row.cells.length);
    checkSize(book.cells, next);
    if (row.cells.length === 0) rows.push(row);
    while (row.cells.length < column) row.cells.push('');
    row.cells[column] = cell;
  };
  visitXml(xml, {
    open(name, attribute) {
      if (name === 'c') raw = openCell(attribute, next);
      if (name !== 'row') return;
      row = { number: Number(attribute('r')) || row.number + 1, cells: [] };
      next = 0;
    },
    close(name, text) {
      if (!raw) return;
      if (name === 'v' || name === 't') raw.value += text;
      if (name === 'f') raw.formula = text;
      if (name !== 'c') return;
      const cell = toCell(raw, book);
      if (book.stale && raw.formula !== null) formulas.push([raw, cell]);
      place(raw.column, cell);
      raw = null;
    },
  });
  markUncalculated(formulas);
  return rows;
}
