import Papa from 'papaparse';
import { guessHeader, hasNumber, TOP_ROWS } from './heading.ts';
import { isNumeric } from './numbers.ts';
import { badData, checkSize, type Sheet, type SheetRow, widthOf } from './sheet.ts';

/** In a tie the earlier wins: commas also stand inside numbers and names. */
const DELIMITERS = ['\t', ';', '|', ','];

/** No text holds it, so each line stays one cell. */
const NO_DELIMITER = '\0';

const SAMPLE_CHARACTERS = 2 ** 18;

/** A quote only counts at the very start of a field, but people type `a, "1,250"`. */
function closeUpQuotes(text: string, delimiter: string): string {
  if (!DELIMITERS.includes(delimiter) || !text.includes(' "')) return text;
  return text.replace(new RegExp(`(^|[${delimiter}])( {0,40})("[^"]*(?:""[^"]*){0,200}")`, 'gm'), '$1$3');
}

function split(text: string, delimiter: string | null, sample: boolean): SheetRow[] {
  const rows: SheetRow[] = [];
  let number = 0;
  let cellCount = 0;
  const source = closeUpQuotes(text, delimiter ?? NO_DELIMITER);
  let start = 0;
  Papa.parse<string[]>(source, {
    delimiter: delimiter ?? NO_DELIMITER,
    newline: '\n',
    // The fast mode splits the whole text at once, before any limit can stop it.
    fastMode: false,
    step: ({ data: cells, errors, meta }, parser) => {
      number += 1;
      cellCount += cells.length;
      if (!sample) checkSize(cellCount, cells.length);
      if (!sample && errors.length > 0)
        throw badData(`has a quotation mark in row ${number} that is not closed where its cell ends.`);
      // A lone "" is how an empty cell is saved where there is no other column.
      const loneCell = cells.length === 1 && source[start] === '"' && rows.length > 0;
      if (loneCell || widthOf({ number, cells }) > 0) rows.push({ number, cells });
      start = meta.cursor;
      if (sample && rows.length > 2 * TOP_ROWS) parser.abort();
    },
  });
  return rows;
}

/** One column of `1,5` would also split into two, but then its header would not. */
function isOneColumn(sample: string): boolean {
  const lines = split(sample, null, true).map((row) => row.cells[0] ?? '');
  const first = lines.findIndex(isNumeric);
  const header = lines[first - 1];
  if (typeof header !== 'string') return false;
  const whole = sample.includes(`"${header}"`) || !DELIMITERS.some((delimiter) => header.includes(delimiter));
  return whole && 2 * lines.filter(isNumeric).length >= lines.length - first;
}

function scoreOf(sample: string, delimiter: string): number {
  const rows = split(sample, delimiter, true);
  const [header, ...body] = rows.slice(guessHeader(rows));
  if (!header) return 0;
  // A title may stand above numbers with no header.
  if (header.cells.length < 2)
    return body.every(({ cells }) => cells.length > 1 && cells.every(isNumeric)) && body.length > 0 ? 0.5 : 0;
  const divided = body.filter((row) => row.cells.length > 1);
  const even = divided.filter((row) => widthOf(row) === widthOf(header));
  return 1 + divided.filter(hasNumber).length + even.length / 2 + (hasNumber(header) ? 0 : 1);
}

function guessDelimiter(text: string): string | null {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  if (isOneColumn(sample)) return null;
  const scores = DELIMITERS.map((delimiter) => (sample.includes(delimiter) ? scoreOf(sample, delimiter) : 0));
  const best = Math.max(...scores);
  return best > 0 ? (DELIMITERS[scores.indexOf(best)] ?? null) : null;
}

/** As `np.savetxt` writes them. A line that is one number, such as `1 250`, is no sign of that. */
function isSpaced(text: string): boolean {
  const lines = text.slice(0, SAMPLE_CHARACTERS).split('\n', TOP_ROWS);
  const spaced = lines.filter(
    (line) => !isNumeric(line) && /^ *[-+.\d][-+.\deE]* [-+.\deE ]*\d *$/.test(line),
  );
  return !/[\t;|"]|\d,/.test(lines.join('\n')) && 2 * spaced.length > lines.filter(isNumeric).length;
}

/** The parser builds a whole row before it can be asked to stop. */
function checkCellCount(text: string, delimiter: string): void {
  let count = 0;
  for (let at = text.indexOf(delimiter); at >= 0; at = text.indexOf(delimiter, at + 1))
    checkSize((count += 1), 0);
}

/** Text with any usual separator and any line ends. Excel's `sep=;` line is obeyed. */
export function readCsv(whole: string): Sheet {
  // Python's csv module doubles the carriage return on Windows, and DOS programs end a file with Ctrl-Z.
  const text = whole.replace(/\r\r\n|\r\n?/g, '\n').replace(/\p{Cc}$/u, '');
  const declared = /^"?sep=([^\n"])"?[^\n\w]*\n/i.exec(text);
  const spaced = !declared && isSpaced(text);
  const given = declared ? text.slice(declared[0].length - 1) : text;
  const body = spaced ? given.replace(/ +/g, ' ').replace(/^(?:# | )| $/gm, '') : given;
  const delimiter = declared?.[1] ?? (spaced ? ' ' : guessDelimiter(body));
  checkCellCount(body, delimiter ?? '\n');
  return { name: null, delimiter, rows: split(body, delimiter, false) };
}
