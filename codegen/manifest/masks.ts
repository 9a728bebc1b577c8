import type { Output, Placement, Program } from '../../compiler/program.ts';
import { slotCount } from '../../formats/parameters/facts.ts';
import { maskAmplitude } from '../../formats/parameters/masking.ts';
import type { ExportCall, ExportPlan, Packing } from '../plan/model.ts';
import { packingOf } from '../plan/nodes.ts';
import { ancestry } from '../plan/stages.ts';
import { runsOf } from './cleartext.ts';

/** The server adds random values to all slots of a result but those that are shown. */
export interface Mask {
  shown: [start: number, step: number, count: number][];
  packing: Packing;
  level: number;
  /** CKKS: how large the random values are. */
  amplitude: number;
}

const READS: ReadonlySet<ExportCall['op']> = new Set(['decrypt', 'decode', 'keep']);

function placementsOf({ revealed }: Program, output: Output): Pick<Placement, 'steps' | 'positions'>[] {
  const { step, from, to, placement } = output;
  if (output.revealed.length > 0) return output.revealed.flatMap((index) => revealed[index]?.placement ?? []);
  return [
    placement ?? {
      steps: [step ?? -1],
      positions: Int32Array.from({ length: to - from }, (_, at) => from + at),
    },
  ];
}

/** The slots that the outputs read, by the ciphertext that is decrypted for them. */
function shownSlots(
  program: Program,
  { readings, parameters }: ExportPlan,
): Map<ExportCall | undefined, Set<number>> {
  const count = slotCount(parameters);
  const shown = new Map<ExportCall | undefined, Set<number>>();
  for (const { steps, positions } of program.outputs.flatMap((output) => placementsOf(program, output))) {
    const sets = steps.map((step) => {
      let node = readings.get(step);
      while (node && READS.has(node.op)) node = node.operands[0];
      const slots = shown.get(node) ?? new Set();
      shown.set(node, slots);
      return slots;
    });
    for (const at of positions) sets[Math.floor(at / count)]?.add(at % count);
  }
  return shown;
}

/** One for each ciphertext of the reply. Null where all is shown, or where the client computes on with all its slots. */
export function masksOf(program: Program, plan: ExportPlan): (Mask | null)[] {
  const { nodes } = plan.routines.decrypt;
  const replied = plan.reply.map(({ node }) => node);
  const computing = nodes.filter(({ op }) => !READS.has(op));
  const usedWhole = new Set(ancestry([...replied, ...nodes], computing, (node) => replied.includes(node)));
  const shown = shownSlots(program, plan);
  const count = slotCount(plan.parameters);
  const tolerance = Math.min(...program.outputs.map((output) => output.tolerance));

  return replied.map((node) => {
    const slots = [...(shown.get(node) ?? [])].toSorted((a, b) => a - b);
    const step = program.steps[node.steps.at(-1) ?? -1];
    if (!step || usedWhole.has(node) || slots.length === count || slots.length === 0) return null;
    const isReal = plan.parameters.scheme === 'ckks';
    return {
      shown: runsOf(slots, [count]).map(([, start, stride, , , length]) => [start, stride, length]),
      packing: packingOf(node.result, program),
      level: node.result.level ?? 0,
      // Rounded, since it comes from the ranges of the inputs, which the server is not told.
      amplitude: isReal
        ? 2 **
          Math.floor(Math.log2(maskAmplitude(plan.parameters, { ...step, result: node.result }, tolerance)))
        : 0,
    };
  });
}
