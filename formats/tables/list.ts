import { Problem } from '../common/diagnostic.ts';
import { LIMITS } from '../common/limits.ts';
import type { Scalar } from '../common/values.ts';
import { excerpt, formatCount } from '../common/words.ts';
import { isLabel } from './heading.ts';
import { isNumeric, readNumbers, toScalars } from './numbers.ts';
import type { DecimalMark } from './numeral.ts';
import { badData } from './sheet.ts';

const CURE = 'Write decimals with a point, leave out thousands separators, and put a space after each comma.';

/** Not `\s`: a no-break space stands inside a number, where a spreadsheet groups its digits. */
const BETWEEN = /\s?[,;]\s?|[ \n\t]|\s(?!\d{3}(?!\d))/;

function read(cells: string[], decimal: DecimalMark | null): Scalar[] {
  if (cells.length > LIMITS.listLength)
    throw new Problem('limit', `A list may have ${formatCount(LIMITS.listLength)} values.`);
  const place = (index: number): string => `Value ${index + 1}`;
  return toScalars(
    readNumbers(cells, { decimal, delimiter: null, markElsewhere: () => null, place, cure: CURE }),
  );
}

function ambiguous(text: string): Problem {
  return badData(`${excerpt(text.trim())} is ambiguous: it could be one number or several. ${CURE}`);
}

function withoutHeader(lines: string[]): string[] {
  const [first = ''] = lines;
  const isHeader = lines.length > 1 && !/^\s*[-+]?\d/.test(first) && first.split('\t').every(isLabel);
  return isHeader && !/[ ,;][-+]?\d/.test(first) ? lines.slice(1) : lines;
}

/** A column copied from a spreadsheet, where a comma is part of a number. `1,2` above `3,4` could be either. */
function isColumn(lines: string[]): boolean {
  const withComma = lines.filter((line) => line.includes(','));
  const marked = lines.some((line) => /[^\d\s.eE+-]/.test(line));
  if (!marked || !lines.every((line) => isNumeric(line) && !line.trim().endsWith(','))) return false;
  const telling = (line: string): boolean => /[^\d\s.,+-]|,0\d/.test(line);
  if (lines.length === 1) return /[^\d\s.,+-]/.test(lines.join(''));
  if (
    withComma.length < lines.length ||
    lines.some(telling) ||
    lines.some((line) => /\..*,|,.*\./.test(line))
  )
    return true;
  throw ambiguous(withComma[0] ?? '');
}

/** Refuses `1,000` and `1,5 2,5`, which are lists only by the letter. */
function checkCommas(text: string): void {
  const words = text.split(/,?\s+|;/);
  const suspect = words.find(
    (word) =>
      /\d,0\d/.test(word) ||
      (!text.includes('\n') && words.length > 1 && /\d,\d/.test(word) && isNumeric(word)),
  );
  if (suspect !== undefined) throw ambiguous(suspect);
}

/** Thousands set apart by plain spaces: `1 000, 2 000`. Only a group that begins with a zero proves it. */
function spacedGroups(text: string): string[] | null {
  const pieces = text.split(/,\s+|,$|\n/).filter((piece) => piece.trim() !== '');
  const grouped = pieces.filter((piece) => /\d \d/.test(piece));
  const proof = /(?<![\d.])\d{1,3} 0\d\d(?!\d)/.exec(text)?.[0];
  const possible = grouped.length > 0 && grouped.every(isNumeric);
  if (proof && possible && pieces.length > 1) return pieces;
  if (proof !== undefined || (possible && /,\s/.test(text))) throw ambiguous(proof ?? grouped[0] ?? '');
  return null;
}

/** Numbers as typed (`1, 2, 3`, with commas, spaces or line breaks), or cells pasted from a spreadsheet, row by row. */
export function parseNumbers(typed: string): Scalar[] {
  const bare = typed.replace(/\r\n?/g, '\n').replace(/[[\]{}]/g, '');
  const filled = bare.split('\n').filter((line) => line.trim() !== '');
  const indented = filled.every((line) => line.startsWith('\t'));
  const lines = withoutHeader(indented ? filled.map((line) => line.slice(1)) : filled);
  if (lines.length === 0) return [];
  const text = lines.join('\n');
  if (/[\t;]/.test(text) && !/,\s/.test(text))
    return read(
      lines.flatMap((line) => line.replace(/;\s*$/, '').split(/[\t;]/)),
      null,
    );
  if (isColumn(lines)) return read(lines, null);
  checkCommas(text);
  const grouped = spacedGroups(text);
  if (grouped) return read(grouped, '.');
  return read(
    text
      .trim()
      .replace(/\s{2,}/g, ' ')
      .replace(/ ?[,;]$/, '')
      .split(BETWEEN),
    '.',
  );
}
