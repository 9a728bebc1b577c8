// Layouts as data: which element lies in which slot of which ciphertext.
import type { Layout, Shape } from '../graph/model.ts';
import { periodsOf } from '../graph/ranges.ts';
import { leading, type SlotSet, slotSetOf } from './terms/slot-set.ts';
import type { Term } from './terms/term.ts';

/** One ciphertext of an array. */
export interface Tile {
  elements: Int32Array;
  term: Term;
}

export interface Placed {
  tiles: Tile[];
  why: string;
}

export function elementsBy(length: number, at: (slot: number) => number): Int32Array {
  const elements = new Int32Array(length);
  for (let slot = 0; slot < length; slot += 1) elements[slot] = at(slot);
  return elements;
}

/** From 0 to under the modulus. Held to 32 bits, since `%` on what may be a float is a call many times as slow. */
export function wrapped(place: number, modulus: number): number {
  const rest = ((place | 0) % (modulus | 0)) | 0;
  return rest < 0 ? rest + modulus : rest;
}

export function inOrder(length: number, first = 0): Int32Array {
  return elementsBy(length, (slot) => first + slot);
}

/** With each element renamed. -1 drops it. */
export function relabelled(elements: Int32Array, rename: (element: number) => number): Int32Array {
  return elementsBy(elements.length, (slot) => {
    const element = elements[slot] ?? -1;
    return element < 0 ? -1 : rename(element);
  });
}

export function holdsAny(elements: Int32Array): boolean {
  return elements.some((element) => element >= 0);
}

/** Row by row, and with no row split over two ciphertexts that need not be. */
export function rowByRow(shape: Shape, slots: number): Layout {
  const periods = periodsOf(shape);
  const length = periods.at(-1) ?? 1;
  const row = Math.min(periods[1] ?? 1, length);
  const each = row <= slots && row < length ? slots - (slots % row) : slots;
  return Array.from({ length: Math.ceil(length / each) }, (_, tile) =>
    inOrder(Math.min(each, length - tile * each), tile * each),
  );
}

/** The least power of two after which all these repeat, all round a row of `row` slots. */
export function ringOf(layout: Layout, row: number): number {
  const repeats = (elements: Int32Array, period: number): boolean => {
    for (let slot = 0; slot < period; slot += 1)
      if ((elements[slot] ?? -1) !== (elements[slot + period] ?? -1)) return false;
    return elements.length <= row;
  };
  let ring = row;
  while (ring > 1 && layout.every((elements) => repeats(elements, ring / 2))) ring /= 2;
  return ring;
}

/** The first `ring` slots, again and again. */
export function allRound(elements: Int32Array, ring: number, row: number): Int32Array {
  return ring >= row ? elements : elementsBy(row, (slot) => elements[slot % ring] ?? -1);
}

/** The tiles that add an element to those before them. Null where some of the `length` elements lie in none. */
export function coverOf<Each extends { elements: Int32Array }>(
  tiles: readonly Each[],
  length: number,
): Each[] | null {
  const seen = new Uint8Array(length);
  const adding = tiles.filter(({ elements }) => {
    const adds = elements.some((element) => seen[element] === 0);
    for (const element of adds ? elements : []) if (element >= 0) seen[element] = 1;
    return adds;
  });
  return seen.includes(0) ? null : adding;
}

function hashOf(items: Int32Array): number {
  let hash = items.length;
  for (let index = 0; index < items.length; index += 1)
    hash = Math.imul(hash ^ (items[index] ?? 0) ^ (hash >>> 13), 0x2c1b_3c6d);
  return hash;
}

function areEqual(a: Int32Array, b: Int32Array): boolean {
  for (let slot = 0; slot < a.length; slot += 1) if (a[slot] !== b[slot]) return false;
  return a.length === b.length;
}

/** Makes equal tiles one object, so that comparing two, or looking one up, costs nothing. */
export class TilePool {
  private readonly byHash = new Map<number, Int32Array[]>();
  private readonly numbers = new Map<Int32Array, number>();
  private readonly sets = new Map<Int32Array, SlotSet>();

  /** Without the unused slots at its end. */
  intern(given: Int32Array): Int32Array {
    if (this.numbers.has(given)) return given;
    const elements = given.subarray(0, given.findLastIndex((element) => element >= 0) + 1);
    const hash = hashOf(elements);
    const alike = this.byHash.get(hash) ?? [];
    const known = alike.find((other) => areEqual(other, elements));
    if (known) return known;
    this.byHash.set(hash, [...alike, elements]);
    this.numbers.set(elements, this.numbers.size);
    return elements;
  }

  keyOf(elements: Int32Array): string {
    return `#${this.numbers.get(this.intern(elements))}`;
  }

  /** The slots that hold an element. */
  usedBy(given: Int32Array): SlotSet {
    const elements = this.intern(given);
    if (!elements.includes(-1)) return leading(elements.length);
    const pattern = this.sets.has(elements) ? elements : this.intern(relabelled(elements, () => 0));
    const set =
      this.sets.get(pattern) ??
      slotSetOf(
        Uint8Array.from(pattern, (element) => element + 1),
        this.keyOf(pattern),
      );
    this.sets.set(pattern, set).set(elements, set);
    return set;
  }
}
