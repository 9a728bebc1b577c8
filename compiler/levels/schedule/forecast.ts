// A worst case through a network is far too careful. So what comes from inputs with samples is forecast from those.
import { sampleRuns } from '../../arrays/samples.ts';
import { itemAt, rangeOf } from '../../graph/nodes.ts';
import { magnitude } from '../../interval.ts';
import type { Circuit } from '../../layout/circuit.ts';
import type { Step } from '../../program.ts';
import type { Noisy } from '../../steps/noise/simulation.ts';
import type { Lowering } from './lowering.ts';
import { picked, SimulatedRuns } from './simulated-runs.ts';

/** The forecast over the largest error that was drawn. docs/noise-model.md says how real runs compare. */
const ERROR_MARGIN = 3;
const MAGNITUDE_MARGIN = 2;
/** Decoding works in floats, and so does the cleartext that judges it. This is against the largest slot. */
const READING_ERROR = 2 ** -50;
/** About how many slots are worked out for one set of parameters, in 2 to 16 runs. */
const EFFORT = 16_000_000;

interface Seen {
  error: number;
  largest: number;
}

function largestIn(values: Float64Array): number {
  let largest = 0;
  for (let slot = 0; slot < values.length; slot += 1) {
    const size = Math.abs(values[slot] ?? 0);
    // Math.max takes several times as long.
    if (size <= largest) continue;
    if (Number.isNaN(size)) return NaN;
    largest = size;
  }
  return largest;
}

/** By the id of each step. */
function seenOnSamples(lowering: Lowering): Map<number, Seen> {
  const { plan, chain, builder } = lowering;
  const count = Math.min(16, Math.max(2, Math.floor(EFFORT / (builder.steps.length * chain.slots))));
  const [runs, simulated] = [sampleRuns(plan.checked, count), new SimulatedRuns(lowering)];
  const seen = new Map<number, Seen>();
  const see = (step: Step, { values, errors }: Noisy): void => {
    if (step.result.kind !== 'ciphertext') return;
    const [{ error = 0, largest = 0 } = {}, slots] = [seen.get(step.id), simulated.read.get(step)];
    const size = largestIn(values);
    const own = slots
      ? largestIn(new Float64Array(picked(errors, slots))) + READING_ERROR * size
      : largestIn(errors);
    seen.set(step.id, { error: Math.max(error, own), largest: Math.max(largest, size) });
  };
  for (let run = 0; run < count; run += 1) simulated.run(itemAt(runs, run % runs.length), see);
  return seen;
}

const lastSeen = new WeakMap<Circuit, { calls: string; seen: Map<number, Seen> }>();

/** The parameters that are chosen were mostly the last to be tried, and then with the same calls. */
function seenAgain(lowering: Lowering): Map<number, Seen> {
  const { circuit, chain, builder } = lowering;
  const calls = JSON.stringify([
    chain.primes.join(),
    builder.steps.map(({ op, status, operands, galoisSteps, result }) => [
      op,
      status,
      operands,
      galoisSteps,
      result.level,
      result.scale,
    ]),
  ]);
  const last = lastSeen.get(circuit);
  const seen = last?.calls === calls ? last.seen : seenOnSamples(lowering);
  lastSeen.set(circuit, { calls, seen });
  return seen;
}

/** Narrows the forecasts of a lowering to what drawn noise does on some of the samples, with a margin. */
export function forecastFromSamples(lowering: Lowering): void {
  const { plan, chain, builder, scheduler } = lowering;
  // A decrypted value must fit wherever its range allows, and not only where these few runs went.
  const ranges = new Map(
    plan
      .targets(chain)
      .keys()
      .flatMap((node) =>
        (lowering.resultOf(node)?.steps ?? []).map((step) => [step, magnitude(rangeOf(node))] as const),
      ),
  );
  for (const [id, { error, largest }] of seenAgain(lowering)) {
    const step = itemAt(builder.steps, id);
    step.forecast.error = Number.isNaN(error) ? Infinity : ERROR_MARGIN * error;
    step.forecast.magnitude = Math.min(
      step.forecast.magnitude,
      Math.max(MAGNITUDE_MARGIN * largest, ranges.get(step) ?? 0) || Infinity,
    );
    scheduler.excessNoise.delete(step);
  }
}
