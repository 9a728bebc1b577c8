import { type Diagnostic, type DiagnosticCode, Problem } from '../../../formats/common/diagnostic.ts';
import { counted, shownScale } from '../../../formats/common/words.ts';
import type { StoredValue } from '../../../formats/seal/model.ts';
import { readValue } from '../../../formats/seal/read.ts';
import { AlreadyReported, attached } from '../../front/scope.ts';
import { type CallNode, type FormulaNode, type Node, wholeRangeOf } from '../../graph/nodes.ts';
import { magnitude } from '../../interval.ts';
import type { Circuit } from '../../layout/circuit.ts';
import type { Plan } from '../../plan.ts';
import type { Step } from '../../program.ts';
import { Builder } from '../../steps/builder.ts';
import { ENCRYPTIONS } from '../../steps/call.ts';
import type { Chain } from '../../steps/chain.ts';
import { magnitudeOf } from '../../steps/noise/magnitude.ts';
import type { Refusal } from '../../steps/refusal.ts';
import { CkksArithmetic } from './ckks.ts';
import { Emitter, Shortfall } from './emitter.ts';
import { IntegerArithmetic } from './integer.ts';
import { Scheduler } from './scheduler.ts';

export interface LoweringOptions {
  /** For trying parameters out: slips of bookkeeping pass, as no parameters would mend them. */
  trial?: boolean;
  uniformScales?: boolean;
  /** A bound on a value's slots, to use in place of its range. */
  magnitudeOf?: (node: Node) => number;
}

const TOO_SHORT: ReadonlySet<DiagnosticCode> = new Set([
  'chain-exhausted',
  'scale-out-of-bounds',
  'value-out-of-range',
]);

/** A checked script as steps, under one set of parameters. */
export class Lowering {
  readonly plan: Plan;
  readonly chain: Chain;
  readonly circuit: Circuit;
  readonly builder: Builder;
  readonly emitter: Emitter;
  readonly arithmetic: CkksArithmetic | IntegerArithmetic;
  readonly scheduler: Scheduler;
  readonly diagnostics: Diagnostic[] = [];
  /** The user's call behind a step. */
  readonly calls = new Map<Step, CallNode>();
  private readonly options: LoweringOptions;
  private readonly results = new Map<Node, Step | null>();
  private readonly reported = new Set<Problem>();
  private readonly encrypted: Set<Node>;

  constructor(plan: Plan, chain: Chain, options: LoweringOptions) {
    this.plan = plan;
    this.chain = chain;
    this.options = options;
    this.circuit = plan.circuitUnder(chain);
    this.builder = new Builder(chain);
    this.emitter = new Emitter(this.builder);
    this.arithmetic =
      chain.scheme === 'ckks'
        ? new CkksArithmetic(this.emitter, options.uniformScales ?? false)
        : new IntegerArithmetic(this.emitter);
    this.scheduler = new Scheduler({
      store: this.circuit.store,
      emitter: this.emitter,
      arithmetic: this.arithmetic,
      stepOfCall: (node) => this.readyStep(node),
    });
    this.encrypted = new Set(
      plan.checked.nodes.flatMap((node) =>
        node.type === 'call' && ENCRYPTIONS.has(node.op) ? node.operands : [],
      ),
    );
    for (const [value, { node, span, name }] of plan.checked.values.entries()) {
      this.builder.place = { value, line: span.line, span, label: name };
      if (node && !this.diagnostics.some(({ code }) => code === 'limit')) this.line(node);
    }
  }

  /** Null where it, or what it is computed from, could not be compiled. */
  stepOf(node: Node | null): Step | null {
    return (node && this.results.get(node)) ?? null;
  }

  private line(node: Node): void {
    try {
      if (node.type !== 'data') this.lower(node);
    } catch (error) {
      if (error instanceof Problem && !this.reported.has(error)) this.diagnostics.push(error.at(node.span));
      if (error instanceof Problem) this.reported.add(error);
      else if (!(error instanceof AlreadyReported)) throw error;
    }
  }

  private readyStep(node: Node): Step {
    const step = this.lower(node);
    if (step.status !== 'ready') throw new AlreadyReported();
    return step;
  }

  private lower(node: Node): Step {
    const known = this.results.get(node);
    if (known === null || node.type === 'data') throw new AlreadyReported();
    if (known) return known;
    const outer = this.builder.place;
    this.results.set(node, null);
    const step = node.type === 'call' ? this.call(node) : this.formula(node);
    this.builder.place = outer;
    step.forecast.magnitude = Math.min(step.forecast.magnitude, this.options.magnitudeOf?.(node) ?? Infinity);
    this.results.set(node, step);
    return step;
  }

  private formula(node: FormulaNode): Step {
    const { builder, scheduler, arithmetic } = this;
    const first = builder.steps.length;
    const term = this.circuit.exposedTermOf(node);
    builder.place = { ...builder.place, span: node.span, label: `part of ${node.label}` };
    try {
      const raw = scheduler.stepOf(term);
      const step = this.plan.demands(node).exposed ? arithmetic.settle(raw) : raw;
      if (step.id >= first && step.reason !== null)
        Object.assign(step, { label: node.label, result: { ...step.result, length: node.length } });
      return step;
    } catch (error) {
      throw error instanceof Shortfall ? this.shortfall(node, term.depth, error.refusal) : error;
    }
  }

  private shortfall({ label, span }: FormulaNode, depth: number, { code, message, seal }: Refusal): Problem {
    const { top, scale } = this.chain;
    if (!TOO_SHORT.has(code))
      return new Problem(code, message.replaceAll(/part of /g, 'a step of '), { span, seal });
    const lack =
      depth > top
        ? `it takes ${counted(depth, 'level')}, and coeff_modulus gives ${top} (one for each prime but the first and the last)`
        : `at the scale ${shownScale(scale ?? 1)}, its values outgrow what is left of coeff_modulus`;
    return new Problem('too-deep', `These parameters are too small for ${label}: ${lack}.`, { span });
  }

  private stored({ file, span }: CallNode): StoredValue | undefined {
    try {
      return file === undefined
        ? undefined
        : readValue(file, attached(this.plan.files, file, span), this.chain);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      error.details.span = span;
      if (!this.options.trial) throw error;
      return undefined;
    }
  }

  private call(node: CallNode): Step {
    const { builder } = this;
    const { op, argument, data, file, options } = node;
    const operands = node.operands.map((operand) => this.lower(operand));
    const draft = builder.draft({
      op,
      argument,
      data,
      file,
      operands,
      scale: options.scale,
      level: options.level,
      stored: this.stored(node),
    });
    Object.assign(draft.result, { length: node.length }, this.chain.batching && { encoding: node.encoding });
    const skipped = operands.some((operand) => operand.status !== 'ready');
    const refusal = skipped
      ? undefined
      : draft.refusals.find(({ cure }) => cure === 'parameters' || !this.options.trial);
    const range = magnitude(wholeRangeOf(this.circuit.shapeOf(node)));
    const size = ENCRYPTIONS.has(op) ? range : Math.min(range, magnitudeOf(draft.call));
    builder.place = { ...builder.place, span: node.span, label: node.label };
    const step = builder.add(draft, skipped ? 'skipped' : refusal ? 'refused' : 'ready', null, size);
    this.calls.set(step, node);
    // A formula may use the user's own plaintext, unless that holds an input, which generated code can replace.
    if (op === 'encode' && !this.encrypted.has(node)) builder.share(draft, step);
    if (refusal) this.refuse(step, refusal);
    return step;
  }

  private refuse({ id, span }: Step, { code, message, seal }: Refusal): void {
    this.diagnostics.push({ code, severity: 'error', span, step: id, message, seal, fixes: [] });
  }
}
