// Rolls calls that differ only in their ciphertexts and weights into loops, and sections into functions.
import type { ExportCall, ExportRoutine } from '../plan/model.ts';
import { isRotation } from './ladders.ts';

/** Calls that do the same to different values. None of them needs another. */
export interface Batch {
  first: ExportCall;
  members: ExportCall[];
  reads: Batch[];
  /** Where its members are in a parameter, if they come from the caller. */
  given: { list: string; start: number } | null;
}

export interface BatchPlace {
  batch: Batch;
  index: number;
}

export type CodeBlock =
  | { kind: 'call'; batch: Batch }
  | { kind: 'loop'; batches: Batch[]; count: number }
  | { kind: 'function'; blocks: CodeBlock[]; gives: Batch };

export function madeBy(block: CodeBlock): Batch[] {
  if (block.kind === 'call') return [block.batch];
  return block.kind === 'loop' ? block.batches : block.blocks.flatMap(madeBy);
}

/** What it needs from outside. */
export function readBy(block: CodeBlock): Batch[] {
  const own = new Set(madeBy(block));
  return [...new Set([...own].flatMap(({ reads }) => reads))].filter((batch) => !own.has(batch));
}

/** Neighbours that have the same key. */
export function stretches<T>(items: readonly T[], keyOf: (item: T) => unknown): T[][] {
  const found: T[][] = [];
  let last: unknown;
  for (const item of items) {
    const key = keyOf(item);
    if (found.length > 0 && key === last) found.at(-1)?.push(item);
    else found.push([item]);
    last = key;
  }
  return found;
}

const ON_LISTS: ReadonlySet<ExportCall['op']> = new Set([
  'add_many',
  'multiply_many',
  'weighted_sum',
  'linear_map',
  'evaluate_polynomial',
  'run_stages',
  'sum_of_products',
]);

export function takesList({ op }: ExportCall): boolean {
  return ON_LISTS.has(op);
}

/** Whether it gives a list, whose items are rungs. */
export function isLadder({ op }: ExportCall): boolean {
  return op === 'baby_steps' || op === 'rescaled_baby_steps' || op === 'run_stages';
}

export function ladderOf(node: ExportCall | undefined): ExportCall | undefined {
  return node?.op === 'rung' ? node.operands[0] : undefined;
}

/** What the calls of a batch must share, of their numbers and weights. The compiler's rotations may differ. */
function formOf(node: ExportCall): unknown {
  const { op, numbers, weights, reason } = node;
  if (isLadder(node)) return numbers[0];
  const turns = isRotation(node) || ['rotate_by_route', 'rotate_and_add', 'linear_map'].includes(op);
  return turns && reason !== null ? null : [numbers, weights.length];
}

function stateOf({ result: { kind, level, size, scale, ntt } }: ExportCall): string {
  return [kind, level, size, scale, ntt].join();
}

export class Batches {
  readonly all: Batch[] = [];
  readonly places = new Map<ExportCall, BatchPlace>();
  readonly #byKey = new Map<string, Batch>();
  readonly #ids = new Map<Batch, number>();
  /** Those that come from an array of several ciphertexts. */
  readonly #tiled = new Set<Batch>();

  /** Operands that are not among the nodes are constants of the weights file. */
  constructor(
    given: ExportRoutine['given'],
    nodes: readonly ExportCall[],
    apart: ReadonlySet<ExportCall> = new Set(),
  ) {
    for (const [list, items] of Object.entries(given)) this.#addGiven(list, items);
    for (const [index, node] of nodes.entries()) {
      const ladder = this.places.get(ladderOf(node) ?? node);
      if (ladder) this.places.set(node, ladder);
      else this.#addCall(node, apart.has(node), index);
    }
    for (const batch of this.all) this.#sort(batch);
  }

  #addCall(node: ExportCall, isApart: boolean, index: number): void {
    const sources = node.operands.map((operand) => this.places.get(operand)?.batch);
    const reads = [...new Set(sources.filter((batch) => batch !== undefined))];
    const tiled = reads.some((batch) => this.#tiled.has(batch));
    const isAlone = isApart || node.data !== null || node.file !== null || (node.reason === null && !tiled);
    const { op, operands, packing, value, section, name, seeded, stages } = node;
    const ids = sources.map((batch, at) => [
      batch ? this.#ids.get(batch) : operands[at]?.packing,
      takesList(node) && ladderOf(operands[at]) === ladderOf(operands[at - 1]),
    ]);
    const key = [op, formOf(node), packing, value, section, name, seeded, stages, stateOf(node), ids];
    const batch = this.#add(isAlone ? String(index) : JSON.stringify(key), node, reads, null);
    if (tiled) this.#tiled.add(batch);
  }

  /** Neighbours of one name and state are the tiles of one array. */
  #addGiven(list: string, items: readonly ExportCall[]): void {
    const keyOf = (node: ExportCall): string => [node.name, node.value, stateOf(node)].join();
    let start = 0;
    for (const [index, node] of items.entries()) {
      if (node.name === null || keyOf(items[start] ?? node) !== keyOf(node)) start = index;
      const batch = this.#add(`${list} ${start}`, node, [], { list, start });
      if (index > start) this.#tiled.add(batch);
    }
  }

  #add(key: string, node: ExportCall, reads: Batch[], given: Batch['given']): Batch {
    const batch = this.#byKey.get(key) ?? { first: node, members: [], reads, given };
    if (batch.members.length === 0) this.#ids.set(batch, this.all.push(batch));
    this.#byKey.set(key, batch);
    this.places.set(node, { batch, index: batch.members.push(node) - 1 });
    return batch;
  }

  /** In the order of the values that they read, where they take those one by one. */
  #sort(batch: Batch): void {
    if (batch.given || batch.members.length === 1) return;
    const indices = (at: number): number[] => batch.members.map(({ operands }) => this.indexOf(operands[at]));
    const lead = batch.first.operands.findIndex(
      (_, at) => new Set(indices(at)).size === batch.members.length,
    );
    batch.members.sort((a, b) => this.indexOf(a.operands[lead]) - this.indexOf(b.operands[lead]));
    // Rungs share their ladder's place.
    for (const [index, node] of batch.members.entries())
      Object.assign(this.places.get(node) ?? {}, { index });
  }

  /** Two calls that are alike only by chance, as in a polynomial, read better without a loop. */
  chancePairs(): Set<ExportCall> {
    const pairs = this.all.filter(
      (batch) => batch.members.length === 2 && !this.#tiled.has(batch) && !takesList(batch.first),
    );
    return new Set(
      pairs
        .filter(({ reads }) => reads.every(({ members }) => members.length === 1))
        .flatMap(({ members }) => members),
    );
  }

  indexOf(node: ExportCall | undefined): number {
    return (node && this.places.get(node)?.index) ?? 0;
  }
}

/** Whether each member reads, of the loop's own values, only those of its own round. */
function fitsInto(loop: ReadonlySet<Batch>, { members }: Batch, { places }: Batches): boolean {
  return members.every(({ operands }, round) =>
    operands.every((operand) => {
      const place = places.get(operand);
      return !place || !loop.has(place.batch) || place.index === round;
    }),
  );
}

/** Later batches of the same section join a loop where all that they read is there. */
export function blocksOf(batches: Batches): CodeBlock[] {
  const blocks: CodeBlock[] = [];
  const done = new Set<Batch>();
  for (const [position, batch] of batches.all.entries()) {
    if (done.has(batch)) continue;
    const count = batch.members.length;
    const loop = new Set([batch]);
    done.add(batch);
    if (count === 1 || batch.given) {
      blocks.push({ kind: 'call', batch });
      continue;
    }
    for (const later of batches.all.slice(position + 1)) {
      const isAlike = later.members.length === count && later.first.section === batch.first.section;
      const isReady = !done.has(later) && later.reads.every((each) => done.has(each));
      if (!isAlike || !isReady || !fitsInto(loop, later, batches)) continue;
      loop.add(later);
      done.add(later);
    }
    blocks.push({ kind: 'loop', batches: [...loop], count });
  }
  return blocks;
}

/** A function with more calls than this does not fit on a screen. */
const MOST_CALLS = 20;
const LEAST_IN_FUNCTION = 3;

function sectionsOf(blocks: readonly CodeBlock[]): CodeBlock[][] {
  const sections: CodeBlock[][] = [];
  let last = '';
  for (const block of blocks) {
    const [{ first, given }] = madeBy(block) as [Batch];
    const key = given || first.value === null ? '' : `${first.value} ${first.section}`;
    if (key !== '' && key === last) sections.at(-1)?.push(block);
    else sections.push([block]);
    last = key;
  }
  return sections;
}

/** In a long routine, each section of the compiler's calls that leaves one value becomes a function. */
export function withFunctions(blocks: CodeBlock[], results: ReadonlySet<Batch>): CodeBlock[] {
  const all = blocks.flatMap(madeBy);
  if (all.length <= MOST_CALLS) return blocks;
  const readers = Map.groupBy(
    all.flatMap((reader) => reader.reads.map((read) => ({ reader, read }))),
    ({ read }) => read,
  );
  return sectionsOf(blocks).flatMap((section): CodeBlock[] => {
    const own = new Set(section.flatMap(madeBy));
    const [gives, ...others] = [...own].filter(
      (batch) => results.has(batch) || readers.get(batch)?.some(({ reader }) => !own.has(reader)),
    );
    const compiled = [...own].filter(({ first }) => first.reason !== null).length;
    return gives && others.length === 0 && compiled >= LEAST_IN_FUNCTION
      ? [{ kind: 'function', blocks: section, gives }]
      : section;
  });
}
