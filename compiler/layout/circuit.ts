import { Problem } from '../../formats/common/diagnostic.ts';
import { resolutionOf, type Tolerances } from '../arrays/tolerance.ts';
import type { Settings } from '../front/settings/settings.ts';
import { callBounds } from '../graph/call-bounds.ts';
import {
  applyRule,
  type CallNode,
  type Checked,
  type FormulaNode,
  itemAt,
  type Node,
  pairOf,
  rangeOf,
  valuesOf,
} from '../graph/nodes.ts';
import { hull, overlap } from '../interval.ts';
import type { Approximation } from '../program.ts';
import { factorCount, MULTIPLICATIONS } from '../steps/call.ts';
import { type Demands, widthOf } from './demand.ts';
import { constant } from './terms/algebra.ts';
import { type Approximated, plotted } from './terms/approximate.ts';
import { simplest } from './terms/coefficient.ts';
import { recognisePolynomial } from './terms/recognise.ts';
import { termRules } from './terms/rules.ts';
import { spread, zeroPadded } from './terms/slots.ts';
import type { TermStore } from './terms/store.ts';
import { log2Ceiling, padFrom, type Term } from './terms/term.ts';

export interface Ingredients {
  checked: Checked;
  settings: Settings;
  store: TermStore;
  demands: Demands;
  tolerances: Tolerances;
}

const ARITHMETIC = new Set(['add', 'subtract', 'multiply', 'negate', 'power']);

/** The script's formulas as terms. It depends on the degree and the plain modulus, and on no other parameter. */
export class Circuit {
  readonly store: TermStore;
  readonly approximations: Approximation[] = [];
  private readonly given: Ingredients;
  private readonly named: Set<Node | null>;
  private readonly terms = new Map<Node, Term | Problem>();
  /** Calls with what their unused slots really hold: a formula before them may have left more there than it means. */
  private readonly actual = new Map<Node, Node>();

  constructor(given: Ingredients) {
    this.given = given;
    this.store = given.store;
    this.named = new Set(given.checked.values.map((value) => value.node));
    for (const node of given.checked.nodes) {
      try {
        if (node.type !== 'data')
          this.terms.set(node, node.type === 'call' ? this.ofCall(node) : this.ofFormula(node));
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        error.details.span ??= node.span;
        this.terms.set(node, error);
      }
    }
  }

  /** As formulas take it. Throws the problem that kept it, or an operand, from being made. */
  termOf(node: Node): Term {
    if (node.type === 'data')
      return constant(this.store, simplest(valuesOf(node.data).map(this.store.reduce)));
    const term = this.terms.get(node);
    if (!term || term instanceof Problem) throw term ?? new RangeError(`${node.label} has no term`);
    return term;
  }

  /** As calls and outputs take it: with zeros in whatever they read past its length. */
  exposedTermOf(node: Node): Term {
    const term = this.termOf(node);
    return !node.fills && this.given.demands(node).read > node.length
      ? zeroPadded(this.store, term, node.length)
      : term;
  }

  /** The most levels that any value takes. */
  get depth(): number {
    return this.terms
      .values()
      .reduce((most, term) => (term instanceof Problem ? most : Math.max(most, term.depth)), 0);
  }

  /** A call as it really is in all slots. */
  shapeOf(node: Node): Node {
    return this.actual.get(node) ?? node;
  }

  private operandShape(node: Node): Node {
    if (node.type !== 'formula') return this.shapeOf(node);
    const shape = this.actual.get(node) ?? {
      ...node,
      pad: hull(node.pad, padFrom(this.exposedTermOf(node), node.length)),
    };
    this.actual.set(node, shape);
    return shape;
  }

  private ofCall(node: CallNode): Term {
    const operands = node.operands.map((operand) => this.operandShape(operand));
    const tainted = operands.some((operand, index) => operand !== node.operands[index]);
    if (tainted)
      this.actual.set(node, { ...node, pad: hull(node.pad, callBounds({ ...node, operands }).pad) });
    const demand = this.given.demands(node);
    const filled = tainted ? widthOf(node, demand) : Infinity;
    const multiplies =
      MULTIPLICATIONS.has(node.op) && (node.op !== 'multiply_plain' || this.store.modulus === null);
    const before =
      node.kind === 'ciphertext' ? node.operands.map((operand) => this.termOf(operand).depth) : [];
    const depth = Math.max(0, ...before) + Number(multiplies) + log2Ceiling(factorCount(node));
    return this.store.source(node, {
      width: node.fills ? filled : node.length,
      range: rangeOf(node),
      pad: this.shapeOf(node).pad,
      depth,
    });
  }

  private operandTerm(operand: Node, user: FormulaNode, width: number): Term {
    const term = this.termOf(operand);
    const whole =
      operand.type === 'formula' && ARITHMETIC.has(operand.formula.op) && !ARITHMETIC.has(user.formula.op);
    const tidy = whole ? recognisePolynomial(this.store, term) : term;
    if (operand.length > 1) return tidy;
    return spread(
      this.store,
      tidy,
      user.formula.op === 'matvec' ? itemAt(user.formula.rows, 0).length : width,
    );
  }

  private ofFormula(node: FormulaNode): Term {
    const { store, tolerances, settings, demands } = this.given;
    const longest = Math.max(node.length, ...node.operands.map((operand) => operand.length));
    if (longest > store.slots)
      throw new Problem(
        'too-many-values',
        `This formula works on ${longest} values, and degree ${2 * store.row} has ${store.slots} slots.`,
      );
    const width = widthOf(node, demands(node));
    const [a, b] = pairOf(node.operands.map((operand) => this.operandTerm(operand, node, width)));
    const record = (name: string, x: Term, { term, fit }: Approximated): Term => {
      const place = { value: node.value, span: node.span, name, depth: term.depth - x.depth };
      if (fit)
        this.approximations.push({
          ...place,
          range: fit.range,
          degrees: fit.degrees,
          error: fit.error,
          curve: plotted(fit),
        });
      return term;
    };
    const made = applyRule(termRules, node.formula, {
      store,
      node,
      a,
      b,
      width,
      tolerances,
      resolution: resolutionOf(node, settings),
      record,
    });
    const term = node.length === 1 ? spread(store, made, width) : made;
    if (!this.named.has(node) && !demands(node).exposed) return term;
    // Each line is a value of its own, which can be looked at, so nothing is folded across lines.
    const tidy = ARITHMETIC.has(node.formula.op) ? recognisePolynomial(store, term) : term;
    const line = store.fix(tidy, {
      range: store.modulus === null ? overlap(tidy.range, rangeOf(node)) : rangeOf(node),
    });
    store.lines.add(line);
    return line;
  }
}
