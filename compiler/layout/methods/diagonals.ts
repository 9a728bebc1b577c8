// Halevi and Shoup's diagonal method, with baby and giant steps: any weighted moving of slots, in one level.
import type { Scalar } from '../../../formats/common/values.ts';
import { shortestTurn } from '../../../formats/parameters/galois.ts';
import { COSTS, type Ledger } from '../cost.ts';
import { sum } from '../terms/algebra.ts';
import type { Coefficient } from '../terms/coefficient.ts';
import type { TermStore } from '../terms/store.ts';
import type { Term } from '../terms/term.ts';
import { wrapped } from '../tiles.ts';

/** The weights that one rotation of one ciphertext serves. A position is `lanes` neighbouring slots, which move together. */
export interface Diagonal {
  /** Twice the ciphertext's index, plus one where its two rows are swapped first. */
  source: number;
  offset: number;
  positions: number[];
  weights: Scalar[];
}

export interface Geometry {
  lanes: number;
  /** The weights repeat after so many positions. */
  ring: number;
}

/** Collects the diagonals of one ciphertext of a result. */
export class Diagonals {
  private readonly byKey = new Map<number, Diagonal>();

  put(source: number, offset: number, position: number, weight: Scalar): void {
    const key = source * 2 ** 17 + offset;
    const diagonal = this.byKey.get(key) ?? { source, offset, positions: [], weights: [] };
    if (diagonal.positions.push(position) === 1) this.byKey.set(key, diagonal);
    diagonal.weights.push(weight);
  }

  get all(): Diagonal[] {
    return [...this.byKey.values()];
  }
}

/** An offset is a baby step, made once for each source, plus a giant step, made once for each result. */
export interface Split {
  babyOf: (offset: number) => number;
  cost: number;
}

/** The turns that lead through these offsets, from zero outward. */
function chainThrough(offsets: Iterable<number>): number[] {
  const sorted = [...offsets].toSorted((a, b) => Math.abs(a) - Math.abs(b));
  return sorted.map((offset, index) => offset - (sorted[index - 1] ?? 0)).filter((turn) => turn !== 0);
}

/** Horner's rule goes from one end to the other, and ends with the turn that is left. */
function hornerOrder(giants: Iterable<number>): number[] {
  const sorted = [...giants].toSorted((a, b) => b - a);
  return (sorted[0] ?? 0) <= 0 ? sorted.toReversed() : sorted;
}

/** Multiples of the usual gaps between offsets, near the square root of their number. */
function giantStrides(offsets: readonly number[]): Set<number> {
  const sorted = offsets.toSorted((a, b) => a - b);
  const gaps = Map.groupBy(
    sorted.slice(1).map((offset, index) => offset - (sorted[index] ?? 0)),
    (gap) => gap,
  );
  const usual = [...gaps]
    .toSorted(([, a], [, b]) => b.length - a.length)
    .slice(0, 3)
    .map(([gap]) => gap);
  const root = Math.sqrt(offsets.length);
  const near = [0.25, 0.5, 0.7, 0.85, 1, 1.2, 1.5, 2, 4].flatMap((share) => [
    Math.floor(share * root),
    Math.ceil(share * root),
  ]);
  const powers = Array.from({ length: 16 }, (_, bits) => 2 ** bits);
  const rows = usual.map(
    (gap) => gap + (usual[0] ?? 0) * (Math.round(offsets.length / ((gaps.get(gap)?.length ?? 0) + 1)) - 1),
  );
  return new Set(
    [...powers, ...[...usual, ...rows].flatMap((gap) => [1, ...near].map((count) => count * gap))].filter(
      (stride) => stride > 0,
    ),
  );
}

export function bestSplit(
  ledger: Ledger,
  row: number,
  lanes: number,
  offsets: readonly number[],
  tiles: { sources: number; results: number },
): Split {
  const sign = offsets.every((offset) => offset <= 0) ? -1 : 1;
  const splitBy = (stride: number): Split => {
    const babyOf = (offset: number): number => sign * wrapped(sign * offset, stride);
    const babies = chainThrough(new Set(offsets.map(babyOf)));
    const order = hornerOrder(new Set(offsets.map((offset) => offset - babyOf(offset))));
    const giants = order.map((giant, index) => giant - (order[index + 1] ?? 0)).filter((turn) => turn !== 0);
    // A baby step adds its noise before the weights multiply it, so a giant step is a little better.
    const rotations = 1.1 * tiles.sources * babies.length + tiles.results * giants.length;
    return {
      babyOf,
      cost:
        COSTS.rotation * rotations +
        ledger.costOfKeys([...babies, ...giants].map((turn) => shortestTurn(turn * lanes, row))),
    };
  };
  return [...giantStrides(offsets)]
    .map(splitBy)
    .reduce((best, split) => (split.cost < best.cost ? split : best));
}

/** The weights of one ciphertext of a result, by giant step in Horner's order. They serve every block of a batch. */
export type Weighing = { giant: number; parts: { source: number; baby: number; factor: Coefficient }[] }[];

export function weighing(
  store: TermStore,
  diagonals: readonly Diagonal[],
  { babyOf }: Split,
  { lanes, ring }: Geometry,
): Weighing {
  const perRow = store.row / lanes;
  const byGiant = Map.groupBy(diagonals, ({ offset }) => offset - babyOf(offset));
  return hornerOrder(byGiant.keys()).map((giant) => {
    const group = byGiant.get(giant) ?? [];
    // The product is yet to be turned left by the giant step, so its weights lie that much to the right.
    const moved = (position: number): number =>
      position - wrapped(position, perRow) + wrapped(position + giant, ring);
    const last = group.reduce(
      (most, { positions }) => positions.reduce((own, position) => Math.max(own, moved(position)), most),
      0,
    );
    const length = ring < perRow ? store.row : (last + 1) * lanes;
    const parts = group.map(({ source, offset, positions, weights }) => {
      if (perRow === 1) return { source, baby: 0, factor: store.reduce(weights[0] ?? 0) };
      const factor = Array<Scalar>(length).fill(store.reduce(0n));
      positions.forEach((position, index) => {
        const weight = store.reduce(weights[index] ?? 0);
        for (let slot = moved(position) * lanes; slot < length; slot += ring < perRow ? ring * lanes : length)
          for (let lane = 0; lane < lanes; lane += 1) factor[slot + lane] = weight;
      });
      return { source, baby: babyOf(offset), factor };
    });
    return { giant, parts };
  });
}

/** Each baby step turns the one before, and the giant steps go by Horner's rule, so two keys mostly serve them all. */
export function applyWeights(
  store: TermStore,
  sources: readonly Term[],
  results: readonly Weighing[],
  lanes: number,
  why: string,
): Term[] {
  const bySource = Map.groupBy(
    results.flat().flatMap(({ parts }) => parts),
    ({ source }) => source,
  );
  const babies = new Map<string, Term>();
  for (const [source, parts] of bySource) {
    const given = sources[source >> 1];
    let [term, done] = [
      given && source % 2 === 1 ? store.swapRows(given, `${why}: from the other row`) : given,
      0,
    ];
    for (const baby of [...new Set(parts.map((part) => part.baby))].toSorted(
      (a, b) => Math.abs(a) - Math.abs(b),
    )) {
      [term, done] = [term && store.turn(term, (baby - done) * lanes, `${why}: a baby step`), baby];
      if (term) babies.set(`${source} ${baby}`, term);
    }
  }
  return results.map((groups) =>
    groups.reduce(
      (before, { giant, parts }, index) => {
        const products = parts.flatMap(({ source, baby, factor }) =>
          [babies.get(`${source} ${baby}`) ?? []].flat().map((term) => ({ term, factor })),
        );
        const total = sum(store, [{ term: before, factor: 1n }, ...products]);
        return store.turn(total, (giant - (groups[index + 1]?.giant ?? 0)) * lanes, `${why}: a giant step`);
      },
      sum(store, []),
    ),
  );
}
