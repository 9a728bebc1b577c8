import type { Parameters } from '../../../formats/parameters/model.ts';
import type { Plan } from '../../plan.ts';
import { levelOf, scaleOf } from '../../steps/call.ts';
import { chainOf } from '../../steps/chain.ts';
import { CkksArithmetic } from './ckks.ts';
import { forecastFromSamples } from './forecast.ts';
import { Lowering, type LoweringOptions } from './lowering.ts';

export function lowestLevelUsed({ builder, chain }: Lowering): number {
  return builder.steps.reduce(
    (least, step) => (step.result.level === null ? least : Math.min(least, levelOf(step))),
    chain.top,
  );
}

/** A prime is a little under its power of two, and each square doubles the gap. Over many levels that adds up. */
function drifts({ builder, chain }: Lowering): boolean {
  return builder.steps.some(
    (step) =>
      step.reason !== null &&
      step.op === 'rescale_to_next' &&
      Math.abs(Math.log2(scaleOf(step) / (chain.scale ?? 1))) > 2.5,
  );
}

function cost(lowering: Lowering): number {
  return 1000 * lowering.diagnostics.length + 100 * Number(drifts(lowering)) - lowestLevelUsed(lowering);
}

/** Compiles with as few steps as it can, and again with uniform scales if that made two of them clash. */
function scheduled(plan: Plan, parameters: Parameters, options: LoweringOptions): Lowering {
  const chain = chainOf(parameters);
  const lean = new Lowering(plan, chain, options).run();
  const { arithmetic } = lean;
  if (!(arithmetic instanceof CkksArithmetic)) return lean;
  if (
    arithmetic.wastedLevels === 0 &&
    !drifts(lean) &&
    !lean.diagnostics.some(({ code }) => code === 'too-deep')
  )
    return lean;
  const uniform = new Lowering(plan, chain, { ...options, uniformScales: true }).run();
  return cost(uniform) < cost(lean) ? uniform : lean;
}

export function lower(plan: Plan, parameters: Parameters, options: LoweringOptions = {}): Lowering {
  const lowering = scheduled(plan, parameters, options);
  if (parameters.scheme === 'ckks' && plan.checked.samples.size > 0) forecastFromSamples(lowering);
  return lowering;
}
