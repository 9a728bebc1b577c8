// Runs a lowering's calls on plain slots, with drawn noise.
import type { Scalar } from '../../../formats/common/values.ts';
import type { Inputs } from '../../arrays/samples.ts';
import { type Checked, itemAt, type Node } from '../../graph/nodes.ts';
import { inOrder } from '../../layout/tiles.ts';
import type { Data, Step } from '../../program.ts';
import { type Noisy, Simulation } from '../../steps/noise/simulation.ts';
import type { Lowering } from './lowering.ts';

export function picked(values: ArrayLike<Scalar>, places: ArrayLike<number>): number[] {
  const found: number[] = [];
  for (let index = 0; index < places.length; index += 1) found.push(Number(values[places[index] ?? 0] ?? 0));
  return found;
}

/** For each element of a value, the step and the slot that it is read from. */
export function placesOf(lowering: Lowering, node: Node): { step: Step | undefined; slot: number }[] {
  const { slots } = lowering.chain;
  const { steps = [], located = null } = lowering.resultOf(node) ?? {};
  return Array.from(located?.positions ?? inOrder(node.length), (place) => ({
    step: steps[Math.floor(place / slots)],
    slot: place % slots,
  }));
}

function slotsRead(lowering: Lowering): Map<Step, number[]> {
  const read = new Map<Step, number[]>();
  for (const node of lowering.plan.targets(lowering.chain).keys()) {
    for (const step of lowering.resultOf(node)?.steps ?? []) if (!read.has(step)) read.set(step, []);
    for (const { step, slot } of placesOf(lowering, node)) if (step) read.get(step)?.push(slot);
  }
  return read;
}

/** A call has no sampled range to check. So an input that calls read may be anything in a range that was declared. */
function sampledInputs({ nodes, samples }: Checked): Node[] {
  const readByCalls = new Set(nodes.flatMap(({ type, operands }) => (type === 'call' ? operands : [])));
  return [...samples.keys()].filter((input) => input.assumed?.from === 'samples' || !readByCalls.has(input));
}

/** What each `encode` of an input holds in one run. Null for an input with no samples: it may be anything in its range. */
function inputsIn({ plan, writer, chain }: Lowering, run: Inputs): Map<Step, Data | null> {
  const graph = plan.graphUnder(chain);
  const given = new Map(sampledInputs(plan.checked).map((node) => [graph.of(node), run.get(node) ?? []]));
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

/** Where nothing rotates, the slots past all data are alike, and one stands for them. */
function slotsInPlay({ builder: { steps }, chain }: Lowering, read: ReadonlyMap<Step, number[]>): number {
  if (steps.some(({ galoisSteps }) => galoisSteps?.length)) return chain.slots;
  const ends = [
    ...steps.map(({ data }) => (data && data.kind !== 'number' ? data.values.length : 0)),
    ...[...read.values()].flat(),
  ];
  return Math.min(chain.slots, 1 + ends.reduce((most, end) => Math.max(most, end), 0));
}

export class SimulatedRuns {
  /** The slots that the client reads, of each step that is decrypted. Errors in the others harm nothing. */
  readonly read: ReadonlyMap<Step, number[]>;
  readonly simulation: Simulation;
  /** How many slots one run works out. */
  readonly effort: number;
  private readonly lowering: Lowering;
  private readonly lastReader: ReadonlyMap<number, number>;

  constructor(lowering: Lowering) {
    const { steps } = lowering.builder;
    this.lowering = lowering;
    this.read = slotsRead(lowering);
    const slots = slotsInPlay(lowering, this.read);
    this.simulation = new Simulation(lowering.chain, slots);
    this.effort = steps.length * slots;
    this.lastReader = new Map(
      steps.flatMap(({ id, operands }) => [id, ...operands].map((each) => [each, id] as const)),
    );
  }

  /** One run with a new key. A result lasts only while `see` has it. */
  run(run: Inputs, see: (step: Step, result: Noisy) => void): void {
    const { lowering, simulation, lastReader } = this;
    const [inputs, results] = [inputsIn(lowering, run), new Map<number, Noisy>()];
    simulation.newKey();
    for (const step of lowering.builder.steps) {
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
}
