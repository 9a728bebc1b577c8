import type { Scalar } from '../../../formats/common/values.ts';
import { shortestTurn } from '../../../formats/parameters/galois.ts';
import { sum } from './algebra.ts';
import { isNothing, repeated } from './coefficient.ts';
import type { TermStore } from './store.ts';
import type { Part, Term } from './term.ts';

/** The slot `target` of the result gets `weight` times the slot `source`. */
export interface Entry {
  target: number;
  source: number;
  weight: Scalar;
}

/** The entries that one rotation serves, by its step. */
type Diagonals = Map<number, Entry[]>;

/** A diagonal's weights, moved right by `ahead` where the product is yet to be turned left by that much. */
function weightsOf({ row, reduce }: TermStore, entries: readonly Entry[], ahead: number): Scalar[] {
  const place = ({ target }: Entry): number => target - (target % row) + ((target + ahead) % row);
  const weights = repeated(reduce(0n), entries.reduce((most, entry) => Math.max(most, place(entry)), 0) + 1);
  for (const entry of entries) weights[place(entry)] = reduce(entry.weight);
  return weights;
}

/**
 * Halevi and Shoup's diagonal method with baby and giant steps: n diagonals take about 2 * sqrt(n) rotations.
 * Each baby step turns the one before by 1, and the giant steps go by Horner's rule, so two keys serve them all.
 */
function inSteps(
  store: TermStore,
  term: Term,
  diagonals: Diagonals,
  [lowest, highest]: [number, number],
  why: string,
): Term {
  const giant = Math.ceil(Math.sqrt(highest - lowest + 1));
  const babies = [store.turn(term, lowest, `${why}: the first diagonal`)];
  for (let last = babies[0]; last && babies.length < giant; last = babies.at(-1))
    babies.push(store.turn(last, 1, `${why}: a baby step`));
  let result = sum(store, []);
  for (let ahead = giant * Math.floor((highest - lowest) / giant); ahead >= 0; ahead -= giant) {
    const parts = babies.flatMap((baby, step): Part[] => {
      const entries = diagonals.get(lowest + ahead + step);
      return entries ? [{ term: baby, factor: weightsOf(store, entries, ahead) }] : [];
    });
    result = sum(store, [{ term: store.turn(result, giant, `${why}: a giant step`), factor: 1n }, ...parts]);
  }
  return result;
}

function withinRows(store: TermStore, term: Term, entries: readonly Entry[], why: string): Term {
  const diagonals: Diagonals = Map.groupBy(entries, ({ source, target }) =>
    shortestTurn(source - target, store.row),
  );
  const steps = [...diagonals.keys()].toSorted((a, b) => a - b);
  const [lowest = 0, highest = 0] = [steps[0], steps.at(-1)];
  if (steps.length > Math.max(2, Math.sqrt(highest - lowest)))
    return inSteps(store, term, diagonals, [lowest, highest], why);
  return sum(
    store,
    Array.from(diagonals, ([step, diagonal]) => ({
      term: store.turn(term, step, why),
      factor: weightsOf(store, diagonal, 0),
    })),
  );
}

/** Any weighted moving of slots, in one level. Slots that no entry names come out zero, whatever they held. */
export function linearMap(store: TermStore, term: Term, entries: readonly Entry[], why: string): Term {
  const settled = store.fix(term, { settled: true });
  const used = entries.filter(({ weight }) => !isNothing(store.reduce(weight)));
  const crosses = ({ source, target }: Entry): boolean => source >= store.row !== target >= store.row;
  const parts = Array.from(Map.groupBy(used, crosses), ([crossing, group]) => {
    const from = crossing ? store.swapRows(settled, `${why}: from the other row`) : settled;
    return { term: store.fix(withinRows(store, from, group, why)), factor: 1n };
  });
  return sum(store, parts);
}
