import type { Interval } from '../../../formats/common/values.ts';
import { hull, isZero, ZERO } from '../../interval.ts';
import { plus, scaled, sum } from './algebra.ts';
import { coefficientProduct, repeated, widthOf } from './coefficient.ts';
import { linearMap } from './linear-map.ts';
import type { TermStore } from './store.ts';
import { log2Ceiling, padFrom, type Part, type Term } from './term.ts';

// The pass that knows what lies in the unused slots, and moves values between slots.

export function isZeroFrom(store: TermStore, term: Term, length: number): boolean {
  return length >= store.slots || isZero(padFrom(term, length));
}

/** The term with zeros after `length` slots. The mask joins a coefficient where there is one, and spares what is zero already. */
export function zeroPadded(store: TermStore, term: Term, length: number): Term {
  if (isZeroFrom(store, term, length)) return term;
  const mask = repeated(store.reduce(1n), length);
  if (term.kind !== 'sum') return scaled(store, term, mask);
  const masked = (part: Part): Part =>
    widthOf(part.factor) <= length || isZeroFrom(store, part.term, length)
      ? part
      : { ...part, factor: coefficientProduct(part.factor, mask, store.reduce) };
  return sum(store, term.parts.map(masked), coefficientProduct(term.constant, mask, store.reduce));
}

/** A term plus a moved copy of itself. */
export function doubled(store: TermStore, term: Term, move: (term: Term) => Term): Term {
  const once = store.fix(term);
  return plus(store, once, move(once));
}

/** Adds the slots that lie `from`, 2 * `from`, … apart, up to `to` slots. */
export function foldedOver(store: TermStore, term: Term, [from, to]: [number, number], why: string): Term {
  let result = term;
  for (let step = Math.abs(from); step < Math.min(to, store.row); step *= 2) {
    result = doubled(store, result, (once) => store.turn(once, Math.sign(from) * step, why));
  }
  return to > store.row && store.slots > store.row
    ? doubled(store, result, (once) => store.swapRows(once, 'adds the two rows of slots'))
    : result;
}

export interface Total {
  length: number;
  /** How many slots should hold the result. */
  width: number;
  range: Interval;
  /** Where the sums of some of the values lie: they are left in the other slots. */
  partial: Interval;
}

export function total(store: TermStore, term: Term, { length, width, range, partial }: Total): Term {
  const clean = zeroPadded(store, term, length);
  const window = 2 ** log2Ceiling(Math.min(store.slots, Math.max(length, width - 1)));
  const why = `adds up ${length} values, twice as many each time`;
  if (width === 1 && window < store.row)
    return store.fix(foldedOver(store, clean, [1, window], why), { width, range, pad: partial });
  if (2 * window < store.row) {
    // With the values twice in a row, every window that starts in the first copy covers them all.
    const twice = doubled(store, clean, (once) =>
      store.turn(once, -window, `repeats the values, so that the total reaches ${width} slots`),
    );
    return store.fix(foldedOver(store, twice, [1, window], why), { width: window + 1, range, pad: partial });
  }
  const reach = Math.max(length, width) > store.row ? store.slots : store.row;
  return store.fix(foldedOver(store, clean, [1, reach], why), {
    width: reach === store.slots ? Infinity : reach,
    range,
    pad: ZERO,
  });
}

/** Copies the first slot over `width` slots. */
export function spread(store: TermStore, term: Term, width: number): Term {
  if (term.width >= Math.min(width, store.slots)) return term;
  const reach = 2 ** log2Ceiling(Math.min(width, store.slots));
  const copies = foldedOver(
    store,
    zeroPadded(store, term, 1),
    [-1, reach],
    `copies one value to ${Math.min(width, store.slots)} slots`,
  );
  return store.fix(copies, { width: reach === store.slots ? Infinity : reach, range: term.range, pad: ZERO });
}

export function element(store: TermStore, term: Term, index: number, width: number): Term {
  const why = `brings slot ${index} to the front`;
  const selector = [...repeated(store.reduce(0n), index), store.reduce(1n)];
  const picked = width === 1 ? term : scaled(store, term, selector);
  const moved = store.turn(index >= store.row ? store.swapRows(picked, why) : picked, index, why);
  const pad = width === 1 ? hull(term.range, term.pad) : ZERO;
  return spread(store, store.fix(moved, { width: 1, range: term.range, pad }), width);
}

/** Left by `steps`, within `length` slots. */
export function cycled(store: TermStore, term: Term, length: number, steps: number): Term {
  if (steps === 0) return term;
  const why = `turns the values left by ${steps}`;
  const { range } = term;
  if (length === store.row)
    return store.fix(store.turn(term, steps, why), { width: length, range, pad: padFrom(term, length) });
  if (2 * length <= store.row && isZeroFrom(store, term, length)) {
    const twice = doubled(store, term, (once) =>
      store.turn(once, -length, `repeats the ${length} values, so that they can wrap around`),
    );
    return store.fix(store.turn(twice, steps, why), { width: length, range, pad: hull(range, ZERO) });
  }
  const one = store.reduce(1n);
  const entries = Array.from({ length }, (_, target) => ({
    target,
    source: (target + steps) % length,
    weight: one,
  }));
  return store.fix(linearMap(store, term, entries, why), { width: length, range, pad: ZERO });
}
