import { stepsOfOutput } from '../outputs.ts';
import type { Program, Step } from '../program.ts';
import { topLevel, valueBytes } from '../../formats/parameters/facts.ts';
import { tileByTile, tileSteps } from './order.ts';

/** What is kept of results that no later step needs. Beyond it they are computed again when asked for. */
export const KEPT_BYTES = 256 * 2 ** 20;

export interface MemoryPlan {
  /** The ready steps, in the order in which they run. */
  order: Step[];
  /** The encryptions that are never let go. A second run of one would not be the ciphertext that later steps used. */
  pinned: Set<number>;
  /** True where not all results can be kept. Those inside a line are then freed after their last use. */
  streams: boolean;
  /** The steps that hold a line's value and are worth keeping. */
  named: number[];
  /** The most that the results take at once. */
  bytes: number;
}

/** A result has the room of its operand, and a product holds its old two parts beside the new three. */
export function heldBytes({ parameters, steps }: Program, step: Step): number {
  const own = valueBytes(parameters, step.result);
  const first = steps[step.operands[0] ?? step.id]?.result ?? step.result;
  if (step.op === 'encode' && step.data?.kind === 'list' && step.result.level !== null)
    return valueBytes(parameters, { ...step.result, level: topLevel(parameters) });
  if (first.kind !== step.result.kind) return own;
  const operand = valueBytes(parameters, first);
  return own > operand ? own + operand : operand;
}

function peakOf(program: Program, order: readonly Step[], pinned: ReadonlySet<number>): number {
  const lastUse = new Map(order.map((step) => [step.id, step.id]));
  for (const step of order) for (const id of step.operands) lastUse.set(id, step.id);
  for (const id of [...pinned, ...program.outputs.flatMap((output) => stepsOfOutput(program, output))])
    lastUse.set(id, Infinity);
  const freed = new Map<number, number>();
  let [live, peak] = [0, 0];
  for (const step of order) {
    const [bytes, last] = [heldBytes(program, step), lastUse.get(step.id) ?? step.id];
    freed.set(last, (freed.get(last) ?? 0) + bytes);
    peak = Math.max(peak, live + bytes);
    live += bytes - (freed.get(step.id) ?? 0);
  }
  return peak;
}

/** An array that takes more than `most` would push all else out, and still not be there whole. */
function namedSteps(program: Program, most: number): number[] {
  const bytesOf = (ids: readonly number[]): number =>
    ids.flatMap((id) => program.steps[id] ?? []).reduce((sum, step) => sum + heldBytes(program, step), 0);
  return program.values.flatMap(({ placement, step }) => {
    if (!placement) return step ?? [];
    return bytesOf(placement.steps) <= most ? placement.steps : [];
  });
}

export function planMemory(program: Program, keptBytes = KEPT_BYTES): MemoryPlan {
  const steps = program.steps.filter((step) => step.status === 'ready');
  const total = steps.reduce((sum, step) => sum + heldBytes(program, step), 0);
  const encryptions = new Set(steps.filter(({ op }) => op.startsWith('encrypt')).map(({ id }) => id));
  if (total <= keptBytes)
    return {
      order: steps,
      pinned: encryptions,
      streams: false,
      named: namedSteps(program, keptBytes),
      bytes: total,
    };
  // A tile that is asked for again is encrypted again, which changes its noise and not its values.
  const pinned = encryptions.difference(tileSteps(program));
  const streamed = tileByTile(program, steps);
  const [byLine, byTile] = [peakOf(program, steps, pinned), peakOf(program, streamed, pinned)];
  const bytes = Math.min(total, Math.min(byLine, byTile) + keptBytes);
  return {
    order: byTile < byLine ? streamed : steps,
    pinned,
    streams: true,
    named: namedSteps(program, keptBytes / 4),
    bytes,
  };
}
