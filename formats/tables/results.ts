import type { Scalar } from '../common/values.ts';

/** The part of an output's report that is saved. */
export interface Result {
  name: string;
  /** The slot of the first value. */
  from: number;
  shape?: readonly number[];
  status: string;
  values: readonly Scalar[] | null;
  expected: readonly Scalar[] | null;
}

/** A spreadsheet runs a cell that starts like a formula, quoted or not. An apostrophe keeps it text. */
function textCell(text: string): string {
  const inert = /^\s*[=+\-@＝＋－＠]|^[\t\r]/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

function rowsOf({ name, from, status, values, expected }: Result): string[] {
  const row = (...numbers: (Scalar | undefined)[]): string =>
    [textCell(name), ...numbers, textCell(status)].join();
  if (!values) return [row(undefined, undefined, undefined)];
  return values.map((value, index) => row(from + index, value, expected?.[index]));
}

/** One row a value. The byte order mark is what makes Excel read names as UTF-8. */
export function resultsToCsv(results: readonly Result[]): string {
  return `\uFEFF${['output,slot,value,expected,status', ...results.flatMap(rowsOf)].join('\r\n')}\r\n`;
}

/** One array in its shape: a row for each index of the leading axes, and a list as one column. */
export function arrayToCsv(shape: readonly number[], values: readonly Scalar[]): string {
  const width = shape.slice(1).at(-1) ?? 1;
  return values.map((value, index) => `${value}${(index + 1) % width === 0 ? '\r\n' : ','}`).join('');
}

/** Whether one has two axes or more. Other results are saved as version 1, which has no shapes. */
export function hasAxes(results: readonly Result[]): boolean {
  return results.some(({ shape = [] }) => shape.length > 1);
}

/** What a JSON number cannot hold exactly is a string. */
function jsonNumber(value: Scalar): number | string {
  const exact = typeof value === 'bigint' ? Number.isSafeInteger(Number(value)) : Number.isFinite(value);
  return exact ? Number(value) : String(value);
}

export function resultsToJson(results: readonly Result[]): string {
  const version = hasAxes(results) ? 2 : 1;
  const outputs = results.map(({ name, from, shape, status, values, expected }) => ({
    name,
    status,
    ...(version > 1 && { shape }),
    first_slot: from,
    values: values?.map(jsonNumber) ?? null,
    expected: expected?.map(jsonNumber) ?? null,
  }));
  return `${JSON.stringify({ format: 'ringside-results', version, outputs }, null, 2)}\n`;
}
