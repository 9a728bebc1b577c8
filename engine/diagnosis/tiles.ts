// An output may be read from many ciphertexts. The diagnosis follows the one that is worst off.
import { slotAt } from '../../compiler/clear/slots.ts';
import { stepsOfOutput } from '../../compiler/outputs.ts';
import type { Output, Placement, Program, Step } from '../../compiler/program.ts';
import { listed, roughly } from '../../formats/common/words.ts';
import { slotCount } from '../../formats/parameters/facts.ts';
import { distance } from '../checks/reading.ts';
import { type Evidence, type Finding, finding, type Judged } from './evidence.ts';

export function tilesOf(program: Program, output: Output): Step[] {
  return stepsOfOutput(program, output).flatMap((id) => program.steps[id] ?? []);
}

function placementsOf({ revealed }: Program, output: Output): Placement[] {
  return output.placement
    ? [output.placement]
    : output.revealed.flatMap((index) => revealed[index]?.placement ?? []);
}

/** The slots that are read of each step. Empty for an output in the leading slots of one. */
export function slotsRead(program: Program, output: Output): Map<number, number[]> {
  const count = slotCount(program.parameters);
  const read = new Map<number, number[]>();
  for (const { steps, positions } of placementsOf(program, output)) {
    const lists = steps.map((id) => read.get(id) ?? read.set(id, []).get(id));
    for (const position of positions) lists[Math.floor(position / count)]?.push(position % count);
  }
  return read;
}

export function readsPastLength(program: Program, output: Output, { id, result }: Step): boolean {
  return (
    slotsRead(program, output)
      .get(id)
      ?.some((slot) => slot >= result.length) ?? output.to > result.length
  );
}

/** CKKS: the largest gap to the twin among some slots of a step. */
function gapAt(evidence: Evidence, step: Step, slots: readonly number[] = []): number {
  const [found, twin] = [evidence.slots(step), evidence.twin(step)];
  if (!found || !twin) return 0;
  return slots.reduce((gap, slot) => Math.max(gap, distance(found[slot] ?? NaN, slotAt(twin, slot))), 0);
}

export function weakestTile(evidence: Evidence, { output, report }: Judged): Step | undefined {
  const { program } = evidence;
  const tiles = tilesOf(program, output);
  if (tiles.length < 2) return tiles[0];
  const isOff = program.parameters.scheme === 'ckks' && report.status === 'wrong';
  const read = isOff ? slotsRead(program, output) : null;
  const weakness = (step: Step): number =>
    read
      ? gapAt(evidence, step, read.get(step.id))
      : -(evidence.knownBudget(step) ?? step.forecast.budget ?? 0);
  return tiles
    .map((step) => ({ step, weakness: weakness(step) }))
    .reduce((worst, each) => (each.weakness >= worst.weakness ? each : worst)).step;
}

/** Where what the client decrypts is good enough, and what it computes from that is not. */
export function magnifiedByClient(
  evidence: Evidence,
  step: Step,
  { output, report }: Judged,
): Finding | null {
  if (output.revealed.length === 0) return null;
  const gap = gapAt(evidence, step, slotsRead(evidence.program, output).get(step.id));
  if (gap > output.tolerance) return null;
  const message =
    `${output.name} is off by ${roughly(report.maxError ?? Infinity)}, and ${roughly(output.tolerance)} is allowed. ` +
    `What the client decrypts (${listed(report.revealed.map(({ label }) => label))}) is off by only ${roughly(gap)}, but its own ` +
    'part magnifies that, as a near tie or a division by a small number does. Use a larger scale, or ask for a finer precision.';
  const found = finding(step, 'precision-lost', message);
  return { step, diagnostics: found.diagnostics.map((each) => ({ ...each, span: output.span })) };
}
