// Where the elements of a named value lie, asked both ways.
import type { Layout } from '../../compiler/graph/model.ts';
import type { Input, NamedValue, Placement, Program } from '../../compiler/program.ts';
import { slotCount } from '../../formats/parameters/facts.ts';

export interface Place {
  /** An index in the placement's `steps`. */
  tile: number;
  slot: number;
}

export interface SlotCensus {
  elements: number;
  copies: number;
  padding: number;
}

const NOWHERE = -2;

function inOrder(length: number): Int32Array {
  return new Int32Array(length).map((_, slot) => slot);
}

function firstPositions(layout: Layout, length: number, slots: number): Int32Array {
  const positions = new Int32Array(length).fill(NOWHERE);
  for (const [tile, elements] of layout.entries())
    elements.forEach((element, slot) => {
      if (positions[element] === NOWHERE) positions[element] = tile * slots + slot;
    });
  return positions;
}

/** A placement leaves out the ciphertexts that only repeat elements, but the client has to send them. */
export function inputPlacement({ tiles, values }: Input, slots: number): Omit<Placement, 'why'> {
  const layout = tiles.map(({ elements }) => elements ?? inOrder(values.length));
  const steps = tiles.map(({ encryptStep }) => encryptStep);
  return { steps, layout, positions: firstPositions(layout, values.length, slots) };
}

/** Null for what is in no ciphertext: data, and what the client computes. */
export function placementOf(program: Program, value: NamedValue): Placement | null {
  const { placement, step, length, node, kind } = value;
  if (step === null || kind === 'client') return null;
  if (!placement) {
    const positions = inOrder(length);
    const why = 'It lies row after row, in the leading slots.';
    return { steps: [step], layout: [positions], positions, why };
  }
  const operation = program.graph[node ?? -1]?.operation;
  const input = operation?.op === 'input' && program.inputs[operation.input];
  return input ? { ...placement, ...inputPlacement(input, slotCount(program.parameters)) } : placement;
}

export function elementAt({ layout }: Placement, { tile, slot }: Place): number {
  return layout[tile]?.[slot] ?? -1;
}

/** The place that it is read from comes first, and then its copies. */
export function placesOf({ layout, positions }: Placement, element: number, slots: number): Place[] {
  const first = positions[element] ?? -1;
  if (first < 0) return [];
  const places = [{ tile: Math.floor(first / slots), slot: first % slots }];
  for (const [tile, elements] of layout.entries())
    for (let slot = elements.indexOf(element); slot >= 0; slot = elements.indexOf(element, slot + 1))
      if (tile * slots + slot !== first) places.push({ tile, slot });
  return places;
}

export function isCopyAt(placement: Placement, place: Place, slots: number): boolean {
  const element = elementAt(placement, place);
  return element >= 0 && placement.positions[element] !== place.tile * slots + place.slot;
}

export function censusOf({ layout, positions }: Placement, slots: number): SlotCensus {
  let [elements, copies] = [0, 0];
  for (const [tile, own] of layout.entries())
    own.forEach((element, slot) => {
      if (positions[element] === tile * slots + slot) elements += 1;
      else if (element >= 0) copies += 1;
    });
  return { elements, copies, padding: layout.length * slots - elements - copies };
}
