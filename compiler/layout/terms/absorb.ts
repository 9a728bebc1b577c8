import { point, times } from '../../interval.ts';
import { scaled, sum } from './algebra.ts';
import { coefficientProduct } from './coefficient.ts';
import type { TermStore } from './store.ts';
import type { Part, Term, TermOf } from './term.ts';

// The pass that moves a factor back through rotations and sums, into weights that take a level anyway, or a
// product with a level to spare.

/** Weights are encoded to a fixed absolute error, so a much smaller factor would cost more in scale than it saves. */
const MOST_BITS = 6;
/** A product with a level to spare is one of a long chain, where a level is worth more. */
const MOST_BITS_IN_PRODUCT = 14;

/** `term` times `factor` at no further level, or null where that cannot be had. */
export function absorbing(store: TermStore, term: Term, factor: number): Term | null {
  const bits = Math.abs(Math.log2(Math.abs(factor)));
  if (bits > MOST_BITS_IN_PRODUCT) return null;
  const known = new Map<Term, Term | null>();

  function ofPart(part: Part): Part | null {
    if (store.isCostly(part.factor))
      return bits > MOST_BITS
        ? null
        : { ...part, factor: coefficientProduct(part.factor, factor, store.reduce) };
    const inner = visit(part.term);
    return inner && { ...part, term: inner };
  }

  function ofSum({ parts, constant }: TermOf<'sum'>): Term | null {
    const moved = parts.map(ofPart).filter((part) => part !== null);
    return moved.length === parts.length
      ? sum(store, moved, coefficientProduct(constant, factor, store.reduce))
      : null;
  }

  function rebuilt(whole: Term): Term | null {
    if (whole.kind === 'sum') return ofSum(whole);
    if (whole.kind === 'product' && whole.scaledDepth === whole.depth) return scaled(store, whole, factor);
    // A line is computed as it stands in any case, and its rotations would be made twice.
    if (store.lines.has(whole) || (whole.kind !== 'rotation' && whole.kind !== 'fixed')) return null;
    const inner = visit(whole.term);
    if (!inner) return null;
    if (whole.kind === 'rotation')
      return whole.step === 0 ? store.swapRows(inner, whole.why) : store.turn(inner, whole.step, whole.why);
    if (whole.absorbs !== null) return null;
    const { used, range, pad, settled } = whole;
    return store.fix(inner, {
      used,
      settled,
      range: times(range, point(factor)),
      pad: times(pad, point(factor)),
    });
  }

  function visit(whole: Term): Term | null {
    if (!known.has(whole)) known.set(whole, rebuilt(whole));
    return known.get(whole) ?? null;
  }

  return visit(term);
}
