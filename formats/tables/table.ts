import { createCache } from '../bytes/cache.ts';
import { about } from '../bytes/problems.ts';
import type { NumberArray } from '../common/values.ts';
import { locateAll, locateNamed } from './locate.ts';
import type { CellNumbers } from './numbers.ts';
import { sheetsOf } from './sheets.ts';
import { columnName, readColumns, type TableOptions } from './values.ts';

export interface NumberTable extends NumberArray {
  /** As the header has them, or else as a spreadsheet's letters. */
  columns: string[];
  /** The rows that `missing: "skip"` left out, by their numbers in the file. */
  skipped: number[];
}

function rowByRow(columns: CellNumbers[], rows: number): NumberArray['values'] {
  const width = columns.length;
  const floats = new Float64Array(rows * width);
  for (const [column, { values }] of columns.entries())
    for (let row = 0; row < rows; row += 1) floats[row * width + column] = Number(values[row]);
  if (!floats.every(Number.isInteger) || floats.every(Number.isSafeInteger)) return floats;
  return Array.from(floats, (_, index) =>
    BigInt(columns[index % width]?.values[Math.floor(index / width)] ?? 0),
  );
}

const cache = createCache<NumberTable>();

/** Rows by columns of a CSV, TSV or xlsx file: the named columns in the order given, or else all. */
export function readTable(
  bytes: Uint8Array,
  fileName: string,
  options: TableOptions & { columns?: readonly string[] } = {},
): NumberTable {
  const read = (): NumberTable => {
    const sheets = sheetsOf(bytes);
    const place = options.columns ? locateNamed(sheets, options.columns) : locateAll(sheets, options);
    const { columns, skipped } = readColumns(place, place.columns, options);
    const rows = columns[0]?.values.length ?? 0;
    return {
      shape: [rows, columns.length],
      values: rowByRow(columns, rows),
      whole: columns.every(({ whole }) => whole),
      columns: place.columns.map((column) => columnName(place, column)),
      skipped,
    };
  };
  const key = JSON.stringify([options.columns, options.decimal, options.missing, options.categories]);
  return about(fileName, () => cache(bytes, key, read));
}
