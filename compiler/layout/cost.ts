// What the layout pass compares its choices by. The unit is one rotation.
import { Problem } from '../../formats/common/diagnostic.ts';
import { LIMITS } from '../../formats/common/limits.ts';
import { operandsOf, type Term } from './terms/term.ts';
import type { Placed } from './tiles.ts';

export const COSTS = {
  rotation: 1,
  /** To make it takes about four rotations, and keys are most of a first request. */
  key: 4,
  /** It is encrypted, and travels with every request. */
  input: 5,
  product: 0.6,
  /** A list is encoded, and then multiplies. */
  weights: 0.25,
  factor: 0.08,
  /** What later operations will spend on each further ciphertext of a result. */
  tile: 1.5,
  /** A level takes a prime, which makes every call slower, and may double the degree. */
  level: 8,
} as const;

export function withDepth(work: number, depth: number): number {
  return work * (1 + 0.15 * depth) + COSTS.level * depth;
}

function ownCost(term: Term): number {
  if (term.kind === 'packed') return COSTS.input;
  if (term.kind === 'rotation') return COSTS.rotation;
  if (term.kind === 'product' || term.kind === 'pair') return COSTS.product;
  return term.kind === 'sum'
    ? term.parts.reduce(
        (cost, { factor }) => cost + (Array.isArray(factor) ? COSTS.weights : COSTS.factor),
        0,
      )
    : 0;
}

/** Thrown to end a trial that is already dearer than an earlier one. */
class TooDear extends Error {}

/** Each product takes at least two calls. */
export function refuseTooMany(products: number, of: string): void {
  if (2 * products > LIMITS.steps)
    throw new Problem(
      'limit',
      `This takes ${products} products of ${of}, and a script may come to ${LIMITS.steps} SEAL calls. Use smaller matrices, or run the rows in batches.`,
    );
}

/** The terms that the program will surely compute. A choice pays only for what it adds to them. */
export class Ledger {
  readonly keys = new Set<number>();
  private readonly taken = new Set<Term>();
  private allowance = Infinity;

  get terms(): Term[] {
    return [...this.taken];
  }

  get size(): number {
    return this.taken.size;
  }

  has(term: Term): boolean {
    return this.taken.has(term);
  }

  take(terms: readonly Term[]): void {
    for (const term of this.unpaid(terms)) {
      this.taken.add(term);
      if (term.kind === 'rotation') this.keys.add(term.step);
    }
  }

  costOfKeys(steps: Iterable<number>): number {
    return COSTS.key * new Set(steps).difference(this.keys).size;
  }

  workOf(terms: readonly Term[]): number {
    const added = this.unpaid(terms);
    const keys = this.costOfKeys(added.flatMap((term) => (term.kind === 'rotation' ? [term.step] : [])));
    return added.reduce((cost, term) => cost + ownCost(term), keys);
  }

  /** To be called before so many lists of weights are made, as those take memory and time. */
  announce(lists: number): void {
    if ((this.allowance -= lists * COSTS.weights) < 0) throw new TooDear();
    refuseTooMany(lists, 'lists of weights');
  }

  /** Tries each in turn, so the likeliest should come first. One that gives null does not apply. */
  cheapest(choices: readonly (() => Placed | null)[]): Placed | null {
    const outer = this.allowance;
    let best: Placed | null = null;
    let least = Infinity;
    let failure: Error | null = null;
    for (const choice of choices) {
      this.allowance = Math.min(outer, least);
      try {
        const placed = choice();
        const cost = placed ? this.costOf(placed) : Infinity;
        if (placed && (!best || cost < least)) [best, least] = [placed, cost];
      } catch (error) {
        if (!(error instanceof TooDear || error instanceof Problem)) throw error;
        failure ??= error;
      } finally {
        this.allowance = outer;
      }
    }
    if (!best && failure) throw failure;
    return best;
  }

  private costOf({ tiles }: Placed): number {
    const depth = tiles.reduce((most, { term }) => Math.max(most, term.depth), 0);
    return withDepth(this.workOf(tiles.map(({ term }) => term)) + COSTS.tile * tiles.length, depth);
  }

  private unpaid(terms: readonly Term[]): Term[] {
    const reached = new Set(terms.filter((term) => !this.taken.has(term)));
    for (const term of reached)
      for (const operand of operandsOf(term)) if (!this.taken.has(operand)) reached.add(operand);
    return [...reached];
  }
}
