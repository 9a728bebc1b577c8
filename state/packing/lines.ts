// A ciphertext is one long row of slots. To be seen whole, it is broken into lines like a text.

export interface SlotLines {
  /** The slots of a line, and how many of them are drawn: the others are padding in every line. */
  stride: number;
  columns: number;
  /** The first slot of each line. Lines of nothing but padding are left out. */
  starts: number[];
}

const FEWEST_COLUMNS = 8;
const COMPARED_SLOTS = 2048;

function startsOf(elements: Int32Array, columns: number): number[] {
  const starts = [];
  for (let start = 0; start < elements.length; start += columns)
    if (elements.subarray(start, start + columns).some((element) => element >= 0)) starts.push(start);
  return starts;
}

/** Near `ideal`, the width at which the array's rows begin under each other. */
function naturalWidth(elements: Int32Array, rowLength: number, ideal: number): number {
  const rowAt = (slot: number): number => Math.floor((elements[slot] ?? -1) / rowLength);
  const count = Math.min(elements.length, COMPARED_SLOTS);
  const begins = Array.from({ length: count }, (_, slot) => slot === 0 || rowAt(slot) !== rowAt(slot - 1));
  // Where columns run along the slots, and not rows, there is nothing to line up.
  const filled = begins.filter((_, slot) => rowAt(slot) >= 0);
  if (filled.filter(Boolean).length > 0.75 * filled.length) return ideal;
  const misses = (width: number): number =>
    width >= count
      ? Infinity
      : begins.filter((begin, slot) => slot >= width && begin !== begins[slot - width]).length /
        (count - width);
  let [best, fewest] = [ideal, misses(ideal)];
  for (let width = ideal / 2 + 1; width <= 1.25 * ideal && fewest < Infinity; width += 1) {
    const own = misses(width);
    if (own < fewest / 2 || (own === fewest && best !== ideal)) [best, fewest] = [width, own];
  }
  return best;
}

/**
 * `used` is not negative for the slots to show. `aspect` is how many times wider than high the picture should be.
 * `pattern` is a layout whose rows, of `rowLength` elements, should line up.
 */
export function linesOf(used: Int32Array, aspect: number, pattern: Int32Array, rowLength: number): SlotLines {
  let ideal = FEWEST_COLUMNS;
  while (startsOf(used, ideal).length > ideal / aspect) ideal *= 2;
  const stride = naturalWidth(pattern, rowLength, ideal);
  const starts = startsOf(used, stride);
  const last = used.reduce((most, element, slot) => (element < 0 ? most : Math.max(most, slot % stride)), 0);
  return {
    stride,
    columns: Math.min(stride, Math.max(FEWEST_COLUMNS, last + 2)),
    starts: starts.length > 0 ? starts : [0],
  };
}

/** Where the same few slots fill a ciphertext over and over, two rounds of them say it all. */
export function withoutRepeats(elements: Int32Array): { shown: Int32Array; period: number | null } {
  for (let period = 1; 4 * Math.max(period, FEWEST_COLUMNS) <= elements.length; period *= 2)
    if (elements.every((element, slot) => element === elements[slot % period]))
      return { shown: elements.subarray(0, Math.max(2 * period, FEWEST_COLUMNS)), period };
  return { shown: elements, period: null };
}

export function slotOfCell({ columns, starts }: SlotLines, cell: number): number {
  return (starts[Math.floor(cell / columns)] ?? 0) + (cell % columns);
}

/** Gives -1 for a slot that is left out. */
export function cellFinder({ stride, columns, starts }: SlotLines): (slot: number) => number {
  const lines = new Map(starts.map((start, line) => [start, line]));
  return (slot) => {
    const line = lines.get(slot - (slot % stride));
    return line === undefined || slot % stride >= columns ? -1 : line * columns + (slot % stride);
  };
}
