// How slots travel through the calls of one line, read off the program without running it.
import { framesOf } from '../../compiler/origins.ts';
import type { Frame, Program, Step } from '../../compiler/program.ts';
import { slotCount } from '../../formats/parameters/facts.ts';

export interface Flow {
  program: Program;
  slots: number;
  /** In the order that they run. */
  calls: Step[];
  /** False where the line has earlier calls than these. */
  isWhole: boolean;
  /** For each of the calls, the element of the result that each slot goes into. -1 where it is not needed. */
  goals: ReadonlyMap<number, Int32Array>;
  /** False for a slot that is zero whatever the inputs. */
  isFilled: (step: number, slot: number) => boolean;
}

/** Slots times calls. It bounds the time and the memory of a flow. */
const MOST_SLOTS = 6_000_000;

const PRODUCTS: ReadonlySet<Step['op']> = new Set(['multiply', 'multiply_plain', 'multiply_many']);

export function isProduct({ op }: Step): boolean {
  return PRODUCTS.has(op);
}

/** For a slot of a call's result, the slot of its operands that it is computed from. */
export function sourceFinder({ parameters }: Program, { galoisSteps = [] }: Step): (slot: number) => number {
  const row = parameters.degree / 2;
  const swaps = parameters.scheme !== 'ckks' && galoisSteps.filter((by) => by === 0).length % 2 === 1;
  const turn = galoisSteps.reduce((total, by) => (total + by + row) % row, 0);
  return (slot) => ((slot + turn) % row) + (slot >= row === swaps ? 0 : row);
}

export function layerOf(program: Program, step: Step): Frame | undefined {
  return framesOf(program, step).findLast(({ kind }) => kind === 'layer');
}

/** The nearest `most` steps that lead to `last`, in the order that they run. */
function ancestry({ steps }: Program, last: Step, most: number): Step[] {
  const wanted = new Set([last.id]);
  const found = [];
  for (let id = last.id; id >= 0 && found.length < most; id -= 1) {
    const step = wanted.has(id) && steps[id];
    if (!step) continue;
    found.push(step);
    for (const operand of step.operands) wanted.add(operand);
  }
  return found.toReversed();
}

/** An input's own zeros count as filled: they could be anything. */
function dataMask({ inputs }: Program, { id, data }: Step, slots: number): Uint8Array | undefined {
  if (data?.kind !== 'list') return undefined;
  const tile = inputs.flatMap(({ tiles }) => tiles).find(({ encodeStep }) => encodeStep === id);
  const holds = (slot: number): boolean =>
    tile ? (tile.elements?.[slot] ?? 0) >= 0 : Number(data.values[slot]) !== 0;
  return new Uint8Array(slots).map((_, slot) => Number(slot < data.values.length && holds(slot)));
}

/** A step with no mask may have anything in any slot. */
function masksOf(
  program: Program,
  steps: readonly Step[],
  slots: number,
): Map<number, Uint8Array | undefined> {
  const masks = new Map<number, Uint8Array | undefined>();
  const full = new Uint8Array(slots).fill(1);
  for (const step of steps) {
    const [first, ...others] = step.operands.map((id) => masks.get(id) ?? full);
    const [source, multiplies] = [sourceFinder(program, step), isProduct(step)];
    const combined = others.reduce(
      (mask, other) =>
        mask?.map((filled, slot) => (multiplies ? filled & (other[slot] ?? 1) : filled | (other[slot] ?? 1))),
      first,
    );
    const turned = step.galoisSteps ? combined?.map((_, slot) => combined[source(slot)] ?? 1) : combined;
    masks.set(step.id, turned ?? dataMask(program, step, slots));
  }
  return masks;
}

/** The goals of a call's slots, put where they lie in one of its operands. */
export function operandGoals(
  flow: Omit<Flow, 'calls' | 'isWhole'>,
  call: Step,
  operand: number,
  into = new Int32Array(flow.slots).fill(-1),
): Int32Array {
  const source = sourceFinder(flow.program, call);
  flow.goals.get(call.id)?.forEach((goal, slot) => {
    if (goal >= 0 && flow.isFilled(operand, source(slot))) into[source(slot)] = goal;
  });
  return into;
}

/** A layer's results have no names, so they are counted as they lie. */
function renumber(goals: Int32Array): void {
  let count = 0;
  goals.forEach((goal, slot) => {
    if (goal >= 0) goals[slot] = count++;
  });
}

/** Copies come about as the first of them does, and would crowd the picture. */
function withoutCopies(elements: Int32Array): Int32Array {
  const seen = new Set<number>();
  return elements.map((element) => (seen.size < seen.add(element).size ? element : -1));
}

/** The calls of `last`'s line that lead to it. `elements` is what it has in each slot. */
export function flowOf(program: Program, last: Step, elements: Int32Array): Flow {
  const slots = slotCount(program.parameters);
  const steps = ancestry(program, last, MOST_SLOTS / slots);
  const isCall = (step: Step | undefined): step is Step =>
    step?.value === last.value &&
    step.result.kind === 'ciphertext' &&
    step.operands.length > 0 &&
    !step.op.startsWith('encrypt');
  const calls = steps.filter(isCall);
  const masks = masksOf(program, steps, slots);
  const goals = new Map(calls.map(({ id }) => [id, new Int32Array(slots).fill(-1)]));
  goals.get(last.id)?.set(withoutCopies(elements));
  const flow = { program, slots, goals, isFilled: (id: number, slot: number) => masks.get(id)?.[slot] !== 0 };
  const layerEnds = new Set<number>();
  let isWhole = true;
  for (const call of calls.toReversed()) {
    if (layerEnds.has(call.id)) renumber(goals.get(call.id) ?? elements);
    for (const operand of call.operands.map((id) => program.steps[id]).filter(isCall)) {
      isWhole &&= goals.has(operand.id);
      operandGoals(flow, call, operand.id, goals.get(operand.id));
      if (layerOf(program, operand) !== layerOf(program, call)) layerEnds.add(operand.id);
    }
  }
  return { ...flow, calls, isWhole };
}

/** Not negative for each slot that any of the calls needs. */
export function slotsInPlay(flow: Flow): Int32Array {
  const used = new Int32Array(flow.slots).fill(-1);
  for (const call of flow.calls) {
    const source = sourceFinder(flow.program, call);
    flow.goals.get(call.id)?.forEach((goal, slot) => {
      if (goal >= 0) used[slot] = used[source(slot)] = goal;
    });
  }
  return used;
}
