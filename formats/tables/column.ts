import { createCache } from '../bytes/cache.ts';
import { about } from '../bytes/problems.ts';
import { Problem } from '../common/diagnostic.ts';
import type { Scalar } from '../common/values.ts';
import { TextCells } from './categories.ts';
import { locateNamed } from './locate.ts';
import { toScalars } from './numbers.ts';
import { sheetsOf } from './sheets.ts';
import { categoriesOf, readColumns, type TableOptions } from './values.ts';

export interface TableColumn {
  /** Whole numbers are bigints. Shared with a cache, so never changed. */
  values: Scalar[];
  /** The rows that `missing: "skip"` left out, by their numbers in the file. */
  skipped: number[];
}

const cache = createCache<TableColumn>();

/** The numbers below a header of a CSV, TSV or xlsx file. */
export function readColumn(
  bytes: Uint8Array,
  fileName: string,
  header: string,
  options: TableOptions = {},
): TableColumn {
  const read = (): TableColumn => {
    const place = locateNamed(sheetsOf(bytes), [header]);
    try {
      const { columns, skipped } = readColumns(place, place.columns, options);
      return { values: columns.map(toScalars)[0] ?? [], skipped };
    } catch (error) {
      if (!(error instanceof Problem) || options.categories) throw error;
      const categories = categoriesOf(place, place.columns[0] ?? 0);
      throw categories ? new TextCells(error.message, categories) : error;
    }
  };
  const key = JSON.stringify([header, options.decimal, options.missing, options.categories]);
  return about(fileName, () => cache(bytes, key, read));
}
