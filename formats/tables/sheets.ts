import { createCache } from '../bytes/cache.ts';
import { decodeText } from '../bytes/text.ts';
import { looksLikeZip } from '../bytes/zip.ts';
import { Problem } from '../common/diagnostic.ts';
import { LIMITS } from '../common/limits.ts';
import { formatCount, formatLimit } from '../common/words.ts';
import { readCsv } from './csv.ts';
import { badData, type Sheet } from './sheet.ts';
import { readXlsx } from './xlsx.ts';

/** By how their first bytes read as Windows-1252. */
const NOT_TABLES: readonly [RegExp, string][] = [
  [/^ÐÏ.à/s, 'an old Excel file (.xls), or a workbook with a password'],
  [/^%PDF/, 'a PDF file'],
  [/^.PNG/s, 'a picture'],
  [/^\^¡/, 'a SEAL file'],
  [/^\s*<(?:!doctype|html|table|\?xml)/i, 'HTML or XML'],
  [/^\s*(?:\[\s*)?\{\s*"/, 'JSON'],
];

export function checkDataSize(bytes: Uint8Array): void {
  const limit = LIMITS.dataFileBytes;
  if (bytes.length > limit)
    throw new Problem(
      'limit',
      `has ${formatCount(bytes.length)} bytes, and a data file may have ${formatLimit(limit)}.`,
    );
}

function readText(bytes: Uint8Array): Sheet {
  const opening = new TextDecoder('windows-1252').decode(bytes.subarray(0, 64));
  const known = NOT_TABLES.find(([pattern]) => pattern.test(opening))?.[1];
  if (known) throw badData(`is ${known}, not a table that Ringside reads. Save it as CSV or xlsx.`);
  const text = decodeText(bytes);
  if (/\0.{0,16}\0/s.test(text))
    throw badData('is neither text nor an xlsx workbook. Save it as CSV or xlsx.');
  // A stray zero byte spoils its own cell only. A table copied from a chat comes in a Markdown fence.
  return readCsv(text.replaceAll('\0', '\uFFFD').replace(/^```\w{0,9}(?=[\r\n])([^]*)```\s{0,9}$/, '$1'));
}

const cache = createCache<Sheet[]>();

/** The sheets that hold something. A file is known by its content, whatever it is called. */
export function sheetsOf(bytes: Uint8Array): Sheet[] {
  return cache(bytes, '', () => {
    checkDataSize(bytes);
    const sheets = (looksLikeZip(bytes) ? readXlsx(bytes) : [readText(bytes)]).filter(
      ({ rows }) => rows.length > 0,
    );
    if (sheets.length === 0) throw badData('is empty.');
    return sheets;
  });
}
