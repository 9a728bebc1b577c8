// A worst case through a network is far too careful. So what comes from inputs with samples is forecast from those.
import type { Scalar } from '../../../formats/common/values.ts';
import { sampleRuns } from '../../arrays/simplify.ts';
import { itemAt, type Node, rangeOf } from '../../graph/nodes.ts';
import { magnitude } from '../../interval.ts';
import type { Circuit } from '../../layout/circuit.ts';
import { inOrder } from '../../layout/tiles.ts';
import type { Data, Step } from '../../program.ts';
import { type Noisy, Simulation } from '../../steps/noise/simulation.ts';
import { Lowering } from './lowering.ts';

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

function picked(values: ArrayLike<Scalar>, places: ArrayLike<number>): number[] {
  const found: number[] = [];
  for (let index = 0; index < places.length; index += 1) found.push(Number(values[places[index] ?? 0] ?? 0));
  return found;
}

/** The slots that the client reads, of each step that is decrypted. Errors in the others harm nothing. */
function slotsRead(lowering: Lowering): Map<Step, number[]> {
  const { plan, chain } = lowering;
  const read = new Map<Step, number[]>();
  for (const node of plan.targets(chain).keys()) {
    const { steps = [], located = null } = lowering.resultOf(node) ?? {};
    for (const step of steps) if (!read.has(step)) read.set(step, []);
    for (const place of located?.positions ?? inOrder(node.length)) {
      const step = steps[Math.floor(place / chain.slots)];
      if (step) read.get(step)?.push(place % chain.slots);
    }
  }
  return read;
}

/** What each `encode` of an input holds in one run. Null for an input with no samples: it may be anything in its range. */
function inputsIn(
  { plan, writer, chain }: Lowering,
  run: ReadonlyMap<Node, readonly Scalar[]>,
): Map<Step, Data | null> {
  const graph = plan.graphUnder(chain);
  const given = new Map(plan.checked.samples.keys().map((node) => [graph.of(node), run.get(node) ?? []]));
  const data = new Map<Step, Data | null>();
  for (const [node, encryptions] of writer.inputs) {
    const all = given.get(node);
    for (const { encode, elements } of encryptions) {
      const values = all && (elements ? picked(all, elements) : [...all]);
      const single =
        values && encode.data?.kind === 'number' && ({ kind: 'number', value: itemAt(values, 0) } as const);
      data.set(encode, single || (values ? { kind: 'list', values } : null));
    }
  }
  return data;
}

function simulate(
  steps: readonly Step[],
  simulation: Simulation,
  inputs: ReadonlyMap<Step, Data | null>,
  see: (step: Step, result: Noisy) => void,
): void {
  const lastReader = new Map(
    steps.flatMap(({ id, operands }) => [id, ...operands].map((each) => [each, id] as const)),
  );
  const results = new Map<number, Noisy>();
  simulation.newKey();
  for (const step of steps) {
    const [operands, data] = [step.operands.flatMap((id) => results.get(id) ?? []), inputs.get(step)];
    const isKnown = step.status === 'ready' && data !== null && operands.length === step.operands.length;
    const result = isKnown ? simulation.step(step, operands, data) : null;
    if (result) {
      results.set(step.id, result);
      see(step, result);
    }
    for (const id of [step.id, ...step.operands]) {
      const done = lastReader.get(id) === step.id && results.get(id);
      if (done && results.delete(id)) simulation.release(done);
    }
  }
}

/** Where nothing rotates, the slots past all data are alike, and one stands for them. */
function slotsInPlay({ builder: { steps }, chain }: Lowering, read: ReadonlyMap<Step, number[]>): number {
  if (steps.some(({ galoisSteps }) => galoisSteps?.length)) return chain.slots;
  const ends = [
    ...steps.map(({ data }) => (data && data.kind !== 'number' ? data.values.length : 0)),
    ...[...read.values()].flat(),
  ];
  return Math.min(chain.slots, 1 + ends.reduce((most, end) => Math.max(most, end), 0));
}

/** By the id of each step. */
function seenOnSamples(lowering: Lowering): Map<number, Seen> {
  const { plan, chain, builder } = lowering;
  const count = Math.min(16, Math.max(2, Math.floor(EFFORT / (builder.steps.length * chain.slots))));
  const [runs, read] = [sampleRuns(plan.checked, count), slotsRead(lowering)];
  const simulation = new Simulation(chain, slotsInPlay(lowering, read));
  const seen = new Map<number, Seen>();
  const see = (step: Step, { values, errors }: Noisy): void => {
    if (step.result.kind !== 'ciphertext') return;
    const [{ error = 0, largest = 0 } = {}, slots] = [seen.get(step.id), read.get(step)];
    const size = largestIn(values);
    const own = slots
      ? largestIn(new Float64Array(picked(errors, slots))) + READING_ERROR * size
      : largestIn(errors);
    seen.set(step.id, { error: Math.max(error, own), largest: Math.max(largest, size) });
  };
  for (let run = 0; run < count; run += 1)
    simulate(builder.steps, simulation, inputsIn(lowering, itemAt(runs, run % runs.length)), see);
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
