import type { Interval, Scalar } from '../../../formats/common/values.ts';
import { itemAt } from '../../graph/nodes.ts';
import { magnitude, ZERO } from '../../interval.ts';
import { type Entry, linearMap } from './linear-map.ts';
import { foldedOver, isZeroFrom } from './slots.ts';
import type { TermStore } from './store.ts';
import { log2Ceiling, type Term } from './term.ts';

const WHY = 'lines the vector up with the matrix';

function entriesOf(
  rows: readonly Scalar[][],
  place: (row: number, column: number) => [number, number],
): Entry[] {
  return rows.flatMap((weights, row) =>
    weights.map((weight, column) => {
      const [target, source] = place(row, column);
      return { target, source, weight };
    }),
  );
}

function ahead(from: number, to: number, period: number): number {
  return (((to - from) % period) + period) % period;
}

/** Few rows: each product lands in the next slot that stands for its row, and then those slots are added up. */
function wide(store: TermStore, x: Term, rows: readonly Scalar[][], range: Interval): Term {
  const period = 2 ** log2Ceiling(rows.length);
  const columns = itemAt(rows, 0).length;
  const entries = entriesOf(rows, (row, column) => {
    const start = column - (column % store.row);
    return [start + ((column + ahead(column, row, period)) % store.row), column];
  });
  const reach = columns > store.row ? store.slots : Math.min(store.row, columns + period - 1);
  const folded = foldedOver(
    store,
    linearMap(store, x, entries, WHY),
    [period, reach],
    'adds up the parts of each row',
  );
  const most =
    magnitude(x.range) *
    Math.max(...rows.map((row) => row.reduce<number>((sum, weight) => sum + Math.abs(Number(weight)), 0)));
  return store.fix(folded, { width: rows.length, range, pad: Number.isNaN(most) ? ZERO : [-most, most] });
}

/** `range` is where the result lies. */
export function matvec(store: TermStore, x: Term, rows: readonly Scalar[][], range: Interval): Term {
  const columns = itemAt(rows, 0).length;
  if (columns >= 2 * 2 ** log2Ceiling(rows.length)) return wide(store, x, rows, range);
  const known = { width: rows.length, range, pad: ZERO };
  const reach = columns * 2 ** log2Ceiling((rows.length + columns - 1) / columns);
  if (reach > store.row || !isZeroFrom(store, x, columns))
    return store.fix(
      linearMap(
        store,
        x,
        entriesOf(rows, (row, column) => [row, column]),
        WHY,
      ),
      known,
    );
  // Over copies of the vector, the diagonals wrap around, and there are only as many as columns.
  const copies = foldedOver(
    store,
    x,
    [-columns, reach],
    'repeats the vector, so that the diagonals can wrap around',
  );
  const entries = entriesOf(rows, (row, column) => [row, row + ahead(row, column, columns)]);
  return store.fix(
    linearMap(store, store.fix(copies, { width: reach, range: x.range, pad: ZERO }), entries, WHY),
    known,
  );
}
