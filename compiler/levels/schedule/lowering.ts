import { routesFor } from './routes.ts';
import { Scheduler } from './scheduler.ts';
import { type Diagnostic, type DiagnosticCode, Problem } from '../../../formats/common/diagnostic.ts';
import { counted, shownScale } from '../../../formats/common/words.ts';
import type { Rewritten } from '../../arrays/rewrite.ts';
import { withFrames } from '../../frames.ts';
import { AlreadyReported } from '../../front/problems.ts';
import { type CallNode, isClient, itemAt, type Node, wholeRangeOf } from '../../graph/nodes.ts';
import { revealsUnder } from '../../graph/walks.ts';
import { magnitude } from '../../interval.ts';
import type { Circuit, Located } from '../../layout/circuit.ts';
import { isPackable } from '../../layout/roles.ts';
import type { Term } from '../../layout/terms/term.ts';
import { Plan } from '../../plan.ts';
import type { Step } from '../../program.ts';
import { Builder } from '../../steps/builder.ts';
import type { Chain } from '../../steps/chain.ts';
import type { Refusal } from '../../steps/refusal.ts';
import { CallWriter } from './calls.ts';
import { CkksArithmetic } from './ckks.ts';
import { Emitter, Shortfall } from './emitter.ts';
import { IntegerArithmetic } from './integer.ts';

export interface LoweringOptions {
  /** For trying parameters out: slips of bookkeeping pass, as no parameters would mend them. */
  trial?: boolean;
  uniformScales?: boolean;
  /** A bound on a value's slots, to use in place of its range. */
  magnitudeOf?: (node: Node) => number;
}

/** The steps that hold a value. */
export interface Lowered {
  steps: Step[];
  /** Null for a value in the leading slots of its one step. */
  located: Located | null;
}

const TOO_SHORT: ReadonlySet<DiagnosticCode> = new Set([
  'chain-exhausted',
  'scale-out-of-bounds',
  'value-out-of-range',
]);

/** The pass from a circuit to steps, line by line, under one set of parameters. */
export class Lowering {
  readonly plan: Plan;
  readonly chain: Chain;
  readonly circuit: Circuit;
  readonly builder: Builder;
  readonly emitter: Emitter;
  readonly arithmetic: CkksArithmetic | IntegerArithmetic;
  readonly scheduler: Scheduler;
  readonly writer: CallWriter;
  readonly diagnostics: Diagnostic[];
  private readonly graph: Rewritten;
  private readonly sizes: Map<Node, number>;
  private readonly results = new Map<Node, Lowered | null>();
  private readonly reported = new Set<Problem>();

  constructor(
    plan: Plan,
    chain: Chain,
    { trial = false, uniformScales = false, magnitudeOf }: LoweringOptions,
  ) {
    this.plan = plan;
    this.chain = chain;
    this.graph = plan.graphUnder(chain);
    this.circuit = plan.circuitUnder(chain);
    this.builder = new Builder(chain);
    this.emitter = new Emitter(this.builder);
    this.writer = new CallWriter(this.builder, this.graph.nodes, plan, trial);
    this.diagnostics = this.writer.refusals;
    this.sizes = new Map(
      magnitudeOf && plan.checked.nodes.map((node) => [this.graph.of(node), magnitudeOf(node)]),
    );
    this.arithmetic =
      chain.scheme === 'ckks'
        ? new CkksArithmetic(this.emitter, uniformScales)
        : new IntegerArithmetic(this.emitter);
    this.scheduler = new Scheduler({
      store: this.circuit.store,
      emitter: this.emitter,
      arithmetic: this.arithmetic,
      routes: trial ? new Map() : routesFor(this.circuit.terms, plan, chain),
      stepOfCall: (node) => this.readyStep(node),
      stepOfPacking: (term) => this.narrowed(term.node, this.writer.packing(term)),
    });
  }

  run(): this {
    const inputs = Map.groupBy(this.graph.nodes.filter(isPackable), ({ value }) => value);
    for (const [value, { node, span, name }] of this.graph.values.entries()) {
      if (!node || this.diagnostics.some(({ code }) => code === 'limit')) continue;
      this.builder.place = { value, line: span.line, span, label: name, group: null };
      // The client makes every packing of an input, so they stand at its line, whoever reads them.
      for (const term of (inputs.get(value) ?? []).flatMap(this.circuit.packingsOf))
        this.reporting(node, () => this.scheduler.stepOf(term));
      for (const secret of isClient(node) ? revealsUnder(node).flatMap(({ operands }) => operands) : [node])
        if (this.circuit.hasSteps(secret)) this.reporting(secret, () => this.lower(secret));
    }
    return this;
  }

  /** For a node of the script. Null where it, or what it is computed from, could not be compiled. */
  resultOf(node: Node | null): Lowered | null {
    return (node && this.results.get(this.graph.of(node))) ?? null;
  }

  /** For a node of the simplified graph, where it lies in steps that were made for the sake of others. */
  heldOf(node: Node): Lowered | null {
    if (this.results.has(node)) return this.results.get(node) ?? null;
    const located = this.circuit.held(node);
    const steps = located.tiles.flatMap(({ term }) => this.scheduler.knownStepOf(term) ?? []);
    return steps.length > 0 && steps.length === located.tiles.length ? { steps, located } : null;
  }

  private reporting({ span }: Node, work: () => unknown): void {
    try {
      work();
    } catch (error) {
      if (error instanceof Problem && !this.reported.has(error)) this.diagnostics.push(error.at(span));
      if (error instanceof Problem) this.reported.add(error);
      else if (!(error instanceof AlreadyReported)) throw error;
    }
  }

  private readyStep(node: Node): Step {
    const step = this.leadingStep(node);
    if (step.status !== 'ready') throw new AlreadyReported();
    return step;
  }

  /** As a call takes it. */
  private leadingStep(node: Node): Step {
    if (node.type === 'formula' && !this.circuit.isLeading(node))
      return itemAt(this.computed(node, [this.circuit.sources.exposedTermOf(node)], [node.length]), 0);
    return itemAt(this.lower(node).steps, 0);
  }

  private narrowed(node: Node, step: Step): Step {
    step.forecast.magnitude = Math.min(step.forecast.magnitude, this.sizes.get(node) ?? Infinity);
    return step;
  }

  private lower(node: Node): Lowered {
    const known = this.results.get(node);
    if (known === null || node.type === 'data') throw new AlreadyReported();
    if (known) return known;
    this.results.set(node, null);
    const located = this.circuit.isLeading(node) ? null : this.circuit.locate(node);
    const steps = located
      ? this.computed(
          node,
          located.tiles.map(({ term }) => term),
          located.tiles.map(({ elements }) => elements.length),
        )
      : node.type === 'call'
        ? [this.call(node)]
        : this.computed(node, [this.circuit.sources.exposedTermOf(node)], [node.length]);
    const lowered = { steps: steps.map((step) => this.narrowed(node, step)), located };
    this.results.set(node, lowered);
    return lowered;
  }

  private call(node: CallNode): Step {
    const operands = node.operands.map((operand) => this.leadingStep(operand));
    return this.writer.call(node, operands, magnitude(wholeRangeOf(this.circuit.sources.extentOf(node))));
  }

  private computed(node: Node, terms: readonly Term[], lengths: readonly number[]): Step[] {
    const { builder, scheduler, circuit } = this;
    const first = builder.steps.length;
    const stepOf = (term: Term, index: number): Step => {
      const step = circuit.demands(node).exposed ? scheduler.settled(term) : scheduler.stepOf(term);
      if (step.id >= first && step.reason !== null)
        Object.assign(step, {
          label: node.label,
          result: { ...step.result, length: itemAt(lengths, index) },
        });
      return step;
    };
    try {
      return builder.at({ span: node.span, label: `part of ${node.label}` }, () => terms.map(stepOf));
    } catch (error) {
      const depth = terms.reduce((most, term) => Math.max(most, term.depth), 0);
      throw error instanceof Shortfall ? this.shortfall(node, depth, error.refusal) : error;
    }
  }

  private shortfall({ label, span, within }: Node, depth: number, { code, message, seal }: Refusal): Problem {
    const { top, scale } = this.chain;
    if (!TOO_SHORT.has(code))
      return new Problem(code, withFrames(message.replaceAll(/part of /g, 'a step of '), within), {
        span,
        seal,
      });
    const lack =
      depth > top
        ? `it takes ${counted(depth, 'level')}, and coeff_modulus gives ${top} (one for each prime but the first and the last)`
        : `at the scale ${shownScale(scale ?? 1)}, its values outgrow what is left of coeff_modulus`;
    return new Problem(
      'too-deep',
      withFrames(`These parameters are too small for ${label}: ${lack}.`, within),
      { span },
    );
  }
}
