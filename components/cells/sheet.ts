// An array laid flat, in units of cells. Its planes stand side by side, one cell apart.

export interface Sheet {
  count: number;
  /** Of one plane. */
  columns: number;
  width: number;
  height: number;
  xOf: (index: number) => number;
  yOf: (index: number) => number;
  /** -1 between the planes and past the end. */
  indexAt: (x: number, y: number) => number;
}

export interface CellSize {
  width: number;
  height: number;
}

/** How many times wider than high a sheet should be, where the shape leaves that open. */
const ASPECT = 2;
const LONGEST_LINE = 12;
/** In rem. */
const LARGEST_CELL = { width: 2.75, height: 1.625 };
const SMALLEST_SQUARE = 0.2;

export function gridSheet(count: number, rows: number, columns: number): Sheet {
  const each = rows * columns;
  const planes = Math.ceil(count / each);
  const wanted = Math.min(planes, Math.ceil(Math.sqrt((ASPECT * planes * (rows + 1)) / (columns + 1))));
  const bands = Math.ceil(planes / wanted);
  const across = Math.ceil(planes / bands);
  return {
    count,
    columns,
    width: across * (columns + 1) - 1,
    height: bands * (rows + 1) - 1,
    xOf: (index) => (Math.floor(index / each) % across) * (columns + 1) + (index % columns),
    yOf: (index) => Math.floor(index / each / across) * (rows + 1) + Math.floor((index % each) / columns),
    indexAt(x, y) {
      const [column, row, place] = [x % (columns + 1), y % (rows + 1), Math.floor(x / (columns + 1))];
      const index = (Math.floor(y / (rows + 1)) * across + place) * each + row * columns + column;
      const isInside = x >= 0 && y >= 0 && column < columns && row < rows && place < across;
      return isInside && index < count ? index : -1;
    },
  };
}

/** The last two axes make a plane. A vector is broken into lines. */
export function sheetOf(shape: readonly number[]): Sheet {
  const axes = shape.filter((size) => size > 1);
  const count = axes.reduce((size, length) => size * length, 1);
  if (axes.length > 1) return gridSheet(count, axes.at(-2) ?? 1, axes.at(-1) ?? 1);
  const columns = count <= LONGEST_LINE ? count : 2 ** Math.ceil(Math.log2(ASPECT * count) / 2);
  return gridSheet(count, Math.ceil(count / columns), columns);
}

/** In rem. Cells are stretched where squares would be too small to see, unless they are a picture's. */
export function cellSizeOf(sheet: Sheet, room: CellSize, isPicture: boolean): CellSize {
  const width = Math.min(LARGEST_CELL.width, room.width / sheet.width);
  const height = Math.min(LARGEST_CELL.height, room.height / sheet.height);
  const side = Math.min(width, height);
  if (isPicture) return { width: side, height: side };
  if (side >= 1) return { width, height: side };
  return side >= SMALLEST_SQUARE && width < 1.5 ? { width: side, height: side } : { width, height };
}
