// Finds the calls that one helper's loop can stand for. It reads only the calls, so what it does not know stays as it is.
import type { ExportCall } from '../plan/model.ts';
import { readersOf } from '../plan/stages.ts';
import { isRotation, shortestCycle, withLadders } from './ladders.ts';

/** A term of a sum: a ciphertext times a constant of the weights file. */
interface Product {
  term: ExportCall;
  weight: ExportCall;
}

/** A sum by Horner's rule: the last row is added up, turned, added to the row before it, and so on. */
interface HornerSum {
  rows: Product[][];
  /** The rotation after each row but the first. */
  turns: number[];
}

/** The leaves of a sum that one helper takes, and its call. */
interface PartOfSum {
  taken: ExportCall[];
  call: Pick<ExportCall, 'op' | 'operands' | 'numbers'>;
  /** By giant step. There is one for each operand, in order. */
  weights?: ExportCall[][];
}

/** Fewer read as well call by call. */
const LEAST_PRODUCTS = 3;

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
  readonly weights = new Map<ExportCall, ExportCall[][]>();

  constructor(nodes: readonly ExportCall[], results: readonly ExportCall[], stored: ReadonlySet<ExportCall>) {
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

  /** The sum that a rotation turns, where it is nothing but products and further rotations. */
  #turned(rotation: ExportCall, inner: ExportCall[]): HornerSum | null {
    const [source] = rotation.operands;
    if (!source || !isRotation(rotation) || !this.isInner(rotation) || !this.isInner(source)) return null;
    const parts = [rotation];
    const leaves = isSum(source) ? this.#leaves(source, parts) : [source];
    const [next, ...others] = leaves.filter((leaf) => this.#product(leaf).length === 0);
    const further = others.length === 0 && (next ? this.#turned(next, parts) : { rows: [], turns: [] });
    if (!further) return null;
    inner.push(...parts, source, ...leaves);
    return {
      rows: [leaves.flatMap((leaf) => this.#product(leaf)), ...further.rows],
      turns: [...rotation.numbers, ...further.turns],
    };
  }

  /** The leaves that `linear_map` or `weighted_sum` can add up. The calls behind them are added to `inner`. */
  #weighted(leaves: readonly ExportCall[], inner: ExportCall[]): PartOfSum | null {
    const products = leaves.filter((leaf) => this.#product(leaf).length > 0);
    const giant = leaves.find((leaf) => this.#turned(leaf, []));
    const { rows = [], turns = [] } = (giant && this.#turned(giant, inner)) ?? {};
    if (!giant && products.length < 2) return null;
    const all = [products.flatMap((leaf) => this.#product(leaf)), ...rows];
    const weights = all.map((row) => row.map(({ weight }) => weight));
    return {
      taken: giant ? [...products, giant] : products,
      call: {
        op: giant ? 'linear_map' : 'weighted_sum',
        operands: all.flat().map(({ term }) => term),
        numbers: shortestCycle(turns.toReversed()),
      },
      weights,
    };
  }

  /** The leaves that `sum_of_products` can add up. Its operands are the left factors, and then the right ones. */
  #paired(leaves: readonly ExportCall[]): PartOfSum | null {
    const taken = leaves.filter((leaf) => leaf.op === 'multiply' && this.isInner(leaf));
    const operands = [0, 1].flatMap((side) => taken.flatMap((leaf) => leaf.operands[side] ?? []));
    return taken.length < LEAST_PRODUCTS
      ? null
      : { taken, call: { op: 'sum_of_products', operands, numbers: [] } };
  }

  /** Gives the call that it adds before the sum, where a helper can take only a part of it. */
  sum(root: ExportCall): ExportCall[] {
    if (!isSum(root) || !this.#own.has(root) || this.absorbed.has(root)) return [];
    const inner: ExportCall[] = [];
    const leaves = this.#leaves(root, inner);
    const part = this.#weighted(leaves, inner) ?? this.#paired(leaves);
    const taken = new Set(part?.taken);
    const others = leaves.filter((leaf) => !taken.has(leaf));
    this.#absorb(root, [...new Set([...inner, ...taken])]);

    const helper = others.length === 0 ? root : { ...root, name: null, named: false };
    Object.assign(helper, part?.call);
    if (part?.weights) this.weights.set(helper, part.weights);
    if (helper === root) return [];
    const added = part ? [helper] : [];
    root.operands = [...added, ...others];
    root.op = root.operands.length > 2 ? 'add_many' : 'add';
    return added;
  }
}

/** Lays the weights out as a grid: a row for each giant step, and a column for each term. A ladder is taken whole. */
function layGrid(
  node: ExportCall,
  rows: readonly ExportCall[][],
  rungs: Map<ExportCall | undefined, ExportCall[]>,
): void {
  const terms = node.operands.values();
  const columns: ExportCall[] = [];
  const placed = rows.map((row) => {
    const weights = new Map<number, ExportCall>();
    for (const weight of row) {
      const term = terms.next().value ?? node;
      let column = columns.findIndex((each, index) => each === term && !weights.has(index));
      if (column < 0) {
        const added = (term.op === 'rung' && rungs.get(term.operands[0])) || [term];
        column = columns.length + added.indexOf(term);
        columns.push(...added);
      }
      weights.set(column, weight);
    }
    return weights;
  });
  node.operands = columns;
  node.weights = placed.flatMap((weights) => columns.map((_, column) => weights.get(column) ?? null));
}

/** Changes the calls, and gives those that are left. `stored` are the constants of the weights file. */
export function fuse(
  calls: readonly ExportCall[],
  results: readonly ExportCall[],
  stored: ReadonlySet<ExportCall>,
): ExportCall[] {
  const fuser = new Fuser(calls, results, stored);
  for (const node of calls) fuser.fold(node);
  const summed = calls
    .toReversed()
    .flatMap((node) => [node, ...fuser.sum(node)])
    .toReversed()
    .filter((node) => !fuser.absorbed.has(node));
  const nodes = withLadders(summed, results);

  const rungs = Map.groupBy(
    nodes.filter(({ op }) => op === 'rung'),
    ({ operands }) => operands[0],
  );
  for (const [node, rows] of fuser.weights) layGrid(node, rows, rungs);
  return nodes;
}
