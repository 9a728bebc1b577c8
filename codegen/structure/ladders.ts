// Baby steps: a value and its rotations, each made from the one before, become one list.
import type { ExportCall } from '../plan/model.ts';
import { readersOf } from '../plan/stages.ts';

/** A shorter chain reads as well call by call. */
const LEAST_ROTATIONS = 2;

export function isRotation({ op }: ExportCall): boolean {
  return op === 'rotate_vector' || op === 'rotate_rows';
}

/** The shortest start of a list that gives all of it when it repeats. */
export function shortestCycle(values: readonly number[]): number[] {
  const repeats = (_: number, last: number): boolean =>
    values.every((value, index) => value === values[index % (last + 1)]);
  return values.slice(0, values.findIndex(repeats) + 1);
}

class LadderFinder {
  /** The call that makes each ladder, and its rungs, by its first rotation. */
  readonly ladders = new Map<ExportCall, ExportCall[]>();
  /** The rung that takes the place of a call. */
  readonly rungs = new Map<ExportCall, ExportCall>();
  readonly #readers: Map<ExportCall, ExportCall[]>;
  readonly #results: ReadonlySet<ExportCall>;

  constructor(nodes: readonly ExportCall[], results: readonly ExportCall[]) {
    this.#readers = readersOf(nodes);
    this.#results = new Set(results);
  }

  #isFree = (node: ExportCall): boolean =>
    node.reason !== null && !node.named && !this.#results.has(node) && !this.rungs.has(node);

  #after(node: ExportCall): ExportCall[] {
    return this.#readers.get(node) ?? [];
  }

  #chainFrom(first: ExportCall): ExportCall[] {
    const chain = [first];
    for (const last of chain) {
      const turns = this.#after(last).filter((each) => isRotation(each) && this.#isFree(each));
      const next = turns.find(({ numbers }) => numbers[0] === last.numbers[0]) ?? turns[0];
      if (next) chain.push(next);
    }
    return chain;
  }

  /** Each link's rescale, where nothing else reads the links. */
  #rescales(chain: readonly ExportCall[]): (ExportCall | undefined)[] | null {
    const others = chain.map((link, at) => this.#after(link).filter((next) => next !== chain[at + 1]));
    const isRescale = (node: ExportCall): boolean => node.op === 'rescale_to_next' && this.#isFree(node);
    return others.every((readers) => readers.length < 2 && readers.every(isRescale))
      ? others.map(([rescale]) => rescale)
      : null;
  }

  /** What reads the foot as others read the rungs gets it from the ladder too, so that one loop serves them all. */
  #joinFoot(
    foot: ExportCall | undefined,
    rung: ExportCall,
    links: readonly (ExportCall | undefined)[],
  ): void {
    const readers = links
      .flatMap((link) => (link ? this.#after(link) : []))
      .filter((each) => !isRotation(each));
    for (const reader of foot ? this.#after(foot) : []) {
      if (
        readers.some(({ op, group }) => op === reader.op && group === reader.group && reader.reason !== null)
      )
        reader.operands = reader.operands.map((operand) => (operand === foot ? rung : operand));
    }
  }

  climb(first: ExportCall): void {
    const [foot] = first.operands;
    const chain = this.#isFree(first) ? this.#chainFrom(first) : [];
    if (!foot || chain.length < LEAST_ROTATIONS) return;
    const rescales = this.#rescales(chain);
    const links = rescales ?? chain;
    const ladder: ExportCall = {
      ...first,
      op: rescales ? 'rescaled_baby_steps' : 'baby_steps',
      numbers: [chain.length + 1, ...shortestCycle(chain.flatMap(({ numbers }) => numbers))],
      result: (links.at(-1) ?? first).result,
      steps: [...chain, ...(rescales ?? [])].flatMap((each) => each?.steps ?? []),
    };
    const rungAt = (at: number): ExportCall => ({
      ...ladder,
      op: 'rung',
      operands: [ladder],
      numbers: [at],
      steps: [],
    });
    const lowest = rungAt(0);
    const rungs = chain.map((link, at) => {
      const rung = rungAt(at + 1);
      this.rungs.set(link, rung).set(links[at] ?? link, rung);
      return rung;
    });
    const start = rescales ? this.#after(foot).find(({ op }) => op === 'rescale_to_next') : foot;
    this.#joinFoot(start, lowest, links);
    if (rescales && start && this.#isUnread(start)) this.#take(start, ladder, lowest);
    this.ladders.set(first, [ladder, lowest, ...rungs]);
  }

  #isUnread(node: ExportCall): boolean {
    return this.#isFree(node) && this.#after(node).every(({ operands }) => !operands.includes(node));
  }

  #take(node: ExportCall, ladder: ExportCall, rung: ExportCall): void {
    this.rungs.set(node, rung);
    ladder.steps.push(...node.steps);
  }
}

/** Each ladder stands just before the first call that reads it, and its rungs follow it, in order. */
export function withLadders(nodes: readonly ExportCall[], results: readonly ExportCall[]): ExportCall[] {
  const finder = new LadderFinder(nodes, results);
  for (const node of nodes.filter(isRotation)) finder.climb(node);
  const waiting = new Map([...finder.ladders.values()].map((parts) => [parts[0], parts]));
  const ordered: ExportCall[] = [];
  const put = (node: ExportCall): void => {
    node.operands = node.operands.map((operand) => finder.rungs.get(operand) ?? operand);
    for (const { op, operands } of node.operands) {
      const parts = op === 'rung' ? waiting.get(operands[0]) : undefined;
      waiting.delete(parts?.[0]);
      parts?.forEach(put);
    }
    ordered.push(node);
  };
  for (const node of nodes) if (!finder.rungs.has(node)) put(node);
  return ordered;
}
