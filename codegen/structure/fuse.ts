// Finds the calls that one helper's loop can stand for. It reads only the calls, so what it does not know stays as it is.
import type { ExportCall, ExportRoutine } from '../plan/model.ts';
import { ancestry, readersOf } from '../plan/stages.ts';
import { findLadders, isRotation, type Ladder } from './ladders.ts';

/** A term of a sum: a ciphertext times a constant of the weights file. */
interface Product {
  term: ExportCall;
  weight: ExportCall;
}

/** A sum by Horner's rule: the last row is added up, turned by `stride`, added to the row before it, and so on. */
interface HornerSum {
  rows: Product[][];
  stride: number | null;
}

function isSum({ op }: ExportCall): boolean {
  return op === 'add' || op === 'add_many';
}

class Fuser {
  readonly #stored: ReadonlySet<ExportCall>;
  readonly #own: ReadonlySet<ExportCall>;
  readonly #results: ReadonlySet<ExportCall>;
  readonly #readers: Map<ExportCall, ExportCall[]>;
  /** Calls that have become part of a later one. */
  readonly absorbed = new Set<ExportCall>();
  readonly sums = new Map<ExportCall, HornerSum>();

  constructor({ nodes, results }: ExportRoutine, stored: ReadonlySet<ExportCall>) {
    this.#stored = stored;
    this.#own = new Set(nodes.filter(({ reason }) => reason !== null));
    this.#results = new Set(results);
    this.#readers = readersOf(nodes);
  }

  /** Made by the compiler, and wanted by no one but its `count` readers. */
  isInner(node: ExportCall, count = 1): boolean {
    const isPrivate = this.#own.has(node) && !node.named && !this.#results.has(node);
    return isPrivate && this.#readers.get(node)?.length === count;
  }

  #absorb(root: ExportCall, parts: readonly ExportCall[]): void {
    for (const part of parts) this.absorbed.add(part);
    root.steps = [...parts.flatMap(({ steps }) => steps), ...root.steps];
  }

  /** `x + rotate(x)`, again and again. */
  fold(node: ExportCall): void {
    if (node.op !== 'add' || !this.#own.has(node)) return;
    const turned = node.operands.find((each) => isRotation(each) && this.isInner(each));
    const source = turned?.operands[0];
    if (!turned || !source || !node.operands.includes(source)) return;
    const goesOn = source.op === 'rotate_and_add' && this.isInner(source, 2);
    this.#absorb(node, goesOn ? [source, turned] : [turned]);
    node.op = 'rotate_and_add';
    node.operands = goesOn ? source.operands : [source];
    node.numbers = [...(goesOn ? source.numbers : []), ...turned.numbers];
  }

  #leaves(root: ExportCall, inner: ExportCall[]): ExportCall[] {
    const leaves: ExportCall[] = [];
    const waiting = root.operands.toReversed();
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      const opens = isSum(node) && this.isInner(node) && node.section === root.section;
      (opens ? inner : leaves).push(node);
      if (opens) waiting.push(...node.operands.toReversed());
    }
    return leaves;
  }

  #product(node: ExportCall): Product[] {
    const [term, weight] = node.operands;
    const fits = node.op === 'multiply_plain' && this.isInner(node);
    return fits && term && weight && this.#stored.has(weight) ? [{ term, weight }] : [];
  }

  /** The sum that a rotation turns, where it is nothing but products and further rotations by the same step. */
  #turned(rotation: ExportCall, inner: ExportCall[]): Product[][] | null {
    const [source] = rotation.operands;
    if (!source || !isRotation(rotation) || !this.isInner(rotation) || !this.isInner(source)) return null;
    const parts = [rotation];
    const leaves = isSum(source) ? this.#leaves(source, parts) : [source];
    const [next, ...others] = leaves.filter((leaf) => this.#product(leaf).length === 0);
    if (others.length > 0 || (next && next.numbers[0] !== rotation.numbers[0])) return null;
    const further = next ? this.#turned(next, parts) : [];
    if (!further) return null;
    inner.push(...parts, source, ...leaves);
    return [leaves.flatMap((leaf) => this.#product(leaf)), ...further];
  }

  /** The leaves that a helper can add up, and the sum that they make. The calls behind them are added to `inner`. */
  #weighted(leaves: readonly ExportCall[], inner: ExportCall[]): [Set<ExportCall>, HornerSum] | null {
    const products = leaves.filter((leaf) => this.#product(leaf).length > 0);
    const first = products.flatMap((leaf) => this.#product(leaf));
    const giant = leaves.find((leaf) => this.#turned(leaf, []));
    if (!giant) return products.length > 1 ? [new Set(products), { rows: [first], stride: null }] : null;
    const rows = [first, ...(this.#turned(giant, inner) ?? [])];
    return [new Set([...products, giant]), { rows, stride: giant.numbers[0] ?? null }];
  }

  /** Gives the call that it adds before the sum, where products are only a part of it. */
  sum(root: ExportCall): ExportCall[] {
    if (!isSum(root) || !this.#own.has(root) || this.absorbed.has(root)) return [];
    const inner: ExportCall[] = [];
    const leaves = this.#leaves(root, inner);
    const [taken = new Set<ExportCall>(), sum] = this.#weighted(leaves, inner) ?? [];
    const others = leaves.filter((leaf) => !taken.has(leaf));
    this.#absorb(root, [...new Set([...inner, ...taken])]);

    const weighted = others.length === 0 ? root : { ...root, name: null, named: false };
    if (sum) this.sums.set(weighted, sum);
    if (weighted === root) return [];
    const added = sum ? [weighted] : [];
    root.operands = [...added, ...others];
    root.op = root.operands.length > 2 ? 'add_many' : 'add';
    return added;
  }
}

/** Lays the weights out as a grid: a row for each giant step, and a column for each term. */
function applySum(
  node: ExportCall,
  { rows, stride }: HornerSum,
  ladders: ReadonlyMap<ExportCall, Ladder>,
): void {
  const terms = rows.flat().map(({ term }) => term);
  // The foot of a ladder is a value of its own, which other sums may read without the rest.
  const climbed = new Set(
    terms
      .flatMap((term) => ladders.get(term) ?? [])
      .filter(({ rungs }) => terms.some((term) => rungs.indexOf(term) > 0))
      .map((ladder) => ladder.node),
  );
  const columns: ExportCall[] = [];
  node.operands = [];
  const placed = rows.map((row) => {
    const weights = new Map<number, ExportCall>();
    for (const { term, weight } of row) {
      const ladder = ladders.get(term);
      let column = columns.findIndex((each, index) => each === term && !weights.has(index));
      if (column < 0) {
        const [operand, added] =
          ladder && climbed.has(ladder.node) ? [ladder.node, ladder.rungs] : [term, [term]];
        column = columns.length + added.indexOf(term);
        node.operands.push(operand);
        columns.push(...added);
      }
      weights.set(column, weight);
    }
    return weights;
  });
  node.op = stride === null ? 'weighted_sum' : 'linear_map';
  node.numbers = stride === null ? [] : [stride];
  node.weights = placed.flatMap((weights) => columns.map((_, column) => weights.get(column) ?? null));
}

/** Changes the routine's own calls, and gives those that are left. `stored` are the constants of the weights file. */
export function fuse(routine: ExportRoutine, stored: ReadonlySet<ExportCall>): ExportCall[] {
  const fuser = new Fuser(routine, stored);
  const readers = readersOf(routine.nodes);
  const ends = routine.nodes.filter((node) => readers.get(node)?.length === 0);
  for (const node of routine.nodes) fuser.fold(node);
  const nodes = routine.nodes
    .toReversed()
    .flatMap((node) => [node, ...fuser.sum(node)])
    .toReversed()
    .filter((node) => !fuser.absorbed.has(node));
  const terms = new Set([...fuser.sums.values()].flatMap(({ rows }) => rows.flat().map(({ term }) => term)));
  const ladders = findLadders(
    nodes.filter((node) => !fuser.sums.has(node)),
    terms,
    routine.results,
  );
  for (const [node, sum] of fuser.sums) applySum(node, sum, ladders);
  return ancestry(nodes, [...ends, ...routine.results], () => false);
}
