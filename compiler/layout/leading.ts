// Adding up and copying by rotations, and the two that a list in the leading slots has of its own.
import type { Interval } from '../../formats/common/values.ts';
import { ZERO } from '../interval.ts';
import { plus } from './terms/algebra.ts';
import { zeroPadded } from './terms/masks.ts';
import { isSubset, leading } from './terms/slot-set.ts';
import type { TermStore } from './terms/store.ts';
import { log2Ceiling, type Term } from './terms/term.ts';

export function powerOfTwoFrom(value: number): number {
  return 2 ** log2Ceiling(value);
}

/** A term plus a moved copy of itself. */
function doubled(store: TermStore, term: Term, move: (term: Term) => Term): Term {
  const once = store.fix(term);
  return plus(store, once, move(once));
}

/** Each slot plus the `count - 1` after it that lie `stride` apart. A negative stride makes copies. */
export function folded(store: TermStore, term: Term, stride: number, count: number, why: string): Term {
  if (count === 1) return term;
  if (count % 2 === 1)
    return plus(
      store,
      store.fix(term),
      store.turn(store.fix(folded(store, term, stride, count - 1, why)), stride, why),
    );
  return doubled(store, folded(store, term, stride, count / 2, why), (once) =>
    store.turn(once, (stride * count) / 2, why),
  );
}

/** Over `reach` neighbouring slots, which under BFV and BGV may take in the second row. */
function foldedOver(store: TermStore, term: Term, direction: 1 | -1, reach: number, why: string): Term {
  const row = folded(store, term, direction, Math.min(reach, store.row), why);
  return reach > store.row && store.slots > store.row
    ? doubled(store, row, (once) => store.swapRows(once, 'adds the two rows of slots'))
    : row;
}

export interface WholeTotal {
  length: number;
  /** How many slots should hold the result. */
  width: number;
  range: Interval;
  /** Where the sums of some of the values lie: they are left in the other slots. */
  partial: Interval;
}

export function wholeTotal(
  store: TermStore,
  term: Term,
  { length, width, range, partial }: WholeTotal,
): Term {
  const clean = zeroPadded(store, term, leading(length));
  const window = powerOfTwoFrom(Math.min(store.slots, Math.max(length, width - 1)));
  const why = `adds up ${length} values, twice as many each time`;
  if (width === 1 && window < store.row)
    return store.fix(foldedOver(store, clean, 1, window, why), { used: leading(1), range, pad: partial });
  if (2 * window < store.row) {
    // With the values twice in a row, every window that starts in the first copy covers them all.
    const twice = doubled(store, clean, (once) =>
      store.turn(once, -window, `repeats the values, so that the total reaches ${width} slots`),
    );
    return store.fix(foldedOver(store, twice, 1, window, why), {
      used: leading(window + 1),
      range,
      pad: partial,
    });
  }
  const reach = Math.max(length, width) > store.row ? store.slots : store.row;
  return store.fix(foldedOver(store, clean, 1, reach, why), { used: leading(reach), range, pad: ZERO });
}

/** Copies the first slot over `width` slots. */
export function spread(store: TermStore, term: Term, width: number): Term {
  const wanted = Math.min(width, store.slots);
  if (isSubset(leading(wanted), term.used)) return term;
  const reach = powerOfTwoFrom(wanted);
  const copies = foldedOver(
    store,
    zeroPadded(store, term, leading(1)),
    -1,
    reach,
    `copies one value to ${wanted} slots`,
  );
  return store.fix(copies, { used: leading(reach), range: term.range, pad: ZERO });
}
