import { encodeText } from '../bytes/text.ts';
import { Problem } from '../common/diagnostic.ts';
import type { NumberArray } from '../common/values.ts';
import { readTable } from './table.ts';
import type { TableOptions } from './values.ts';

/** Columns that are read together, and how. */
export type Selection = TableOptions & { columns: readonly string[] };

/** Three decimals could be taken for thousands. */
function cellOf(value: number | bigint | undefined, decimal: string): string {
  return String(value ?? '')
    .replace(/\.\d{3}$/, '$&0')
    .replace('.', decimal);
}

function quoted(text: string): string {
  return `"${text.replaceAll('"', '""')}"`;
}

function writeColumns(columns: ReadonlyMap<string, string[]>): Uint8Array {
  const header = [...columns.keys()].map(quoted);
  const all = [...columns.values()];
  const length = Math.max(...all.map((cells) => cells.length));
  const rows = Array.from({ length }, (_, row) => all.map((cells) => cells[row] ?? ''));
  const delimiter = rows.some((row) => row.some((cell) => cell.includes(','))) ? ';' : ',';
  return encodeText([header, ...rows].map((row) => `${row.join(delimiter)}\n`).join(''));
}

function sameNumbers({ values: a }: NumberArray, { values: b }: NumberArray): boolean {
  return a.length === b.length && a.every((value, index) => value === b[index]);
}

/**
 * A CSV file with the numbers of these selections and nothing else of the table: no other column, sheet or note. Null
 * where a selection cannot be read, or where no one file gives each the numbers that it has now.
 */
export function trimTable(
  bytes: Uint8Array,
  fileName: string,
  selections: readonly Selection[],
): Uint8Array | null {
  try {
    const columns = new Map<string, string[]>();
    for (const selection of selections) {
      const { values } = readTable(bytes, fileName, selection);
      const { length: width } = selection.columns;
      for (const [at, name] of selection.columns.entries()) {
        const cell = (_: unknown, row: number): string =>
          selection.categories
            ? quoted(selection.categories[Number(values[row * width + at])] ?? '')
            : cellOf(values[row * width + at], selection.decimal ?? '.');
        columns.set(name, Array.from({ length: values.length / width }, cell));
      }
    }
    const trimmed = writeColumns(columns);
    const isSame = (selection: Selection): boolean =>
      sameNumbers(readTable(bytes, fileName, selection), readTable(trimmed, fileName, selection));
    return selections.every(isSame) ? trimmed : null;
  } catch (error) {
    if (error instanceof Problem) return null;
    throw error;
  }
}
