// Totals. Ciphertexts are added to each other first, and only their sum is rotated.
import type { Layout } from '../../graph/model.ts';
import { type FormulaNode, type FormulaOf, itemAt, type Node, rangeOf } from '../../graph/nodes.ts';
import { memberOf } from '../../graph/operations/total.ts';
import { commonPeriod, rangeAt } from '../../graph/ranges.ts';
import { sparseMatrix } from '../../graph/sparse.ts';
import { hull, plus, point, times, ZERO } from '../../interval.ts';
import { feedsSecretFormula, widthOf } from '../demand.ts';
import { folded, powerOfTwoFrom, wholeTotal } from '../leading.ts';
import { fetchAll, type Planner } from '../planner.ts';
import { sum } from '../terms/algebra.ts';
import { isZeroOutside, zeroPadded } from '../terms/masks.ts';
import { leading } from '../terms/slot-set.ts';
import type { TermStore } from '../terms/store.ts';
import { constantOf, type Term } from '../terms/term.ts';
import {
  allRound,
  elementsBy,
  holdsAny,
  type Placed,
  relabelled,
  ringOf,
  rowByRow,
  type Tile,
  wrapped,
} from '../tiles.ts';
import { placeLinear } from './linear.ts';

type Total = Pick<FormulaOf<'total'>, 'count' | 'inner'>;

/** So many ciphertexts are added at a time, so that a long run can free them as it goes. */
const STREAM = 8;

export function added(store: TermStore, terms: readonly Term[]): Term {
  let total = itemAt(terms, 0);
  for (let first = 1; first < terms.length; first += STREAM)
    total = store.fix(
      sum(
        store,
        [total, ...terms.slice(first, first + STREAM)].map((term) => ({
          term: store.fix(term, { settled: constantOf(term) !== null }),
          factor: 1n,
        })),
      ),
    );
  return total;
}

/** Tiles that are added up, slot by slot. In each, a slot names the result that its element goes to. */
interface Pile {
  tiles: Tile[];
  results: Int32Array;
}

/** A copy of an element must not count again. Null where a result's parts lie in tiles that do not match. */
function pilesOf(
  tiles: readonly Tile[],
  operand: Node,
  { count, inner }: Total,
  ring: number,
): Pile[] | null {
  const seen = new Uint8Array(operand.length);
  const resultOf = (element: number): number =>
    seen[element]
      ? -1
      : ((seen[element] = 1), Math.floor(element / (count * inner)) * inner + wrapped(element, inner));
  const pileOfResult = new Map<number, Pile>();
  for (const { term, elements: all } of tiles) {
    const elements = relabelled(all.subarray(0, ring), resultOf);
    if (!holdsAny(elements)) continue;
    const pile = pileOfResult.get(elements.find((result) => result >= 0) ?? -1) ?? {
      tiles: [],
      results: new Int32Array(ring).fill(-1),
    };
    for (let slot = 0; slot < elements.length; slot += 1) {
      const result = elements[slot] ?? -1;
      if (result < 0 || pile.results[slot] === result) continue;
      if (pile.results[slot] !== -1 || (pileOfResult.get(result) ?? pile) !== pile) return null;
      pile.results[slot] = result;
      pileOfResult.set(result, pile);
    }
    pile.tiles.push({ term, elements });
  }
  return [...new Set(pileOfResult.values())];
}

interface Window {
  firsts: Map<number, number>;
  stride: number;
  count: number;
}

/** Where each result's parts start, how far apart they lie, and how many places they span. */
function windowOf(results: Int32Array): Window {
  const firsts = new Map<number, number>();
  let [stride, span] = [0, 0];
  results.forEach((result, slot) => {
    if (result < 0) return;
    const gap = slot - (firsts.get(result) ?? slot);
    if (gap === 0) firsts.set(result, slot);
    else
      [stride, span] = [stride === 0 ? gap : (stride * gap) / commonPeriod(stride, gap), Math.max(span, gap)];
  });
  return { firsts, stride: stride || 1, count: span / (stride || 1) + 1 };
}

/** Whether a window of so many places holds nothing but each result's own parts, or at least no other's. */
function fitOf(pile: Pile, { firsts, stride }: Window, count: number): 'full' | 'gaps' | null {
  const { results, tiles } = pile;
  let isFull = true;
  if (count * stride > results.length) return null;
  for (const [result, first] of firsts) {
    for (let place = 0; place < count; place += 1) {
      const slot = (first + place * stride) % results.length;
      if (results[slot] !== result && results[slot] !== -1) return null;
      isFull &&= tiles.every(({ elements }) => elements[slot] === result);
    }
  }
  return isFull ? 'full' : 'gaps';
}

function foldPile(planner: Planner, node: FormulaNode, pile: Pile): Tile | null {
  const { store, pool } = planner;
  const [window, ring] = [windowOf(pile.results), pile.results.length];
  const { firsts, stride } = window;
  const parts = pile.tiles.map(({ term, elements }) => ({
    term,
    kept: pool.usedBy(allRound(elements, ring, store.row)),
  }));
  const isClean = parts.every(({ term, kept }) => isZeroOutside(store, term, kept));
  // Once round the whole row, every slot holds a total, and what follows needs no mask.
  const round =
    window.count > 1 && ring % stride === 0 && feedsSecretFormula(planner.demands(node))
      ? [ring / stride]
      : [];
  const fits = [...round, powerOfTwoFrom(window.count), window.count].map((count) => ({
    count,
    fit: fitOf(pile, window, count),
  }));
  const chosen = fits.find(({ fit }) => fit === 'full' || (fit && isClean)) ?? fits.find(({ fit }) => fit);
  if (!chosen) return null;
  const { count, fit } = chosen;
  const terms = parts.map(({ term, kept }) => (fit === 'full' ? term : zeroPadded(store, term, kept)));
  const isRound = count * stride === ring;
  const results = new Int32Array(ring).fill(-1);
  for (const [result, first] of firsts)
    for (let place = 0; place < (isRound ? count : 1); place += 1)
      results[(first + place * stride) % ring] = result;
  const elements = allRound(results, ring, store.row);
  const each = terms.map(({ range, pad }) => hull(hull(range, pad), ZERO)).reduce(plus);
  const pad = (isRound || count === 1) && (isClean || fit === 'gaps') ? ZERO : times(each, point(count));
  const term = folded(store, added(store, terms), stride, count, `adds up the ${count} slots of each total`);
  return { elements, term: store.fix(term, { used: pool.usedBy(elements), range: rangeOf(node), pad }) };
}

/** One value from all of an array, in as many leading slots as later lines need. */
function whole(planner: Planner, node: FormulaNode, operand: Node, { tiles }: Pile): Tile {
  const { store, pool } = planner;
  const length = tiles.reduce((most, { elements }) => Math.max(most, pool.usedBy(elements).end), 0);
  const clean = tiles.map(({ term, elements }) => zeroPadded(store, term, pool.usedBy(elements)));
  const [only] = tiles.length === 1 && !pool.usedBy(itemAt(tiles, 0).elements).flags ? clean : [];
  const all =
    only ??
    store.fix(added(store, clean), {
      used: leading(length),
      range: clean.map(({ range }) => hull(range, ZERO)).reduce(plus),
      pad: ZERO,
    });
  const period = operand.ranges.low.length;
  const ofPeriod = Array.from({ length: period }, (_, element) =>
    hull(rangeAt(operand.ranges, element), ZERO),
  ).reduce(plus);
  const total = {
    length,
    width: widthOf(node, planner.demands(node)),
    range: rangeOf(node),
    partial: times(ofPeriod, point(operand.length / period)),
  };
  const term = operand.length === 1 ? itemAt(tiles, 0).term : wholeTotal(store, all, total);
  return { term, elements: new Int32Array(Math.min(store.slots, term.used.end)) };
}

export function totalIn(
  planner: Planner,
  node: FormulaNode,
  operand: Node,
  total: Total,
  layout: Layout,
): Placed | null {
  const { store } = planner;
  const { tiles } = fetchAll(planner, operand, layout, '');
  const ring = operand.length > 1 ? ringOf(layout, store.row) : store.row;
  const isWhole = node.length === 1 && (ring === store.row || planner.isLeading(operand));
  const piles =
    isWhole || layout.every(({ length }) => length <= store.row)
      ? pilesOf(tiles, operand, total, isWhole ? store.slots : ring)
      : null;
  const results = piles?.map((pile) =>
    isWhole ? whole(planner, node, operand, pile) : foldPile(planner, node, pile),
  );
  if (!results?.every((tile) => tile !== null)) return null;
  const how =
    tiles.length > results.length
      ? 'Its ciphertexts are added to each other, and then rotations add'
      : 'Rotations add';
  return {
    tiles: results,
    why: `${how} up the slots of each total, which leaves it where its first part lay.`,
  };
}

/** The parts of a total `lanes` slots apart, or next to each other. */
function grids({ row }: TermStore, length: number, total: Total): (() => Layout)[] {
  const grid = (lanes: number, partsFirst: boolean): Layout => {
    const depth = row / lanes;
    const [across, down] = [Math.ceil(length / lanes), Math.ceil(total.count / depth)];
    return Array.from({ length: across * down }, (_, tile) =>
      elementsBy(row, (slot) => {
        const result =
          Math.floor(tile / down) * lanes + (partsFirst ? Math.floor(slot / depth) : slot % lanes);
        const part = (tile % down) * depth + (partsFirst ? slot % depth : Math.floor(slot / lanes));
        return result < length && part < total.count ? memberOf(total, result, part) : -1;
      }),
    );
  };
  const most = Math.min(row, powerOfTwoFrom(length));
  // Fewer lanes take more rotations, and fewer ciphertexts of an operand that all results share.
  const fewer = [4, 16].filter((share) => most >= share && total.count * most >= 4 * share * row);
  return [
    () => grid(most, false),
    () => grid(row / Math.min(row, powerOfTwoFrom(total.count)), true),
    ...fewer.map((share) => () => grid(most / share, false)),
  ];
}

export function placeTotal(planner: Planner, node: FormulaNode, operand: Node, total: Total): Placed {
  const { store, ledger } = planner;
  const own = planner.naturalLayout(operand);
  // The total of one value is that value, which must then lie in the leading slots.
  const natural = operand.length === 1 && own?.some((elements) => elements.includes(-1)) ? null : own;
  const wishes =
    node.length === 1 ? [() => rowByRow([operand.length], store.slots)] : grids(store, node.length, total);
  const isOpen =
    !natural || (!planner.isLeading(operand) && (planner.isFree(operand) || !planner.demands(operand).named));
  const layouts = [...(natural ? [() => natural] : []), ...(isOpen ? wishes : [])];
  const placed = ledger.cheapest(
    layouts.map((layout) => () => totalIn(planner, node, operand, total, layout())),
  );
  if (placed) return placed;
  const matrix = sparseMatrix(node.length, operand.length, (result, put) => {
    for (let part = 0; part < total.count; part += 1) put(memberOf(total, result, part), 1n);
  });
  return placeLinear(planner, node, operand, matrix);
}
