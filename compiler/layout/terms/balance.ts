import { absolute } from '../../clear/scalar.ts';
import { itemAt } from '../../graph/nodes.ts';
import { scaled } from './algebra.ts';
import type { TermStore } from './store.ts';
import { cheapestFactor, type Factor, type Part, type Term, type TermOf } from './term.ts';

/** The squares whose product is the power: x^5 is x and x^4. */
function squaresOf(store: TermStore, { term, power }: Factor): Term[] {
  const squares: Term[] = [];
  for (let square = term, left = power; left > 0n; left >>= 1n) {
    if (left & 1n) squares.push(square);
    if (left > 1n) square = store.pair(square, square);
  }
  return squares;
}

/** Pairs the two shallowest factors again and again, which gives the least depth. Among equals, a pair that exists wins. */
export function balancedProduct(store: TermStore, factors: readonly Factor[]): Term {
  let waiting = factors.flatMap((factor) => squaresOf(store, factor));
  while (waiting.length > 1) {
    const sorted = waiting.toSorted((a, b) => a.depth - b.depth || a.id - b.id);
    const [first, second] = [itemAt(sorted, 0), itemAt(sorted, 1)];
    const shallow = sorted.slice(0, 16).filter((term) => term.depth <= second.depth);
    const pairs = shallow.flatMap((a, index) => shallow.slice(index + 1).map((b) => [a, b] as const));
    const [left, right] = pairs.find(([a, b]) => a.depth === first.depth && store.hasPair(a, b)) ?? [
      first,
      second,
    ];
    sorted.splice(sorted.indexOf(left), 1);
    sorted.splice(sorted.indexOf(right), 1);
    waiting = [...sorted, store.pair(left, right)];
  }
  return itemAt(waiting, 0);
}

/** c * x^3 as (c * x) * x^2: the coefficient goes where there is a level to spare. */
function absorbed(store: TermStore, part: Part, depth: number): Part {
  const { term, factor } = part;
  if (
    term.kind !== 'product' ||
    !store.isCostly(factor) ||
    term.depth < depth ||
    term.scaledDepth > term.depth
  )
    return part;
  const taker = cheapestFactor(term.factors);
  const others = term.factors.map((each) => (each === taker ? { ...each, power: each.power - 1n } : each));
  return {
    term: balancedProduct(store, [...others, { term: scaled(store, taker.term, factor), power: 1n }]),
    factor: store.reduce(1n),
  };
}

/** The parts of a sum as they are computed: with coefficients absorbed, and c*a - c*b as c*(a - b). */
export function balancedParts(store: TermStore, sum: TermOf<'sum'>): Part[] {
  const size = ({ factor }: Part): Part['factor'] => (Array.isArray(factor) ? factor : absolute(factor));
  const parts = sum.parts.map((part) => absorbed(store, part, sum.depth));
  return Map.groupBy(parts, (part) => store.keyOf(size(part)))
    .values()
    .flatMap((group) => {
      const factor = size(itemAt(group, 0));
      if (group.length === 1 || factor === store.reduce(1n)) return group;
      const signed = group.map((part) => ({
        term: part.term,
        factor: store.reduce(part.factor === factor || Array.isArray(factor) ? 1n : -1n),
      }));
      return [{ term: store.rawSum(signed, store.reduce(0n)), factor }];
    })
    .toArray();
}
