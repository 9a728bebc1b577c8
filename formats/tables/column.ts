import { createCache } from '../bytes/cache.ts';
import { about } from '../bytes/problems.ts';
import type { Scalar } from '../common/values.ts';
import { locateNamed } from './locate.ts';
import { toScalars } from './numbers.ts';
import { sheetsOf } from './sheets.ts';
import { readColumns, type TableOptions } from './values.ts';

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
    const { columns, skipped } = readColumns(place, place.columns, options);
    return { values: columns.map(toScalars)[0] ?? [], skipped };
  };
  return about(fileName, () => cache(bytes, `${options.decimal} ${options.missing} ${header}`, read));
}
