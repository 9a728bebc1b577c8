// The layout pass. Operations that move slots choose a layout by cost. All others work in the layout that is asked of them.
import { Problem } from '../../formats/common/diagnostic.ts';
import { withFrames } from '../frames.ts';
import type { Layout } from '../graph/model.ts';
import { type FormulaNode, itemAt, type Node, rangeOf, valuesOf } from '../graph/nodes.ts';
import { isApproximated, isElementwise } from '../graph/operations/index.ts';
import { overlap } from '../interval.ts';
import type { Approximation, Group } from '../program.ts';
import { Ledger } from './cost.ts';
import { type Demands, widthOf } from './demand.ts';
import { spread } from './leading.ts';
import { Converter } from './methods/conversion.ts';
import { elementwiseTile } from './methods/elementwise.ts';
import { gatherTile, naturalGather } from './methods/gather.ts';
import { placeLinear } from './methods/linear.ts';
import { placeMatmul } from './methods/matmul.ts';
import { placeTotal } from './methods/total.ts';
import type { Planner } from './planner.ts';
import { isArithmetic, type Roles } from './roles.ts';
import { Sources } from './sources.ts';
import { constant } from './terms/algebra.ts';
import { type Approximated, plotted } from './terms/approximate.ts';
import { listOver, simplest } from './terms/coefficient.ts';
import { recognisePolynomial } from './terms/recognise.ts';
import type { TermStore } from './terms/store.ts';
import type { Term, TermOrigin } from './terms/term.ts';
import { coverOf, inOrder, type Placed, rowByRow, type Tile, TilePool } from './tiles.ts';

function kindOf({ formula }: FormulaNode): Group['kind'] {
  if (isApproximated(formula) || formula.op === 'polyval') return 'polynomial';
  return isElementwise(formula) || formula.op === 'fitted'
    ? 'arithmetic'
    : ({ gather: 'conversion', total: 'total', linear: 'linear map', matmul: 'matrix product' } as const)[
        formula.op
      ];
}

export class Placer implements Planner {
  readonly store: TermStore;
  readonly demands: Demands;
  readonly roles: Roles;
  readonly pool = new TilePool();
  readonly ledger = new Ledger();
  readonly sources: Sources;
  readonly approximations = new Map<Node, Approximation>();
  /** Why each operation that moves slots does it as it does. */
  readonly methodWhy = new Map<Node, string>();
  /** The nodes that have one layout of their own. */
  private readonly placed = new Map<Node, Placed | Problem>();
  private readonly fetched = new Map<Node, Map<Int32Array, Term>>();
  private readonly converters = new Map<Node, Converter>();
  private readonly naturals = new Map<Node, { decided: number; layout: Layout | null }>();
  private readonly origins = new Map<Node, TermOrigin[]>();

  constructor(store: TermStore, demands: Demands, roles: Roles) {
    this.store = store;
    this.demands = demands;
    this.roles = roles;
    this.sources = new Sources(this, roles);
  }

  isFree = (node: Node): boolean => this.roles.isFree(node);
  isLeading = (node: Node): boolean => this.roles.isLeading(node);

  during<Result>(node: Node, kind: Group['kind'], work: () => Result): Result {
    const known = this.origins.get(node) ?? [];
    const [outer, origin] = [this.store.origin, known.find((each) => each.kind === kind) ?? { node, kind }];
    this.origins.set(node, known.includes(origin) ? known : [...known, origin]);
    this.store.origin = origin;
    try {
      return work();
    } catch (error) {
      if (error instanceof Problem && !error.details.span)
        [error.details.span, error.message] = [node.span, withFrames(error.message, node.within)];
      throw error;
    } finally {
      this.store.origin = outer;
    }
  }

  record(node: FormulaNode, name: string, x: Term, { term, fit }: Approximated): Term {
    if (!fit || this.approximations.has(node)) return term;
    const { range, degrees, error } = fit;
    this.approximations.set(node, {
      value: node.value,
      span: node.span,
      name,
      depth: term.depth - x.depth,
      range,
      degrees,
      error,
      curve: plotted(fit),
    });
    return term;
  }

  /** Gives a node its own layout, which the program will surely compute. A problem is kept for whoever asks for it. */
  place(node: Node): void {
    try {
      const placed =
        node.type === 'formula'
          ? this.during(node, kindOf(node), () => this.ofFormula(node))
          : this.sources.ofCall(node);
      this.ledger.take(placed.tiles.map(({ term }) => term));
      this.placed.set(node, placed);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.placed.set(node, error);
    }
  }

  /** Throws the problem that kept it, or an operand, from being made. */
  placedOf(node: Node): Placed | undefined {
    const placed = this.placed.get(node);
    if (placed instanceof Problem) throw placed;
    return placed;
  }

  /** The tiles of a node that the program computes so far. */
  heldTiles(node: Node): Tile[] {
    const own = this.placedOf(node)?.tiles ?? [];
    const fetched =
      own.length > 0
        ? []
        : Array.from(this.fetched.get(node) ?? [], ([elements, term]) => ({ elements, term }));
    return [...own, ...fetched.filter(({ term }) => this.ledger.has(term))];
  }

  /** It is asked for each tile and walks all of them, so it is kept until more is decided. */
  naturalLayout(node: Node): Layout | null {
    const [known, decided] = [this.naturals.get(node), this.ledger.size + this.placed.size];
    if (known?.decided === decided) return known.layout;
    const layout = this.findNatural(node)?.map((elements) => this.pool.intern(elements)) ?? null;
    this.naturals.set(node, { decided, layout });
    return layout;
  }

  private findNatural(node: Node): Layout | null {
    const held = this.placedOf(node)?.tiles ?? coverOf(this.heldTiles(node), node.length);
    if (held) return held.map(({ elements }) => elements);
    if (node.type !== 'formula') return null;
    if (node.stored) return this.sources.storedLayout(node);
    if (node.formula.op === 'gather') return naturalGather(this, node, node.formula.index);
    // The deepest operand stays where it is, and the others pay for a conversion with a level that they have to spare.
    const depthOf = (operand: Node): number => (this.isFree(operand) ? -1 : this.roles.heightOf(operand));
    const whole = node.operands.filter(
      (operand) => operand.type !== 'data' && operand.length === node.length,
    );
    return (
      whole
        .toSorted((a, b) => depthOf(b) - depthOf(a))
        .values()
        .map((operand) => this.naturalLayout(operand))
        .find(Boolean) ?? null
    );
  }

  /** All of a node, in the layout that comes easiest. */
  whole(node: Node): Placed {
    const natural = this.naturalLayout(node);
    const layout = (natural ?? rowByRow(node.shape, this.store.slots)).map((elements) =>
      this.pool.intern(elements),
    );
    const why = natural
      ? 'It stays in the slots where its operand lies, so nothing has to move.'
      : 'Nothing asks for another layout, so it lies row by row.';
    return (
      this.placedOf(node) ?? {
        tiles: layout.map((elements) => ({ elements, term: this.computed(node, elements) })),
        why,
      }
    );
  }

  fetch = (node: Node, given: Int32Array): Term => {
    const elements = this.pool.intern(given);
    if (node.type === 'data') return this.ofData(valuesOf(node.data), elements);

    if (this.placed.has(node)) return this.fromPlaced(node, elements);
    const known = this.fetched.get(node)?.get(elements);
    if (known || node.type === 'call' || node.stored || node.formula.op === 'gather')
      return known ?? this.computed(node, elements);
    return this.computedOrMoved(node, elements);
  };

  /** An array that has a layout, and comes straight from an input, may be cheaper to compute anew than to move. */
  private fromPlaced(node: Node, elements: Int32Array): Term {
    if (this.roles.isPackable(node))
      return this.converterOf(node).served(elements) ?? this.computed(node, elements);
    const mayRepeat =
      node.type === 'formula' &&
      isArithmetic(node) &&
      !this.isLeading(node) &&
      node.operands.some((operand) => operand.length === node.length && this.isFree(operand));
    if (!mayRepeat) return this.move(node, elements);
    return this.converterOf(node).served(elements) ?? this.cheaperOf(node, elements, true);
  }

  private cheaperOf(node: Node, elements: Int32Array, likelyComputed: boolean): Term {
    const tile = (term: Term): Placed => ({ tiles: [{ elements, term }], why: '' });
    const choices = [() => tile(this.computed(node, elements)), () => tile(this.move(node, elements))];
    return (
      this.ledger.cheapest(likelyComputed ? choices : choices.toReversed())?.tiles[0]?.term ??
      this.computed(node, elements)
    );
  }

  private computedOrMoved(node: Node, elements: Int32Array): Term {
    const natural = this.naturalLayout(node);
    if (!natural || natural.includes(elements)) return this.computed(node, elements);
    return this.cheaperOf(node, elements, this.isFree(node));
  }

  move = (node: Node, elements: Int32Array): Term => {
    if (node.type === 'data' || (node.length === 1 && !this.placed.has(node)))
      return node.type === 'data'
        ? this.fetch(node, elements)
        : this.computed(node, this.pool.intern(elements));
    const converter = this.converterOf(node);
    const { term } = itemAt(converter.tiles, 0);
    return this.during(node, 'conversion', () =>
      node.length === 1 && this.isLeading(node)
        ? spread(this.store, term, this.pool.intern(elements).length)
        : converter.convert(elements),
    );
  };

  private converterOf(node: Node): Converter {
    const converter =
      this.converters.get(node) ?? new Converter(this, this.whole(node).tiles, node.length, rangeOf(node));
    this.converters.set(node, converter);
    return converter;
  }

  private ofData(values: readonly (bigint | number)[], elements: Int32Array): Term {
    const { store, pool } = this;
    if (values.length === 1) return constant(store, itemAt(values, 0));
    return constant(
      store,
      simplest(listOver(pool.usedBy(elements), (slot) => values[elements[slot] ?? 0] ?? 0, store.reduce)),
    );
  }

  /** A tile of a node that has no layout of its own, made from its operands in just those slots. */
  private computed(node: Node, elements: Int32Array): Term {
    const known = this.fetched.get(node) ?? new Map<Int32Array, Term>();
    this.fetched.set(node, known);
    const term =
      known.get(elements) ??
      (node.type === 'formula'
        ? this.during(node, kindOf(node), () => this.tileOf(node, elements))
        : this.sources.packed(node, elements));
    known.set(elements, term);
    return term;
  }

  private tileOf(node: FormulaNode, elements: Int32Array): Term {
    const { formula } = node;
    if (node.stored) return this.sources.storedTile(node, elements);
    if (formula.op === 'gather') return this.asLine(node, gatherTile(this, node, formula.index, elements));
    if (!isElementwise(formula) && formula.op !== 'fitted')
      throw new TypeError(`${node.label} has no layout yet`);
    return this.asLine(node, elementwiseTile(this, node, formula, elements));
  }

  /** Each line is a value of its own, which can be looked at, so nothing is folded across lines. */
  private asLine(node: FormulaNode, term: Term): Term {
    const { store } = this;
    const { named, exposed, readers } = this.demands(node);
    const ends = named || exposed || readers.values().some((reader) => !isArithmetic(reader));
    const tidy = ends && isArithmetic(node) ? recognisePolynomial(store, term) : term;
    if (!named && !exposed && !node.assumed) return tidy;
    const line = store.fix(tidy, {
      range: store.modulus === null ? overlap(tidy.range, rangeOf(node)) : rangeOf(node),
    });
    if (named || exposed) store.lines.add(line);
    return line;
  }

  private byMethod(node: FormulaNode): Placed | null {
    const { formula } = node;
    const operand = itemAt(node.operands, 0);
    if (formula.op === 'total') return placeTotal(this, node, operand, formula);
    if (formula.op === 'linear') return placeLinear(this, node, operand, formula.matrix);
    return formula.op === 'matmul' ? placeMatmul(this, node, formula) : null;
  }

  private ofFormula(node: FormulaNode): Placed {
    const { store, pool } = this;
    const made = this.byMethod(node);
    if (made) this.methodWhy.set(node, made.why);
    const finished = ({ tiles, why }: Placed): Placed => ({
      why,
      tiles: tiles.map(({ elements, term }) => ({
        elements: pool.intern(elements),
        term: this.asLine(node, term),
      })),
    });
    if (!this.isLeading(node)) return made ? finished(made) : this.whole(node);
    const width = Math.min(store.slots, widthOf(node, this.demands(node)));
    const elements = pool.intern(node.length === 1 ? new Int32Array(width) : inOrder(width));
    const why = made?.why ?? 'A list lies in the leading slots.';
    if (!made)
      return {
        tiles: [
          {
            elements,
            term:
              node.length === 1
                ? spread(store, this.computed(node, elements), width)
                : this.computed(node, elements),
          },
        ],
        why,
      };
    const converter = new Converter(this, made.tiles, node.length, rangeOf(node));
    const { term, elements: own } = itemAt(made.tiles, 0);
    const isSpread = node.length === 1 && !own.includes(-1);
    return finished({
      tiles: [{ elements, term: isSpread ? spread(store, term, width) : converter.convert(elements) }],
      why,
    });
  }
}
