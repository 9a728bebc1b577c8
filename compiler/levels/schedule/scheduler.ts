import type { CallNode } from '../../graph/nodes.ts';
import { hull, magnitude } from '../../interval.ts';
import { balancedParts, balancedProduct } from '../../layout/terms/balance.ts';
import type { TermStore } from '../../layout/terms/store.ts';
import type { Term, TermOf, TermOrigin } from '../../layout/terms/term.ts';
import type { Step } from '../../program.ts';
import type { Arithmetic, Emitter } from './emitter.ts';
import type { Routes } from './routes.ts';

export interface Backend {
  store: TermStore;
  emitter: Emitter;
  arithmetic: Arithmetic;
  routes: Routes;
  stepOfCall: (node: CallNode) => Step;
  stepOfPacking: (term: TermOf<'packed'>) => Step;
}

/** The pass from terms to SEAL calls. Each term is computed once, when it is first needed. */
export class Scheduler {
  /** The steps whose noise is more than what follows them was fitted to bear, by what factor. */
  readonly excessNoise = new Map<Step, number>();
  /** The operations that have steps, each with its number. */
  readonly groups = new Map<TermOrigin, number>();
  private readonly backend: Backend;
  private readonly steps = new Map<Term, Step>();

  constructor(backend: Backend) {
    this.backend = backend;
  }

  stepOf(term: Term): Step {
    const step = this.steps.get(term) ?? this.during(term, () => this.compute(term));
    step.forecast.magnitude = Math.min(step.forecast.magnitude, magnitude(hull(term.range, term.pad)));
    this.steps.set(term, step);
    return step;
  }

  /** Makes no call. */
  knownStepOf(term: Term): Step | undefined {
    return this.steps.get(term);
  }

  /** As a call or the client takes it. */
  settled(term: Term): Step {
    const step = this.stepOf(term);
    return this.during(term, () => this.backend.arithmetic.settle(step));
  }

  private during({ origin, kind }: Term, work: () => Step): Step {
    if (!origin || kind === 'packed') return work();
    const group = this.groups.get(origin) ?? this.groups.size;
    this.groups.set(origin, group);
    const { within, label } = origin.node;
    return this.backend.emitter.builder.at(
      { group, ...(within.at(-1)?.kind === 'layer' && { label: `part of ${label}` }) },
      work,
    );
  }

  private compute(term: Term): Step {
    const { store, arithmetic, stepOfCall, stepOfPacking } = this.backend;
    switch (term.kind) {
      case 'source':
        return this.asCiphertext(stepOfCall(term.node));
      case 'packed':
        return stepOfPacking(term);
      case 'sum':
        return this.sum(term);
      case 'product':
        return this.stepOf(balancedProduct(store, term.factors));
      case 'pair':
        return arithmetic.product(this.stepOf(term.left), this.stepOf(term.right));
      case 'rotation':
        return this.rotation(term);
      case 'fixed':
        return this.fixed(term);
    }
  }

  private asCiphertext(step: Step): Step {
    const { emitter } = this.backend;
    const { kind, ntt } = step.result;
    if (kind === 'cleartext')
      return this.asCiphertext(
        emitter.make({ op: 'encode', operands: [step] }, 'these numbers are only known in the run'),
      );
    if (kind === 'plaintext')
      return emitter.make(
        { op: 'encrypt', operands: [step] },
        'a plaintext of unknown contents cannot be encoded anew at other levels and scales',
      );
    if (ntt === (emitter.chain.scheme !== 'bfv')) return step;
    return emitter.make(
      { op: ntt ? 'transform_from_ntt' : 'transform_to_ntt', operands: [step] },
      'back to the form that this scheme computes in',
    );
  }

  private sum(term: TermOf<'sum'>): Step {
    const { store, emitter, arithmetic } = this.backend;
    if (term.parts.length === 0) return emitter.encrypted(term.constant);
    const addends = balancedParts(store, term).map((part) => ({
      step: this.stepOf(part.term),
      factor: part.factor,
    }));
    const smallest = addends.map(({ step, factor }) => ({ step: emitter.smallest(step), factor }));
    return emitter.completed(arithmetic.sum(smallest), term.constant);
  }

  private rotation({ term, step, why }: TermOf<'rotation'>): Step {
    const { emitter, routes } = this.backend;
    const operand = emitter.relinearized(this.stepOf(term), 'a rotation takes two');
    if (step === 0) return emitter.make({ op: 'rotate_columns', operands: [operand] }, why);
    const op = emitter.chain.scheme === 'ckks' ? 'rotate_vector' : 'rotate_rows';
    const route = routes.get(step);
    const reason = route ? `${why}, in ${route.length} turns, which spares a key for ${step}` : why;
    return (route ?? [step]).reduce(
      (before, argument) => emitter.make({ op, operands: [before], argument }, reason),
      operand,
    );
  }

  private fixed({ term, settled, absorbs, range, pad }: TermOf<'fixed'>): Step {
    const inner = this.stepOf(term);
    inner.forecast.magnitude = Math.min(inner.forecast.magnitude, magnitude(hull(range, pad)));
    const step = settled ? this.backend.arithmetic.settle(inner) : inner;
    if (absorbs === null) return step;
    this.excessNoise.set(step, (step.forecast.error ?? 0) / absorbs);
    step.forecast.error = 0;
    return step;
  }
}
