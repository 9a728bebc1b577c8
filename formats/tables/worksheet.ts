import { type Cell, checkSize, isBlank, type Row } from './sheet.ts';
import { type Attribute, visitXml } from './xml.ts';

/** What the sheets of a workbook share. */
export interface Workbook {
  strings: string[];
  /** For each cell style, whether it shows a number as a date or time. */
  dateStyles: boolean[];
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
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);

/** The reference `AB12` is column 27, from 0. */
function columnOf(reference: string): number {
  const letters = /^[A-Z]{1,4}/.exec(reference)?.[0] ?? 'A';
  return letters.split('').reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

export function columnLetters(column: number): string {
  return (
    (column < 26 ? '' : columnLetters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26))
  );
}

/** Characters that XML cannot hold are written as `_x000D_`. */
export function unescapeText(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

function showDate(serial: string): string {
  const date = new Date(SPREADSHEET_EPOCH + Math.round(Number(serial) * DAY_MS));
  if (Number.isNaN(date.getTime())) return serial;
  return Number(serial) < 1 ? date.toISOString().slice(11, 19) : date.toISOString().slice(0, 10);
}

function addsOwnColumn({ formula, column }: RawCell): boolean {
  const letters = columnLetters(column);
  const range = /^(?:SUM\(|SUBTOTAL\(10?9,)\$?([A-Z]+)\$?\d+:\$?\1\$?\d+\)$/.exec(formula ?? '');
  return range?.[1] === letters || /^SUBTOTAL\(109,\w*\[/.test(formula ?? '');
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
    return {
      text: '',
      what: 'a formula with no saved result. Open the file in a spreadsheet and save it again',
    };
  if (raw.value === '') return '';
  const typed = Object.hasOwn(TYPED, raw.type) ? TYPED[raw.type] : undefined;
  if (typed) return typed(raw.value, book);
  if (book.dateStyles[raw.style]) return { text: showDate(raw.value), what: 'a date or time' };
  return { text: raw.value, what: null, total: raw.formula !== null && addsOwnColumn(raw) };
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

export function readWorksheet(xml: string, book: Workbook): Row[] {
  const rows: Row[] = [];
  let row: Row = { number: 0, cells: [] };
  let raw: RawCell | null = null;
  let next = 0;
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
      place(raw.column, toCell(raw, book));
      raw = null;
    },
  });
  return rows;
}
