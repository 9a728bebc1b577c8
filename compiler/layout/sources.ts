// Where terms start: the user's calls, inputs that the client packs, and ciphertexts whose layout is written down.
import { Problem } from '../../formats/common/diagnostic.ts';
import { elementName } from '../../formats/common/words.ts';
import { callBounds } from '../graph/call-bounds.ts';
import type { Layout } from '../graph/model.ts';
import {
  type CallNode,
  fills,
  type FormulaNode,
  itemAt,
  type Node,
  rangeOf,
  wholeRangeOf,
} from '../graph/nodes.ts';
import { rangeAt } from '../graph/ranges.ts';
import { hull, ZERO } from '../interval.ts';
import { factorCount, MULTIPLICATIONS } from '../steps/call.ts';
import { widthOf } from './demand.ts';
import { Converter } from './methods/conversion.ts';
import type { Planner } from './planner.ts';
import type { Roles } from './roles.ts';
import { zeroPadded } from './terms/masks.ts';
import { leading } from './terms/slot-set.ts';
import { log2Ceiling, padOutside, type Term } from './terms/term.ts';
import { coverOf, inOrder, type Placed, rowByRow } from './tiles.ts';

export class Sources {
  private readonly planner: Planner;
  private readonly roles: Roles;
  /** Calls with what their unused slots really hold: a formula before them may have left more there than it means. */
  private readonly actual = new Map<Node, Node>();
  private readonly stored = new Map<Node, Converter>();
  private readonly unsent = new Map<Term, Problem>();
  private readonly terms = new Map<Node, Term>();

  constructor(planner: Planner, roles: Roles) {
    this.planner = planner;
    this.roles = roles;
  }

  /** A call as it really is in all slots. */
  extentOf(node: Node): Node {
    return this.actual.get(node) ?? node;
  }

  /** As calls and outputs take it: in the leading slots, with zeros in whatever they read past its length. */
  exposedTermOf(node: Node): Term {
    const known = this.terms.get(node) ?? this.planner.during(node, 'conversion', () => this.exposed(node));
    this.planner.ledger.take([known]);
    this.terms.set(node, known);
    return known;
  }

  private exposed(node: Node): Term {
    const { store, demands, move, fetch } = this.planner;
    if (node.length > store.slots) {
      const message = `A call works on one ciphertext, and ${node.label} has ${node.length} values, where degree ${2 * store.row} has ${store.slots} slots. Write a formula, which takes any size.`;
      throw new Problem('too-many-values', message);
    }
    const elements = fills(node)
      ? new Int32Array(Math.min(store.slots, widthOf(node, demands(node))))
      : inOrder(node.length);
    const term = (this.roles.isLeading(node) ? move : fetch)(node, elements);
    return !fills(node) && demands(node).read > node.length
      ? zeroPadded(store, term, leading(node.length))
      : term;
  }

  private operandExtent(node: Node): Node {
    if (node.type !== 'formula') return this.extentOf(node);
    const extent = this.actual.get(node) ?? {
      ...node,
      pad: hull(node.pad, padOutside(this.exposedTermOf(node), leading(node.length))),
    };
    this.actual.set(node, extent);
    return extent;
  }

  ofCall(node: Node): Placed {
    if (node.type !== 'call') throw new TypeError(`${node.label} is no call`);
    const { store, demands, pool } = this.planner;
    const operands = node.operands.map((operand) => this.operandExtent(operand));
    const tainted = operands.some((operand, index) => operand !== node.operands[index]);
    if (tainted)
      this.actual.set(node, { ...node, pad: hull(node.pad, callBounds({ ...node, operands }).pad) });
    const width = Math.min(
      store.slots,
      !fills(node) ? node.length : tainted ? widthOf(node, demands(node)) : Infinity,
    );
    const term = store.source(node, {
      used: leading(width),
      range: rangeOf(node),
      pad: this.extentOf(node).pad,
      depth: this.depthOf(node),
    });
    this.terms.set(node, term);
    return {
      tiles: [{ term, elements: pool.intern(fills(node) ? new Int32Array(1) : inOrder(width)) }],
      why: 'A call has its values in the leading slots.',
    };
  }

  private depthOf(node: CallNode): number {
    const multiplies =
      MULTIPLICATIONS.has(node.op) && (node.op !== 'multiply_plain' || this.planner.store.modulus === null);
    const before =
      node.kind === 'ciphertext' ? node.operands.map((operand) => this.terms.get(operand)?.depth ?? 0) : [];
    return Math.max(0, ...before) + Number(multiplies) + log2Ceiling(factorCount(node));
  }

  packed(node: Node, elements: Int32Array): Term {
    if (node.type !== 'call') throw new TypeError(`${node.label} is no input`);
    const { store, pool } = this.planner;
    const { ranges } = node;
    const held =
      ranges.low.length > 1
        ? [...new Set(elements.map((element) => (element < 0 ? -1 : element % ranges.low.length)))].filter(
            (at) => at >= 0,
          )
        : [0];
    const range = held.map((element) => rangeAt(ranges, element)).reduce(hull);
    return store.packed(node, elements, pool.keyOf(elements), {
      used: pool.usedBy(elements),
      range,
      pad: ZERO,
    });
  }

  storedConverter(node: FormulaNode): Converter {
    const { store, pool } = this.planner;
    const tileOf = (given: Int32Array, index: number): Placed['tiles'][number] => {
      const [call, elements] = [itemAt(node.operands, index), pool.intern(given)];
      const pad = node.stored?.padded ? ZERO : wholeRangeOf(this.extentOf(call));
      return {
        elements,
        term: store.fix(this.exposedTermOf(call), { used: pool.usedBy(elements), range: rangeOf(node), pad }),
      };
    };
    const converter =
      this.stored.get(node) ??
      new Converter(this.planner, (node.stored?.layout ?? []).map(tileOf), node.length, rangeOf(node));
    this.stored.set(node, converter);
    return converter;
  }

  /** An owner packs only the elements that their own script reads. The others are not known, and so not zero. */
  storedTile(node: FormulaNode, elements: Int32Array): Term {
    const { formula, stored, label, shape, span } = node;
    const places = stored?.padded && formula.op === 'gather' ? formula.index : null;
    const missing = elements.find((element) => places?.[element] === -1);
    const term = this.storedConverter(node).convert(elements);
    if (missing === undefined) return term;
    const marked = this.planner.store.fix(term, { settled: true });
    const message = `${elementName(label, shape, missing)} was not sent: a request holds only the values that its own script reads. Ask the owner for one whose script outputs ${label}.`;
    this.unsent.set(marked, new Problem('bad-data', message, { span }));
    return marked;
  }

  /** Tiles are made on trial too, so only those that the program computes count. */
  refuseUnsent(): void {
    for (const [term, problem] of this.unsent) if (this.planner.ledger.has(term)) throw problem;
  }

  /** An input that came row by row leaves the choice open, as it was for its owner. */
  storedLayout(node: FormulaNode): Layout | null {
    const converter = this.storedConverter(node);
    if (
      node.stored?.padded &&
      rowByRow(node.shape, this.planner.store.slots).every((elements) => converter.served(elements))
    )
      return null;
    const tiles = coverOf(converter.tiles, node.length) ?? (node.stored?.padded ? null : converter.tiles);
    return tiles?.map(({ elements }) => elements) ?? null;
  }
}
