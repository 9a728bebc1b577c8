// The ways to lay out a cleartext matrix and its operand. A position is one slot for each row of a batch.
import type { Scalar } from '../../../formats/common/values.ts';
import { counted } from '../../../formats/common/words.ts';
import { shortestTurn } from '../../../formats/parameters/galois.ts';
import type { Layout, SparseMatrix } from '../../graph/model.ts';
import { eachEntry } from '../../graph/sparse.ts';
import { powerOfTwoFrom } from '../leading.ts';
import { allRound, elementsBy, inOrder, relabelled, ringOf, rowByRow, wrapped } from '../tiles.ts';
import { Locations } from './locations.ts';

export interface LinearPlan {
  /** Positions in one row of slots. */
  perRow: number;
  /** The column in each position of the operand's ciphertexts. They repeat after `ring` positions. */
  sources: Layout;
  ring: number;
  /** The row of the matrix in each position of the result's. */
  targets: Layout;
  /** Products land at any multiple of this from their target, and are then added up. Null where they land on it. */
  period: number | null;
  /** How many such multiples there are. */
  folds: number;
  /** True where each target adds up the positions before it, and not those after. */
  backward?: boolean;
  /** Where the operand's value for an entry lies: twice `perRow` times its ciphertext, plus its position. */
  placeOf: (row: number, entry: number, column: number, target: number) => number;
  why: string;
}

export type ProductVisitor = (
  result: number,
  source: number,
  offset: number,
  position: number,
  weight: Scalar,
) => void;

/** Each product of a weight and a value: which ciphertext is turned how far, and where the product lands. */
export function eachProduct(
  { perRow, ring, targets, period, folds, placeOf }: LinearPlan,
  matrix: SparseMatrix,
  visit: ProductVisitor,
): void {
  targets.forEach((rows, result) =>
    rows.forEach((row, target) => {
      if (row < 0) return;
      eachEntry(matrix, row, (column, weight, entry) => {
        const place = placeOf(row, entry, column, target);
        const source =
          2 * Math.floor(place / (2 * perRow)) +
          Number(wrapped(place, 2 * perRow) >= perRow !== target >= perRow);
        if (period !== null && folds > 1) {
          const gap = wrapped(target - place, period);
          visit(result, source, 0 - gap, wrapped(place + gap, ring), weight);
        } else
          visit(
            result,
            source,
            ring < perRow ? wrapped(place - target, ring) : shortestTurn(place - target, perRow),
            target,
            weight,
          );
      });
    }),
  );
}

/** An operand that lies as it lies. Of an element's copies, the next one from the target on is taken. */
function basisOf(
  sources: Layout,
  matrix: SparseMatrix,
  perRow: number,
): Pick<LinearPlan, 'perRow' | 'sources' | 'ring' | 'placeOf'> {
  const ring = ringOf(sources, perRow);
  const locations = new Locations(
    sources.map((columns) => (ring < perRow ? columns.subarray(0, ring) : columns)),
    matrix.columns,
    2 * perRow,
  );
  return {
    perRow,
    sources,
    ring,
    placeOf: (_, __, column, target) => locations.from(column, ring < perRow ? target % ring : target),
  };
}

export function direct(sources: Layout, matrix: SparseMatrix, perRow: number, room = perRow): LinearPlan {
  const why =
    'Each diagonal of the weights multiplies one rotation of the operand, and the results lie in order.';
  return {
    ...basisOf(sources, matrix, perRow),
    targets: rowByRow([matrix.rows], room),
    period: null,
    folds: 1,
    why,
  };
}

/** The result repeats all round the row, which leaves no partial sums, and suits a further map. */
export function repeating(
  sources: Layout,
  matrix: SparseMatrix,
  perRow: number,
  period = powerOfTwoFrom(matrix.rows),
): LinearPlan | null {
  const basis = basisOf(sources, matrix, perRow);
  const why = `The results repeat every ${period} positions, so the weights need no more diagonals than that.`;
  return period > perRow
    ? null
    : { ...basis, targets: [inOrder(matrix.rows)], period, folds: Math.max(1, basis.ring / period), why };
}

/** For an operand in short runs that lie far apart: as `repeating`, but the gaps between the runs are not added up. */
export function overRuns(sources: Layout, matrix: SparseMatrix, perRow: number): LinearPlan | null {
  const spacing = ringOf(
    sources.map((columns) => relabelled(columns, () => 0)),
    perRow,
  );
  return spacing > powerOfTwoFrom(matrix.rows) && spacing < perRow
    ? repeating(sources, matrix, perRow, spacing)
    : null;
}

/**
 * Where the operand repeats round the row, each copy works on a few rows of its own, so all slots do different work.
 * The results end the copies, and partial sums fill the slots between them.
 */
export function byCopies(sources: Layout, matrix: SparseMatrix, perRow: number): LinearPlan | null {
  const { ring, placeOf } = basisOf(sources, matrix, perRow);
  const period = powerOfTwoFrom((matrix.rows * ring) / perRow);
  if (ring === perRow || period >= ring) return null;
  const rowAt = (position: number): number => {
    const own = (position % ring) - (ring - period);
    const row = Math.floor(position / ring) * period + own;
    return own < 0 || row >= matrix.rows ? -1 : row;
  };
  return {
    perRow,
    sources,
    ring: perRow,
    targets: [elementsBy(perRow, rowAt)],
    period,
    folds: ring / period,
    backward: true,
    placeOf: (row, entry, column, target) => {
      const place = placeOf(row, entry, column, target);
      const [own, gap] = [wrapped(place, 2 * perRow), wrapped(target - place, period)];
      const lands = target - wrapped(target, ring) + wrapped(own + gap, ring);
      return place - own + wrapped(lands - gap, perRow);
    },
    why: `The operand repeats ${perRow / ring} times, and each copy works out ${counted(period, 'result')}, so the weights need only ${counted(period, 'diagonal')}.`,
  };
}

/** For few rows on a long list: as `repeating`, but added up only as far as the list reaches. */
export function wide(matrix: SparseMatrix, perRow: number): LinearPlan {
  const period = powerOfTwoFrom(matrix.rows);
  const folds = powerOfTwoFrom(Math.min(perRow, matrix.columns + period - 1) / period);
  return { ...direct([inOrder(matrix.columns)], matrix, perRow), ring: perRow, period, folds };
}

/** Each result where the value of the same number lay, which suits rows that stand one after the other. */
export function inPlace(
  sources: Layout,
  matrix: SparseMatrix,
  perRow: number,
  each: Pick<SparseMatrix, 'rows' | 'columns'>,
): LinearPlan | null {
  if (each.rows > each.columns) return null;
  const seen = new Uint8Array(matrix.columns);
  const rowOf = (column: number): number =>
    seen[column] || column % each.columns >= each.rows
      ? -1
      : ((seen[column] = 1), Math.floor(column / each.columns) * each.rows + (column % each.columns));
  const targets = sources
    .map((columns) => relabelled(columns, rowOf))
    .filter((rows) => rows.some((row) => row >= 0));
  return {
    ...direct(sources, matrix, perRow),
    targets,
    why: 'Each result takes the slot of a value of the operand, which keeps the diagonals few.',
  };
}

/** Each result in the middle of its window, so that a tap is one diagonal. Further channels go to free slots or ciphertexts. */
export function overWindows(sources: Layout, matrix: SparseMatrix, perRow: number): LinearPlan | null {
  if (!matrix.anchors) return null;
  const basis = basisOf(sources, matrix, perRow);
  const longest = sources.reduce((most, { length }) => Math.max(most, length), 1);
  const extent = basis.ring < perRow ? basis.ring : powerOfTwoFrom(longest);
  const room = Math.max(1, Math.floor(perRow / extent));
  const [layers, targets] = [new Int32Array(matrix.columns), new Map<number, Int32Array>()];
  for (const [row, column] of matrix.anchors.entries()) {
    const [place, layer] = [basis.placeOf(row, 0, column, 0), layers[column] ?? 0];
    if (place < 0) return null;
    const tile = Math.floor(layer / room) * sources.length + Math.floor(place / (2 * perRow));
    const rows = targets.get(tile) ?? new Int32Array(room * extent).fill(-1);
    [layers[column], rows[(layer % room) * extent + (place % (2 * perRow))]] = [layer + 1, row];
    targets.set(tile, rows);
  }
  const why =
    'Each result stays in the middle of its window, so one rotation brings a neighbour to all of them.';
  return { ...basis, targets: [...targets.values()], period: null, folds: 1, why };
}

/** The columns in order, and all round the row where they fit. */
export function repeated(columns: number, perRow: number): Layout {
  return columns <= perRow
    ? [allRound(inOrder(columns), powerOfTwoFrom(columns), perRow)]
    : rowByRow([columns], perRow);
}

/** Rows that read the same columns, as the filters of a convolution do at one place, or all rows of a dense layer. */
export interface Windows {
  /** Each window's columns. */
  columns: Int32Array[];
  /** For each row, its window, and its number among that window's rows. */
  windowOf: Int32Array;
  memberOf: Int32Array;
  members: number;
  taps: number;
}

export function windowsOf(matrix: SparseMatrix): Windows {
  const { rows, starts, indices } = matrix;
  // A dense matrix with a few zeros is still one window.
  if (indices.length > (rows * matrix.columns) / 2)
    return {
      columns: [inOrder(matrix.columns)],
      windowOf: new Int32Array(rows),
      memberOf: inOrder(rows),
      members: rows,
      taps: matrix.columns,
    };
  const known = new Map<string, number>();
  const windows: Windows = {
    columns: [],
    windowOf: new Int32Array(rows),
    memberOf: new Int32Array(rows),
    members: 1,
    taps: 1,
  };
  const counts: number[] = [];
  for (let row = 0; row < rows; row += 1) {
    const columns = indices.subarray(starts[row], starts[row + 1]);
    const window = known.get(columns.join()) ?? windows.columns.push(columns) - 1;
    known.set(columns.join(), window);
    [windows.windowOf[row], windows.memberOf[row], counts[window]] = [
      window,
      counts[window] ?? 0,
      (counts[window] ?? 0) + 1,
    ];
    [windows.members, windows.taps] = [
      Math.max(windows.members, counts[window] ?? 0),
      Math.max(windows.taps, columns.length),
    ];
  }
  return windows;
}

/** The sizes of an unfolded operand, from which its cost follows without laying it out. */
export interface Unfolding {
  copies: number;
  /** Positions side by side, one for each copy of each window. */
  width: number;
  /** How many taps, and how many of a window's rows, one ciphertext has. */
  taps: number;
  members: number;
  /** Ciphertexts: across the windows, and for each of those of the operand and of the result. */
  across: number;
  sources: number;
  results: number;
}

export function unfolding(windows: Windows, perRow: number, copies: number): Unfolding {
  const count = windows.columns.length;
  const all = copies === 1 ? count : powerOfTwoFrom(count) * copies;
  const width = Math.min(perRow, powerOfTwoFrom(all));
  const rows = Math.ceil(windows.members / copies);
  const [taps = 1, members = 1] = [windows.taps, rows].map((size) =>
    Math.min(perRow / width, powerOfTwoFrom(size)),
  );
  return {
    copies,
    width,
    taps,
    members,
    across: Math.ceil(all / width),
    sources: Math.ceil(windows.taps / taps),
    results: Math.ceil(rows / members),
  };
}

/** The client writes out what each window reads, and may repeat it, so that each diagonal does more. */
export function unfolded(
  windows: Windows,
  matrix: SparseMatrix,
  perRow: number,
  sizes: Unfolding,
): LinearPlan {
  const { copies, width, taps, members, across, sources: down, results } = sizes;
  const padded = powerOfTwoFrom(windows.columns.length);
  const laneOf = (row: number): number =>
    wrapped(windows.memberOf[row] ?? 0, copies) * padded + (windows.windowOf[row] ?? 0);
  const sources = Array.from({ length: across * down }, (_, tile) => {
    const own = elementsBy(taps * width, (position) => {
      const lane = Math.floor(tile / down) * width + (position % width);
      return windows.columns[lane % padded]?.[(tile % down) * taps + Math.floor(position / width)] ?? -1;
    });
    return allRound(own, taps * width, perRow);
  });
  const targets = Array.from({ length: across * results }, () => new Int32Array(members * width).fill(-1));
  for (let row = 0; row < matrix.rows; row += 1) {
    const [lane, member] = [laneOf(row), Math.floor((windows.memberOf[row] ?? 0) / copies)];
    targets[Math.floor(lane / width) * results + Math.floor(member / members)]?.set(
      [row],
      (member % members) * width + (lane % width),
    );
  }
  const placeOf: LinearPlan['placeOf'] = (row, entry, column) => {
    const [lane, tap] = [
      laneOf(row),
      windows.taps === matrix.columns && padded === 1 ? column : entry - (matrix.starts[row] ?? 0),
    ];
    return (
      (Math.floor(lane / width) * down + Math.floor(tap / taps)) * 2 * perRow +
      wrapped(tap, taps) * width +
      wrapped(lane, width)
    );
  };
  const how =
    padded > 1
      ? 'writes out the values under each window'
      : copies > 1
        ? `repeats each value ${copies} times`
        : 'packs the values in order';
  const why = `The client ${how} before it encrypts, so each ciphertext takes only ${counted(Math.min(taps, members), 'product')} with a list of weights.`;
  return {
    perRow,
    sources,
    ring: taps * width,
    targets,
    period: members * width,
    folds: Math.max(1, taps / members),
    placeOf,
    why,
  };
}
