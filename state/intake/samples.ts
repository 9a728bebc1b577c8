// The data in dropped files, seen as rows that a model might take.
import { elementCount, type Shape } from '../../compiler/graph/model.ts';
import { quote } from '../../compiler/syntax/print.ts';
import type { ColumnPreview, SheetPreview } from '../../formats/tables/preview.ts';
import type { Finding } from '../../workers/files/findings.ts';

export interface SampleSource {
  file: string;
  /** With the sheet or the member, where the file has several. */
  title: string;
  /** For a table with a header, with all of its `columns`. */
  shape: Shape;
  /** How a script reads it. For a table with a header, the sheet to choose columns from. */
  read: string | SheetPreview;
  /** Grey levels from 0 to 255, which few models take as they are. */
  isPixels: boolean;
}

/** From this many on, a list of all the columns is longer than it is useful. */
const MOST_NAMED = 8;
const WHITE = 255;

/** Those that hold numbers, if perhaps not in every row. */
export function numericColumns({ columns }: SheetPreview): ColumnPreview[] {
  return columns.filter(
    ({ numbers, missingRows, cells }) => numbers ?? (missingRows > 0 && /\d/.test(cells.join())),
  );
}

/** Why the first column that looks like numbers is not among them. Another would take its place unnoticed. */
export function leftOutColumn(sheet: SheetPreview): string | null {
  const numeric = numericColumns(sheet);
  const spoiled = sheet.columns.find((column) => !numeric.includes(column) && /\d/.test(column.cells.join()));
  return spoiled ? `The column ${spoiled.title} is left out. ${spoiled.problem}` : null;
}

/** With more columns than a preview has, it can only be read whole. */
export function isWide({ columns, titles }: SheetPreview): boolean {
  return titles.length > columns.length;
}

export function tableCall(file: string, sheet: SheetPreview, columns: readonly ColumnPreview[]): string {
  const skips = columns.some(({ missingRows }) => missingRows > 0);
  const isAll =
    columns.length >= MOST_NAMED &&
    sheet.columns.every((column, at) => column === columns[at] && column.header === column.title);
  const headers =
    isAll || isWide(sheet) ? '' : `, [${columns.map(({ header }) => quote(header)).join(', ')}]`;
  return `table(${quote(file)}${headers}${skips ? ', missing: "skip"' : ''})`;
}

export function isFeature(title: string): boolean {
  return !/^(?:id|index|.*[_ ]id|y|label|target|class|outcome)$/i.test(title);
}

function sheetSource(file: string, sheet: SheetPreview): Omit<SampleSource, 'file' | 'title'> {
  const columns = numericColumns(sheet);
  const counts = columns.map(({ numbers, missingRows }) => numbers?.count ?? sheet.rowCount - missingRows);
  const rows = counts.length > 0 ? Math.min(...counts) : 0;
  if (!isWide(sheet)) return { shape: [rows, columns.length], read: sheet, isPixels: false };
  const { titles } = sheet;
  const [from, to] = [titles.findIndex(isFeature), titles.findLastIndex(isFeature) + 1];
  const slice = to - from < titles.length ? `[:, ${from}:${to}]` : '';
  const ranges = columns.slice(from).flatMap(({ numbers }) => numbers ?? []);
  const isPixels =
    ranges.every(({ whole, low }) => whole && low >= 0) &&
    Math.max(...ranges.map(({ high }) => high)) === WHITE;
  return { shape: [rows, to - from], read: tableCall(file, sheet, columns) + slice, isPixels };
}

export function arrayCall(file: string, member: string | null): string {
  return `array(${[file, ...(member === null ? [] : [member])].map(quote).join(', ')})`;
}

export function sourcesIn(found: Finding): SampleSource[] {
  const { name: file } = found;
  const whole = { file, title: file, isPixels: false };
  const titled = (part: string | null, parts: number): string => (parts > 1 ? `${file}: ${part}` : file);
  switch (found.kind) {
    case 'arrays':
      return found.arrays
        .filter(({ problem }) => problem === null)
        .map(({ member, shape, type }) => ({
          file,
          title: titled(member, found.arrays.length),
          shape,
          read: arrayCall(file, member),
          isPixels: type === 'uint8',
        }));
    case 'table':
      return found.sheets.map((sheet) => ({
        file,
        title: titled(sheet.name, found.sheets.length),
        ...sheetSource(file, sheet),
      }));
    case 'numbers':
      return [
        {
          ...whole,
          shape: found.grid ?? [found.count],
          read: found.grid || !found.list ? `table(${quote(file)})` : found.list,
        },
      ];
    case 'image':
      return [
        { ...whole, shape: [found.height * found.width], read: `image(${quote(file)})`, isPixels: true },
      ];
    default:
      return [];
  }
}

/** How data becomes a batch for a model. */
export interface Fitting {
  rows: number;
  /** The shape of one row. */
  row: Shape;
  wrap: (data: string) => string;
}

function withoutOnes(shape: Shape): string {
  return shape.filter((size) => size !== 1).join();
}

/** A reshape may add axes of one, flatten a row or fold a flat one. Any other would scramble the values. */
function isReshaped(given: Shape, wanted: Shape): boolean {
  const isFlat = (shape: Shape): boolean => !withoutOnes(shape).includes(',');
  const isAlike = withoutOnes(given) === withoutOnes(wanted) || isFlat(given) || isFlat(wanted);
  return isAlike && elementCount(given) === elementCount(wanted);
}

/** `wanted` is a row of the model's input, with null for a free axis. Null where the data cannot be that. */
export function fittingOf(shape: Shape, wanted: readonly (number | null)[] | null): Fitting | null {
  const [rows = 0, ...given] = shape;
  if (rows === 0) return null;
  const fits = (row: Shape): boolean =>
    !wanted ||
    (wanted.length === row.length && wanted.every((size, axis) => size === null || size === row[axis]));
  if (fits(given)) return { rows, row: given, wrap: (data) => data };
  const row = wanted?.map((size) => size ?? NaN) ?? [];
  const wrap = (data: string): string => `reshape(${data}, [${[-1, ...row].join(', ')}])`;
  if (isReshaped(given, row)) return { rows, row, wrap };
  if (isReshaped(shape, row)) return { rows: 1, row, wrap };
  // Picture files have the colours last, and PyTorch takes them first.
  const coloursFirst = [...given.slice(2), ...given.slice(0, 2)];
  if (given.length !== 3 || !fits(coloursFirst)) return null;
  return { rows, row: coloursFirst, wrap: (data) => `transpose(${data}, [0, 3, 1, 2])` };
}
