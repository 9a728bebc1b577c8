// A change of layout: by nothing, by a few rotations, by copying, or at the cost of a level by diagonals.
import type { Interval } from '../../../formats/common/values.ts';
import { shortestTurn } from '../../../formats/parameters/galois.ts';
import { itemAt } from '../../graph/nodes.ts';
import { hull, isZero, overlap, times, ZERO } from '../../interval.ts';
import { folded, powerOfTwoFrom, spread } from '../leading.ts';
import type { Planner } from '../planner.ts';
import { sum } from '../terms/algebra.ts';
import { zeroPadded } from '../terms/masks.ts';
import { has } from '../terms/slot-set.ts';
import { padOutside, type Term } from '../terms/term.ts';
import { elementsBy, type Tile } from '../tiles.ts';
import { applyWeights, bestSplit, Diagonals, weighing } from './diagonals.ts';
import { Locations } from './locations.ts';

/** Past this many, rotations with no mask take more keys than the diagonal method does. */
const MOST_PIECES = 4;
const WHY = 'brings values to the slots where they are needed';

/** One ciphertext, turned. */
interface Piece {
  tile: Tile;
  swapped: boolean;
  offset: number;
}

/** Gives any tile of an array from those that there are. */
export class Converter {
  readonly tiles: readonly Tile[];
  private readonly planner: Planner;
  private readonly length: number;
  private readonly range: Interval;
  private readonly terms: Map<Int32Array, Term>;
  private found: Locations | null = null;

  constructor(planner: Planner, tiles: readonly Tile[], length: number, range: Interval) {
    this.planner = planner;
    this.tiles = tiles;
    this.length = length;
    this.range = range;
    this.terms = new Map(tiles.map(({ elements, term }) => [planner.pool.intern(elements), term]));
  }

  /** Null where that would take a call. */
  served(wanted: Int32Array): Term | null {
    const same = this.terms.get(this.planner.pool.intern(wanted));
    if (same) return same;
    const [piece] = this.piecesFor(wanted, 1) ?? [];
    return piece?.offset === 0 && !piece.swapped ? this.joined([piece], wanted) : null;
  }

  convert(wanted: Int32Array): Term {
    const served = this.served(wanted);
    if (served) return served;
    const pieces = this.piecesFor(wanted, MOST_PIECES);
    const single = pieces?.length === 1 ? this.joined(pieces, wanted) : null;
    return (
      single ?? this.copied(wanted) ?? (pieces && this.joined(pieces, wanted)) ?? this.byDiagonals(wanted)
    );
  }

  private get locations(): Locations {
    return (this.found ??= new Locations(
      this.tiles.map(({ elements }) => elements),
      this.length,
      this.planner.store.slots,
    ));
  }

  private sourceSlot({ swapped, offset }: Piece, slot: number): number {
    const { row } = this.planner.store;
    return (slot >= row !== swapped ? row : 0) + ((slot + offset + row) % row);
  }

  private pieceAt(place: number, slot: number): Piece {
    const { slots, row } = this.planner.store;
    return {
      tile: itemAt(this.tiles, Math.floor(place / slots)),
      swapped: place % slots >= row !== slot >= row,
      offset: shortestTurn(place - slot, row),
    };
  }

  /** Of the copies of this slot's element, the one whose neighbours serve the most slots after it. */
  private bestPiece(wanted: Int32Array, slot: number): Piece | null {
    const places = [...this.locations.of(wanted[slot] ?? 0)];
    const unmoved = places.filter((place) => place % this.planner.store.slots === slot);
    let [best, reach]: [Piece | null, number] = [null, 0];
    for (const piece of [...unmoved, ...places.slice(0, 16)].map((place) => this.pieceAt(place, slot))) {
      let end = slot;
      while (
        end < wanted.length &&
        (wanted[end] === -1 || wanted[end] === piece.tile.elements[this.sourceSlot(piece, end)])
      )
        end += 1;
      if (end > reach) [best, reach] = [piece, end];
    }
    return best;
  }

  private piecesFor(wanted: Int32Array, most: number): Piece[] | null {
    const pieces: Piece[] = [];
    for (const [slot, element] of wanted.entries()) {
      if (
        element < 0 ||
        pieces.some((piece) => piece.tile.elements[this.sourceSlot(piece, slot)] === element)
      )
        continue;
      const piece = pieces.length < most && this.bestPiece(wanted, slot);
      if (!piece) return null;
      pieces.push(piece);
    }
    return pieces;
  }

  /** All are turned by the first one's offset last, so that the rotations of one list share its repeated form. */
  private moved(pieces: readonly Piece[]): Term {
    const { store } = this.planner;
    const shared = pieces.every(({ tile }) => tile === pieces[0]?.tile) ? itemAt(pieces, 0).offset : 0;
    const terms = pieces.map(({ tile: { term }, swapped, offset }) =>
      store.turn(swapped ? store.swapRows(term, WHY) : term, offset - shared, WHY),
    );
    const all =
      terms.length === 1
        ? itemAt(terms, 0)
        : store.fix(
            sum(
              store,
              terms.map((term) => ({ term: store.fix(term), factor: 1n })),
            ),
          );
    return store.turn(all, shared, WHY);
  }

  /** The pieces, added up. Null where they would land on each other. */
  private joined(pieces: readonly Piece[], wanted: Int32Array): Term | null {
    const { store, pool } = this.planner;
    const used = pool.usedBy(wanted);
    const { term: first } = itemAt(pieces, 0).tile;
    const moved = this.moved(pieces);
    const range = overlap(pieces.map(({ tile }) => tile.term.range).reduce(hull), this.range);
    if (moved === first) return store.fix(first, { used, range, pad: padOutside(first, used) });
    let strays = 0;
    for (let slot = 0; slot < store.slots; slot += 1) {
      const landing = pieces.reduce(
        (count, piece) => count + Number(has(piece.tile.term.used, this.sourceSlot(piece, slot))),
        0,
      );
      if (!has(used, slot)) strays = Math.max(strays, landing);
      else if (landing > 1) return null;
    }
    if (pieces.length > 1 && pieces.some(({ tile }) => !isZero(tile.term.pad))) return null;
    const pad = hull(
      first.pad,
      strays > 0
        ? times(pieces.map(({ tile }) => tile.term.range).reduce(hull), [pieces.length > 1 ? 0 : 1, strays])
        : first.pad,
    );
    return store.fix(moved, { used, range, pad });
  }

  /** Where each element stands several times at one distance, the first is fetched and then doubled. */
  private copied(wanted: Int32Array): Term | null {
    const { store, pool } = this.planner;
    const start = wanted.findIndex((element) => element >= 0);
    const stride = wanted.indexOf(wanted[start] ?? -1, start + 1) - start;
    if (stride <= 0) return null;
    const firsts = elementsBy(wanted.length, (slot) =>
      wanted[slot - stride] === wanted[slot] ? -1 : (wanted[slot] ?? -1),
    );
    if (pool.intern(firsts).length === 1) return spread(store, this.convert(firsts), wanted.length);
    const copies = wanted.length <= store.row && copiesNeeded(wanted, firsts, stride, store.row);
    if (!copies) return null;
    const clean = zeroPadded(store, this.convert(firsts), pool.usedBy(firsts));
    const term = folded(store, clean, -stride, copies.count, `makes ${copies.count} copies of each value`);
    return store.fix(term, {
      used: pool.usedBy(wanted),
      range: this.range,
      pad: copies.spills ? hull(this.range, ZERO) : ZERO,
    });
  }

  private byDiagonals(wanted: Int32Array): Term {
    const { store, pool, ledger } = this.planner;
    const diagonals = new Diagonals();
    wanted.forEach((element, slot) => {
      const place = element < 0 ? -1 : this.locations.from(element, slot);
      if (place < 0) return;
      const { swapped, offset } = this.pieceAt(place, slot);
      diagonals.put(2 * Math.floor(place / store.slots) + Number(swapped), offset, slot, 1n);
    });
    const { all } = diagonals;
    ledger.announce(all.length);
    const split = bestSplit(ledger, store.row, 1, [...new Set(all.map(({ offset }) => offset))], {
      sources: new Set(all.map(({ source }) => source)).size,
      results: 1,
    });
    const sources = this.tiles.map(({ term }) => store.fix(term, { settled: true }));
    const terms = applyWeights(
      store,
      sources,
      [weighing(store, all, split, { lanes: 1, ring: store.row })],
      1,
      WHY,
    );
    return store.fix(itemAt(terms, 0), { used: pool.usedBy(wanted), range: this.range, pad: ZERO });
  }
}

/** A power of two where the spare copies do no harm, as that takes the fewest rotations. Null where copies would collide. */
function copiesNeeded(
  wanted: Int32Array,
  firsts: Int32Array,
  stride: number,
  row: number,
): { count: number; spills: boolean } | null {
  const starts = [...firsts.keys()].filter((slot) => firsts[slot] !== -1);
  const longest = starts.reduce((most, slot) => {
    let count = 1;
    while (wanted[slot + count * stride] === wanted[slot]) count += 1;
    return Math.max(most, count);
  }, 1);
  for (const count of [powerOfTwoFrom(longest), longest]) {
    const filled = new Int32Array(row).fill(-1);
    const lands = (slot: number, copy: number): boolean => {
      const target = (slot + copy * stride) % row;
      const isFree = filled[target] === -1 && [-1, wanted[slot]].includes(wanted[target] ?? -1);
      filled[target] = wanted[slot] ?? -1;
      return isFree;
    };
    if (
      count * starts.length <= row &&
      starts.every((slot) => Array.from({ length: count }).every((_, copy) => lands(slot, copy)))
    )
      return { count, spills: filled.some((element, slot) => element !== (wanted[slot] ?? -1)) };
  }
  return null;
}
