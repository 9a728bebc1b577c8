// The layout stage: from the array graph to arithmetic on whole ciphertexts, and where each value is read from.
import { Problem } from '../../formats/common/diagnostic.ts';
import type { SealParameters } from '../../formats/parameters/model.ts';
import { type Checked, type FormulaNode, isClient, isOp, itemAt, type Node } from '../graph/nodes.ts';
import { locator } from '../graph/operations/gather.ts';
import type { Approximation } from '../program.ts';
import { type Demands, findDemands } from './demand.ts';
import { Placer } from './placer.ts';
import { findRoles, mostSlotsUnder } from './roles.ts';
import type { Sources } from './sources.ts';
import { TermStore } from './terms/store.ts';
import { operandsOf, type Term, type TermOf } from './terms/term.ts';
import { type Placed, relabelled, type Tile } from './tiles.ts';

/** The tiles of an array, and for each element its tile's index times the slot count, plus its slot. */
export interface Located extends Placed {
  positions: Int32Array;
}

/** It depends on the degree and the plain modulus, and on no other parameter. */
export interface Circuit {
  store: TermStore;
  demands: Demands;
  sources: Sources;
  approximations: Approximation[];
  /** The most levels that any value takes. */
  depth: number;
  /** Every term that the program computes. */
  terms: readonly Term[];
  /** Whether it lies in the leading slots of one ciphertext. */
  isLeading: (node: Node) => boolean;
  /** False for data, and for a plaintext that is too long for one, and of which only the data is read. */
  hasSteps: (node: Node) => boolean;
  /** For what is named or decrypted, and not in the leading slots. Throws the problem that kept it from being made. */
  locate: (node: Node) => Located;
  /** Where the program has a node without being asked for it. Empty for one that is merged into what reads it. */
  held: (node: Node) => Located;
  /** What the client packs of an input. */
  packingsOf: (input: Node) => Term[];
}

const ZERO_ELEMENT = -1;
const NOWHERE = -2;
const AS_NEEDED = 'It is computed in the slots where the next operation needs it.';
const IN_ORDER =
  'Nothing asks for another layout, so the client packs it row by row, in as many ciphertexts as that takes.';
const PACKED = 'The client packs it as the operations that read it need it.';

function located({ tiles, why }: Placed, length: number, slots: number): Located {
  const positions = new Int32Array(length).fill(NOWHERE);
  const kept: Tile[] = [];
  for (const tile of tiles) {
    const first = kept.length * slots;
    if (tile.elements.some((element) => positions[element] === NOWHERE)) kept.push(tile);
    tile.elements.forEach((element, slot) => {
      if (positions[element] === NOWHERE) positions[element] = first + slot;
    });
  }
  return { tiles: kept, why, positions };
}

/** The client unpacks, so a view that is only decrypted moves nothing. */
function locatedView(placer: Placer, node: FormulaNode, index: Int32Array | null): Located {
  const { slots } = placer.store;
  const parts = node.operands.map((operand) => locate(placer, operand));
  const [find, tiles] = [
    locator(node.operands),
    new Map<Tile, { number: number; names: Map<number, number> }>(),
  ];
  const positions = new Int32Array(node.length).map((_, element) => {
    const at = index ? (index[element] ?? -1) : element;
    const [operand, own] = at < 0 ? [0, -1] : find(at);
    const place = itemAt(parts, operand).positions[own] ?? ZERO_ELEMENT;
    const tile = itemAt(parts, operand).tiles[Math.floor(place / slots)];
    if (!tile) return place;
    const entry = tiles.get(tile) ?? { number: tiles.size, names: new Map<number, number>() };
    tiles
      .set(tile, entry)
      .get(tile)
      ?.names.set(tile.elements[place % slots] ?? -1, element);
    return entry.number * slots + (place % slots);
  });
  const renamed = Array.from(tiles, ([{ term, elements }, { names }]) => ({
    term,
    elements: relabelled(elements, (own) => names.get(own) ?? -1),
  }));
  return {
    tiles: renamed,
    positions,
    why: index
      ? 'It only renames the elements of its operand, so they stay where they lie.'
      : itemAt(parts, 0).why,
  };
}

function locate(placer: Placer, node: Node): Located {
  const isView =
    isOp(node, 'gather') &&
    placer.roles.isLazy(node) &&
    !node.stored &&
    node.operands.every(({ type }) => type !== 'data');
  const view = isView ? locatedView(placer, node, node.formula.index) : null;
  return view?.tiles.length
    ? view
    : located(explained(placer, node, placer.whole(node)), node.length, placer.store.slots);
}

/** The reason of the nearest operation that asked for a layout. */
function whyPacked(placer: Placer, input: Node): string {
  const reached = new Set([input]);
  for (const node of reached) {
    const why = placer.methodWhy.get(node);
    if (why) return `The client packs it for ${node.label}. ${why}`;
    for (const reader of placer.demands(node).readers) reached.add(reader);
  }
  const isInOrder = placer
    .heldTiles(input)
    .every(({ elements }) =>
      elements.every((element, slot) => element < 0 || element === (elements[0] ?? 0) + slot),
    );
  return isInOrder ? IN_ORDER : PACKED;
}

/** Arithmetic leaves the elements where they are, so the reason is that of the operation that put them there. */
function explained(placer: Placer, node: Node, { tiles, why }: Placed): Placed {
  const reached = new Set([node]);
  for (const each of reached) {
    const method = placer.methodWhy.get(each);
    if (method && placer.heldTiles(each)[0]?.elements === tiles[0]?.elements) {
      const isOwn = each === node || (each.within.length > 0 && each.within === node.within);
      return { tiles, why: isOwn ? method : `It stays in the slots where ${each.label} left it. ${method}` };
    }
    if (!method)
      for (const operand of each.operands) if (operand.length === node.length) reached.add(operand);
  }
  return { tiles, why };
}

/** A line that is not decrypted shows what later lines had made of it, and is computed for its own sake only if that is nothing. */
function locateLine(placer: Placer, node: Node): Located {
  const held = placer.roles.isLazy(node) ? placer.heldTiles(node) : [];
  const isUnread = held.length === 0 && node.type === 'formula' && node.stored && placer.roles.isLazy(node);
  const tiles = isUnread ? [...placer.sources.storedConverter(node).tiles] : held;
  const why = node.type === 'call' ? whyPacked(placer, node) : AS_NEEDED;
  return tiles.length > 0
    ? located(explained(placer, node, { tiles, why }), node.length, placer.store.slots)
    : locate(placer, node);
}

export function layOut(
  graph: Checked,
  parameters: Pick<SealParameters, 'scheme' | 'degree' | 'plainModulus'>,
): Circuit {
  const [store, demands] = [new TermStore(parameters), findDemands(graph)];
  const roles = findRoles(graph.nodes, demands, store.slots, mostSlotsUnder(parameters.scheme));
  const placer = new Placer(store, demands, roles);
  const secrets = graph.nodes.filter((node) => !isClient(node));
  for (const node of secrets) if (!roles.isLazy(node)) placer.place(node);
  const places = new Map<Node, Located | Problem>();
  const find = (node: Node, how: typeof locate): void => {
    try {
      const found = how(placer, node);
      placer.ledger.take(found.tiles.map(({ term }) => term));
      places.set(node, found);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      places.set(node, error);
    }
  };
  const arrays = secrets.filter(
    (node) => !roles.isLeading(node) && (node.type === 'formula' || roles.isPackable(node)),
  );
  const isDecrypted = (node: Node): boolean =>
    graph.outputs.some((output) => output.node === node) || demands(node).readers.values().some(isClient);
  for (const node of arrays.filter(isDecrypted)) find(node, locate);
  for (const node of arrays.toReversed())
    if (!places.has(node) && demands(node).named) find(node, locateLine);
  placer.sources.refuseUnsent();
  const { terms } = placer.ledger;
  const packings = Map.groupBy(
    terms.filter((term): term is TermOf<'packed'> => term.kind === 'packed'),
    ({ node }): Node => node,
  );
  // A list that is only read in other packings need not be encrypted as it stands.
  const held = new Set(
    places.values().flatMap((place) => (place instanceof Problem ? [] : place.tiles.map(({ term }) => term))),
  );
  const repacked = new Set<Node>();
  const read = new Set(terms.flatMap(operandsOf));
  for (const [input, own] of packings) {
    const [source] = placer.placedOf(input)?.tiles ?? [];
    if (!source || read.has(source.term) || demands(input).exposed || held.has(source.term)) continue;
    repacked.add(input);
    places.set(
      input,
      located(
        { tiles: own.map((term) => ({ term, elements: term.elements })), why: whyPacked(placer, input) },
        input.length,
        store.slots,
      ),
    );
  }
  return {
    store,
    demands,
    terms,
    sources: placer.sources,
    isLeading: (node) => roles.isLeading(node) && !repacked.has(node),
    hasSteps: (node) => node.type === 'formula' || roles.isLeading(node) || roles.isPackable(node),

    approximations: [...placer.approximations.values()],
    depth: terms.reduce((most, { depth }) => Math.max(most, depth), 0),
    locate(node) {
      const found = places.get(node) ?? locate(placer, node);
      if (found instanceof Problem) throw found;
      return found;
    },
    held: (node) =>
      located(
        explained(placer, node, { tiles: placer.heldTiles(node), why: AS_NEEDED }),
        node.length,
        store.slots,
      ),
    packingsOf: (input) => (packings.get(input) ?? []).toSorted((a, b) => a.id - b.id),
  };
}
