// Which calls there are to step through, for a value or for one of the calls.
import { framesOf } from '../../compiler/origins.ts';
import type { Frame, NamedValue, Placement, Program, Step } from '../../compiler/program.ts';
import { placementOf } from './places.ts';

/** What a line leaves in ciphertexts. */
export interface LineResult {
  placement: Placement;
  shape: readonly number[];
  /** For a layer, its first call. */
  start?: Step;
}

function layerResult(program: Program, value: NamedValue, layer: Frame): LineResult | null {
  const placement = placementOf(program, value);
  const start = program.steps.find((step) => framesOf(program, step).includes(layer));
  return placement && start ? { placement, shape: value.shape, start } : null;
}

/** Where the client finishes a line, it is what the client is given. Null for a line that makes no call of its own. */
export function lineResult(program: Program, value: NamedValue): LineResult | null {
  const layer = value.within.at(-1);
  if (layer?.kind === 'layer') return layerResult(program, value, layer);
  const isOwn = ({ steps }: Placement): boolean =>
    steps.some((id) => {
      const step = program.steps[id];
      return (
        step &&
        program.values[step.value] === value &&
        step.result.kind === 'ciphertext' &&
        step.group !== null
      );
    });
  const placement = placementOf(program, value);
  if (placement) return isOwn(placement) ? { placement, shape: value.shape } : null;
  return program.revealed.find((revealed) => isOwn(revealed.placement)) ?? null;
}

/** The first of a placement's ciphertexts that a call leads to, or -1. */
export function tileAfter({ steps }: Program, placement: Placement, call: Step): number {
  const reached = new Set([call.id]);
  for (const { id, operands } of steps.slice(call.id))
    if (operands.some((operand) => reached.has(operand))) reached.add(id);
  return placement.steps.findIndex((id) => reached.has(id));
}

/** Whether the compiler rotates slots for a line. */
export function movesSlots(program: Program, value: NamedValue): boolean {
  const index = program.values.indexOf(value);
  return program.steps.some((step) => step.value === index && step.galoisSteps && step.group !== null);
}
