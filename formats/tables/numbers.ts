import type { Problem } from '../common/diagnostic.ts';
import type { Scalar } from '../common/values.ts';
import { excerpt } from '../common/words.ts';
import { type DecimalMark, isAmbiguous, type Numeral, provenMark, readNumeral } from './numeral.ts';
import { badData, type Cell, isBlank, textOf } from './sheet.ts';

/** What is known about a run of cells beside the cells themselves. */
export interface CellContext {
  /** The user's word on the decimal mark. */
  decimal: DecimalMark | null;
  delimiter: string | null;
  /** The mark that the numbers of the other columns agree on. Asked only in doubt. */
  markElsewhere: () => DecimalMark | null;
  /** How a message names the cell at an index. */
  place: (index: number) => string;
  /** What to do about an ambiguous number. */
  cure: string;
}

export interface CellNumbers {
  /** Floats where each is small enough to be exact as one. Among scalars, whole numbers are bigints. */
  values: Float64Array | Scalar[];
  /** Each is written as an integer. */
  whole: boolean;
}

export function toScalars({ values }: CellNumbers): Scalar[] {
  if (Array.isArray(values)) return values;
  return Array.from(values, (value) => (Number.isInteger(value) ? BigInt(value) : value));
}

const MARK_NAMES = { '.': 'a decimal point', ',': 'a decimal comma' } as const;
const DATE_OR_TIME = /^\d{1,4}([-/.])\d{1,2}\1\d{1,4}\b|^\d{1,2}:\d\d/;

function whyNoNumber(cell: Cell): string {
  const text = textOf(cell);
  if (isBlank(cell)) return 'is empty, and an empty cell is not read as zero.';
  if (typeof cell === 'object' && text === '') return `is ${cell.what}.`;
  const written = DATE_OR_TIME.test(text) ? 'a date or time' : null;
  const what = typeof cell === 'object' ? cell.what : written;
  return `holds ${excerpt(text)}, which is ${what ? `${what}, ` : ''}not a number.`;
}

function numeralOf(cell: Cell): Numeral | null {
  if (typeof cell === 'string') return readNumeral(cell);
  const value = cell.what === null ? readNumeral(cell.text)?.readings['.'] : undefined;
  return value === undefined ? null : { readings: { '.': value, ',': value }, unit: '', digits: '' };
}

export function isNumeric(cell: Cell): boolean {
  return typeof cell === 'string' ? readNumeral(cell) !== null : cell.what === null;
}

/** A fixed number of decimals would not give a bare `980`, and a free one would not end `1,250` in a zero. */
function looksGrouped(numerals: Numeral[]): boolean {
  const bare = numerals.map(({ digits }) => digits).filter((digits) => /^[1-9]\d*$/.test(digits));
  const endsInZero = numerals.some((numeral) => isAmbiguous(numeral) && numeral.digits.endsWith('0'));
  return endsInZero && bare.length > 0 && bare.every((digits) => digits.length < 4);
}

/** For a column whose only marks are points, as in 1.250. */
function guessForPoints(numerals: Numeral[], { delimiter, markElsewhere }: CellContext): DecimalMark | null {
  const elsewhere = markElsewhere();
  if (delimiter === ',') return elsewhere === ',' ? null : '.';
  if (elsewhere) return elsewhere;
  if (delimiter === ';') return looksGrouped(numerals) ? ',' : null;
  return delimiter === '\t' || looksGrouped(numerals) ? null : '.';
}

function guessMark(numerals: Numeral[], around: CellContext): DecimalMark | null {
  const doubtful = numerals.filter(isAmbiguous);
  if (doubtful.length === 0) return '.';
  if (doubtful.every(({ digits }) => digits.includes('.'))) return guessForPoints(numerals, around);
  if (doubtful.some(({ digits }) => digits.includes('.'))) return null;
  const grouped = looksGrouped(numerals) || doubtful.every(({ unit }) => /^[$£¥₹]$/.test(unit));
  return around.markElsewhere() ?? (grouped ? '.' : null);
}

type Complain = (index: number, why: string) => Problem;

function checkUnits(numerals: Numeral[], complain: Complain): void {
  const unit = numerals.find((numeral) => numeral.unit !== '')?.unit;
  // A bare number among amounts is an amount. Among percentages it could be either 5 or 5%.
  const odd = numerals.findIndex((numeral) =>
    numeral.unit === '' ? unit === '%' && numeral.readings['.'] !== 0n : numeral.unit !== unit,
  );
  if (odd >= 0) throw complain(odd, `but others are in ${unit}. Write them all in one unit.`);
}

function chooseMark(numerals: Numeral[], around: CellContext, complain: Complain): DecimalMark {
  const proof = numerals.find((numeral) => provenMark(numeral) !== null);
  const mark = around.decimal ?? (proof ? provenMark(proof) : guessMark(numerals, around));
  if (mark) return mark;
  const index = numerals.findIndex(isAmbiguous);
  const readings = numerals[index]?.readings;
  throw complain(
    index,
    `which is ambiguous: it could be ${readings?.['.']} or ${readings?.[',']}. ${around.cure}`,
  );
}

const AS_PROGRAMS_WRITE = /^-?\d{1,15}(?:\.\d{1,30})?(?:[eE][-+]?\d{1,3})?$/;
const COULD_BE_GROUPED = /^-?[1-9]\d{0,2}\.\d{3}(?!\d)/;

function plainValue(cell: Cell): number {
  const text = typeof cell === 'string' ? cell : cell.what === null ? cell.text : '';
  return AS_PROGRAMS_WRITE.test(text) ? Number(text) + 0 : Infinity;
}

/** Large files come from programs, whose numbers need none of the weighing. Null where a cell does. */
function readPlain(cells: readonly Cell[], decimal: DecimalMark | null): CellNumbers | null {
  const values = new Float64Array(cells.length);
  for (let index = 0; index < cells.length; index += 1) {
    const value = plainValue(cells[index] ?? '');
    if (Math.abs(value) > Number.MAX_SAFE_INTEGER) return null;
    values[index] = value;
  }
  const hasPoint = (cell: Cell): cell is string => typeof cell === 'string' && cell.includes('.');
  if (!cells.some(hasPoint)) return { values, whole: values.every(Number.isInteger) };
  const proven = decimal
    ? decimal === '.'
    : cells.some((cell) => hasPoint(cell) && !COULD_BE_GROUPED.test(cell));
  return proven ? { values, whole: false } : null;
}

/** Cells that belong together, read with one decimal mark. */
export function readNumbers(cells: readonly Cell[], around: CellContext): CellNumbers {
  return readPlain(cells, around.decimal) ?? readWritten(cells, around);
}

function readWritten(cells: readonly Cell[], around: CellContext): CellNumbers {
  const complain: Complain = (index, why) =>
    badData(`${around.place(index)} holds ${excerpt(textOf(cells[index]))}, ${why}`);
  const numerals = cells.map((cell, index) => {
    const numeral = numeralOf(cell);
    if (!numeral) throw badData(`${around.place(index)} ${whyNoNumber(cell)}`);
    return numeral;
  });
  checkUnits(numerals, complain);
  const mark = chooseMark(numerals, around, complain);
  const values = numerals.map(({ readings }, index) => {
    const value = readings[mark];
    if (value !== undefined) return value;
    const source = around.decimal ? 'the script asks for' : 'an earlier number has';
    throw complain(index, `but ${source} ${MARK_NAMES[mark]}. Write them all in one way.`);
  });
  const whole = values.every(
    (value, at) => typeof value === 'bigint' && !numerals[at]?.digits.includes(mark),
  );
  return { values, whole };
}
