import { damaged, guarded } from '../bytes/problems.ts';
import { decodeText } from '../bytes/text.ts';
import { listZip } from '../bytes/zip.ts';
import { Problem } from '../common/diagnostic.ts';
import { FILE_LIMITS } from '../common/file-limits.ts';
import { formatLimit } from '../common/words.ts';
import { badData, type Sheet } from './sheet.ts';
import { readWorksheet, unescapeText, type Workbook } from './worksheet.ts';
import { visitXml } from './xml.ts';

/** The XML of a part by its path, or null where the workbook lacks it. */
type WorkbookParts = (path: string) => string | null;

/** The built-in number formats that are dates or times (ECMA-376, part 1, 18.8.30), as ranges of their ids. */
const DATE_FORMATS = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
] as const;

function openParts(bytes: Uint8Array): WorkbookParts {
  const entries = new Map(
    listZip(bytes).map((entry) => [entry.name.replaceAll('\\', '/').toLowerCase(), entry]),
  );
  if (!entries.has('xl/workbook.xml')) {
    const what = entries.has('content.xml') ? 'an OpenDocument file' : 'a zip file, but not an xlsx workbook';
    throw badData(`is ${what}. Save it as xlsx or CSV.`);
  }
  const limit = FILE_LIMITS.spreadsheetUnpackedBytes;
  let unpacked = 0;
  return (path) => {
    const entry = entries.get(path.toLowerCase());
    unpacked += entry?.size ?? 0;
    if (unpacked > limit) throw new Problem('limit', `unpacks to more than ${formatLimit(limit)}.`);
    return entry ? decodeText(entry.read()) : null;
  };
}

function readStrings(xml: string): string[] {
  const strings: string[] = [];
  let current = '';
  let phonetic = false;
  visitXml(xml, {
    open(name) {
      if (name === 'si') current = '';
      if (name === 'rPh') phonetic = true;
    },
    close(name, text) {
      if (name === 'rPh') phonetic = false;
      if (name === 't' && !phonetic) current += text;
      if (name === 'si') strings.push(unescapeText(current));
    },
  });
  return strings;
}

function isDateFormat(id: number, code: string | undefined): boolean {
  if (code === undefined) return DATE_FORMATS.some(([low, high]) => id >= low && id <= high);
  const symbols = code.slice(0, 255).replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|General/gi, '');
  return /[dmyhs]/i.test(symbols) && !/[#?]|(?<![.,]0*)0/.test(symbols);
}

function readDateStyles(xml: string): boolean[] {
  const codes = new Map<number, string | undefined>();
  const styles: boolean[] = [];
  let inCellStyles = false;
  visitXml(xml, {
    open(name, attribute) {
      const id = Number(attribute('numFmtId'));
      if (name === 'numFmt') codes.set(id, attribute('formatCode'));
      if (name === 'cellXfs') inCellStyles = true;
      if (name === 'xf' && inCellStyles) styles.push(isDateFormat(id, codes.get(id)));
    },
    close(name) {
      if (name === 'cellXfs') inCellStyles = false;
    },
  });
  return styles;
}

function listSheets(parts: WorkbookParts): { name: string; path: string }[] {
  const paths = new Map<string | undefined, string>();
  visitXml(parts('xl/_rels/workbook.xml.rels') ?? '', {
    open(_, attribute) {
      const target = attribute('Target') ?? '';
      paths.set(attribute('Id'), target.startsWith('/') ? target.slice(1) : `xl/${target}`);
    },
  });
  const sheets: { name: string; path: string }[] = [];
  visitXml(parts('xl/workbook.xml') ?? '', {
    open(name, attribute) {
      if (name === 'sheet' && (attribute('state') ?? 'visible') === 'visible')
        sheets.push({ name: attribute('name') ?? '', path: paths.get(attribute('id')) ?? '' });
    },
  });
  return sheets;
}

function readSettings(xml: string): Pick<Workbook, 'epoch' | 'stale'> {
  const settings = { epoch: Date.UTC(1899, 11, 30), stale: false };
  visitXml(xml, {
    open(name, attribute) {
      const is = (key: string, pattern: RegExp): boolean => pattern.test(attribute(key) ?? '');
      if (name === 'workbookPr' && is('date1904', /^(?:1|true)$/)) settings.epoch = Date.UTC(1904, 0, 1);
      if (name === 'calcPr')
        settings.stale = is('fullCalcOnLoad', /^(?:1|true)$/) || is('calcOnSave', /^(?:0|false)$/);
    },
  });
  return settings;
}

function readSheets(bytes: Uint8Array): Sheet[] {
  const parts = openParts(bytes);
  const strings = parts('xl/sharedStrings.xml');
  const styles = parts('xl/styles.xml');
  const book: Workbook = {
    strings: strings ? readStrings(strings) : [],
    dateStyles: styles ? readDateStyles(styles) : [],
    ...readSettings(parts('xl/workbook.xml') ?? ''),
    cells: 0,
  };
  return listSheets(parts).map(({ name, path }) => {
    const xml = parts(path);
    if (xml === null) throw damaged(`its sheet "${name}" is missing`, 'bad-data');
    return { name, delimiter: null, rows: readWorksheet(xml, book) };
  });
}

/** The visible sheets, with the values that were saved for their formulas. */
export function readXlsx(bytes: Uint8Array): Sheet[] {
  try {
    return guarded(
      () => readSheets(bytes),
      () => damaged('the XML inside it cannot be read'),
    );
  } catch (error) {
    throw error instanceof Problem && error.code === 'bad-file' ? badData(error.message) : error;
  }
}
