import type { Diagnostic, DiagnosticCode } from '../../../formats/common/diagnostic.ts';
import { approximationsShare, countApproximations } from '../../arrays/tolerance.ts';
import { Plan } from '../../plan.ts';
import type { Step } from '../../program.ts';
import { scaleOf } from '../../steps/call.ts';
import { levelAt } from '../../steps/chain.ts';
import type { Lowering } from '../schedule/lowering.ts';

/** The noise budget that chosen parameters keep in hand, over a model that already errs on the safe side. */
export const BUDGET_MARGIN = 6;

/** Faults that only another degree or plain modulus would mend, and no other chain of primes. */
const APART_FROM_CHAIN: ReadonlySet<DiagnosticCode> = new Set([
  'too-many-values',
  'no-batching',
  'bad-rotation',
  'invalid-parameters',
  'limit',
]);

export interface Verdict {
  /** A step that the chain cannot carry at all. */
  refusal: Diagnostic | null;
  /** True where something else stops the script, whatever the chain. */
  blocked: boolean;
  /** The bits by which noise, or the size of a value, passes what is allowed. Not above zero where all is well. */
  shortBy: number;
  /** The first step that falls short. */
  step: Step | null;
}

type Measure = [step: Step, shortBy: number];

/** Endless noise comes from a call that no parameters would save, and is left out. */
function integerMeasures({ builder }: Lowering): Measure[] {
  const steps = builder.steps.filter(
    (step) => step.status === 'ready' && Number.isFinite(builder.budgetOf(step)),
  );
  return steps.map((step) => [step, BUDGET_MARGIN - builder.budgetOf(step)]);
}

/** The bits that a step's values take. Those from a file are unknown, and are taken to be modest. */
export function valueBits(lowering: Lowering, step: Step): number {
  const loads =
    step.forecast.magnitude === Infinity && lowering.builder.steps.some(({ op }) => op === 'load');
  return Math.log2(loads ? 256 : Math.max(1, step.forecast.magnitude));
}

export function overflowMeasures(lowering: Lowering): Measure[] {
  return lowering.builder.steps
    .filter((step) => step.status === 'ready' && step.result.level !== null)
    .map((step) => [
      step,
      valueBits(lowering, step) +
        Math.log2(scaleOf(step)) +
        1.5 -
        levelAt(lowering.chain, step.result.level).log,
    ]);
}

export function precisionMeasures(lowering: Lowering, plan: Plan): Measure[] {
  const { chain, scheduler, builder } = lowering;
  const approximations = countApproximations(plan.checked);
  const loads = builder.steps.some(({ op }) => op === 'load');
  const ofOutputs = Array.from(plan.targets(chain)).flatMap(([node, target]) => {
    const share = approximations(node) > 0 ? 1 - approximationsShare(node) : node.sampled === null ? 0.5 : 1;
    return (lowering.resultOf(node)?.steps ?? [])
      .filter(({ status, forecast }) => status === 'ready' && !(loads && forecast.error === Infinity))
      .map((step): Measure => [step, Math.log2((step.forecast.error ?? 0) / (share * target))]);
  });
  return [
    ...Array.from(scheduler.excessNoise, ([step, excess]): Measure => [step, Math.log2(excess)]),
    ...ofOutputs,
  ];
}

export function worstOf(measures: readonly Measure[]): number {
  return measures.reduce(
    (most, [, shortBy]) => Math.max(most, Number.isNaN(shortBy) ? Infinity : shortBy),
    -Infinity,
  );
}

/** `plan` may ask for another precision than the one that was lowered. */
export function judge(lowering: Lowering, plan = lowering.plan): Verdict {
  const { chain, diagnostics, emitter } = lowering;
  const apart = ({ code }: Diagnostic): boolean =>
    APART_FROM_CHAIN.has(code) || (code === 'value-out-of-range' && chain.scheme !== 'ckks');
  // Unlike a little too much noise, an overflow is never a near miss.
  const overflows = (): Measure[] =>
    overflowMeasures(lowering).map(([step, bits]) => [step, bits > 0 ? Infinity : -Infinity]);
  const measures =
    chain.scheme === 'ckks'
      ? [...overflows(), ...precisionMeasures(lowering, plan)]
      : integerMeasures(lowering);
  const failing = measures.filter(([, shortBy]) => !(shortBy <= 0)).map(([step]) => step);
  return {
    refusal: diagnostics.find((diagnostic) => !apart(diagnostic)) ?? null,
    blocked: diagnostics.some(apart),
    shortBy: emitter.leftUnrelinearized ? Infinity : worstOf(measures),
    step: failing.toSorted((a, b) => a.id - b.id)[0] ?? null,
  };
}
