import type { ExportCall } from '../plan/model.ts';

/** Baby steps: a value and its rotations, each by one stride more, and perhaps each rescaled. */
export interface Ladder {
  /** The call that makes them all, as a list. */
  node: ExportCall;
  rungs: ExportCall[];
}

export function isRotation({ op }: ExportCall): boolean {
  return op === 'rotate_vector' || op === 'rotate_rows';
}

class LadderFinder {
  readonly ladders = new Map<ExportCall, Ladder>();
  readonly #readers = new Map<ExportCall, ExportCall[]>();
  readonly #terms: ReadonlySet<ExportCall>;
  readonly #results: ReadonlySet<ExportCall>;
  readonly #seen = new Set<ExportCall>();

  constructor(nodes: readonly ExportCall[], terms: ReadonlySet<ExportCall>, results: readonly ExportCall[]) {
    for (const node of nodes)
      for (const operand of node.operands) this.#readers.set(operand, [...this.#after(operand), node]);
    this.#terms = terms;
    this.#results = new Set(results);
  }

  #after(node: ExportCall): ExportCall[] {
    return this.#readers.get(node) ?? [];
  }

  #chainFrom(first: ExportCall): ExportCall[] {
    const chain = [first];
    for (const last of chain) {
      const next = this.#after(last).find((each) => isRotation(each) && each.numbers[0] === first.numbers[0]);
      if (next) chain.push(next);
      this.#seen.add(last);
    }
    return chain;
  }

  #rescaled(node: ExportCall): ExportCall | undefined {
    return this.#after(node).find((next) => next.op === 'rescale_to_next' && this.#terms.has(next));
  }

  /** Whether only sums, and the parts themselves, want them. */
  #isClosed(parts: ReadonlySet<ExportCall>): boolean {
    const isFree = (node: ExportCall): boolean =>
      node.reason !== null && !node.named && !this.#results.has(node);
    return [...parts].every((part) => isFree(part) && this.#after(part).every((next) => parts.has(next)));
  }

  /** Turns a rotation into the call that makes its whole ladder, if it starts one. */
  climb(first: ExportCall): void {
    const [foot] = first.operands;
    if (!foot || this.#seen.has(first)) return;
    const chain = this.#chainFrom(first);
    const rescales = chain.some((link) => this.#rescaled(link));
    // A rung that no sum reads is only a placeholder.
    const rungs = [foot, ...chain].map((link) => (rescales ? (this.#rescaled(link) ?? { ...link }) : link));
    const parts = new Set([...chain, ...rungs.slice(1)]);
    const top = rungs.at(-1) ?? foot;
    const isMixed = rescales && chain.some((link) => this.#terms.has(link));
    if (chain.length < 2 || isMixed || !this.#terms.has(top) || !this.#isClosed(parts)) return;
    const numbers = [first.numbers[0] ?? 0, rungs.length, Number(rescales)];
    Object.assign(first, {
      op: 'baby_steps',
      numbers,
      result: top.result,
      steps: [...parts].flatMap(({ steps }) => steps),
    });
    for (const [index, rung] of rungs.entries()) {
      if (index > 0 || !this.ladders.has(rung)) this.ladders.set(rung, { node: first, rungs });
    }
  }
}

/** The ladders whose rungs are `terms` of sums and nothing else, by each of their rungs. `nodes` are all calls but those sums. */
export function findLadders(
  nodes: readonly ExportCall[],
  terms: ReadonlySet<ExportCall>,
  results: readonly ExportCall[],
): Map<ExportCall, Ladder> {
  const finder = new LadderFinder(nodes, terms, results);
  for (const node of nodes.filter(isRotation)) finder.climb(node);
  return finder.ladders;
}
