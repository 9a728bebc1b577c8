// What lies in the slots that a term does not use.
import { isZero } from '../../interval.ts';
import { scaled, sum } from './algebra.ts';
import { coefficientProduct, listOver, supportOf } from './coefficient.ts';
import { isSubset, type SlotSet } from './slot-set.ts';
import type { TermStore } from './store.ts';
import { padOutside, type Part, type Term } from './term.ts';

export function isZeroOutside(store: TermStore, term: Term, kept: SlotSet): boolean {
  return store.isEverySlot(kept) || isZero(padOutside(term, kept));
}

/** The term with zeros in all other slots. The mask joins a coefficient where there is one, and spares what is zero already. */
export function zeroPadded(store: TermStore, term: Term, kept: SlotSet): Term {
  if (isZeroOutside(store, term, kept)) return term;
  const mask = listOver(kept, () => 1n, store.reduce);
  if (term.kind !== 'sum') return scaled(store, term, mask);
  const masked = (part: Part): Part =>
    isSubset(supportOf(part.factor), kept) || isZeroOutside(store, part.term, kept)
      ? part
      : { ...part, factor: coefficientProduct(part.factor, mask, store.reduce) };
  return sum(store, term.parts.map(masked), coefficientProduct(term.constant, mask, store.reduce));
}
