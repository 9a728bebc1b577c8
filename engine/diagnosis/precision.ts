import type { Step } from '../../compiler/program.ts';
import { roughly, shownScale } from '../../formats/common/words.ts';
import { modulusBits, modulusLog, slotCount } from '../../formats/parameters/facts.ts';
import { magnitudeOf, type Peak } from '../checks/reading.ts';
import { actionOf, ancestry, type Evidence, type Finding, finding, nameOf, operandsOf } from './evidence.ts';

/** A CKKS value whose decryption is too far from its twin. */
export interface ImpreciseValue {
  name: string;
  step: Step;
  tolerance: number;
  /** Whether slots beyond its length are reported. */
  window: keyof Peak;
}

type IsBad = (step: Step, window: keyof Peak) => boolean;

function magnitude(evidence: Evidence, step: Step): Peak {
  const twin = evidence.twin(step);
  const count = slotCount(evidence.program.parameters);
  return twin ? magnitudeOf(twin, step.result.length, count) : { used: 0, all: 0 };
}

/** A coefficient that wraps moves the slots by the modulus over the scale, and only a value that large can wrap. */
function hasOverflowed(evidence: Evidence, step: Step): boolean {
  const { level, scale } = step.result;
  if (level === null || scale === null)
    return operandsOf(evidence.program, step).some((each) => hasOverflowed(evidence, each));
  const room = modulusLog(evidence.program.parameters, level) - Math.log2(scale);
  if (Math.log2(magnitude(evidence, step).all) < room - 1.1) return false;
  return Math.log2(evidence.read(step)?.gap?.all ?? 0) >= room - 2;
}

/** The nearest earlier steps that have been decrypted already, and whether slots move on the way from them. */
function nearestRead(evidence: Evidence, from: Step): { steps: Step[]; moves: boolean } {
  const passed = new Set([from]);
  const read = new Set<Step>();
  for (const step of passed)
    for (const operand of operandsOf(evidence.program, step))
      (evidence.known(operand) ? read : passed).add(operand);
  return { steps: [...read], moves: [...passed].some((step) => step.galoisSteps?.length) };
}

/** Back from the target for as long as an operand is bad too. It leaps between steps that are read where it can. */
function firstBad(
  evidence: Evidence,
  target: ImpreciseValue,
  isBad: IsBad,
): { step: Step; window: keyof Peak } {
  let { step, window } = target;
  const badAmong = (steps: Step[], moves: boolean): typeof step | undefined => {
    const bad = steps.toSorted((a, b) => a.id - b.id).find((each) => isBad(each, moves ? 'all' : window));
    if (bad && moves) window = 'all';
    return bad;
  };
  for (;;) {
    const { steps, moves } = nearestRead(evidence, step);
    const earlier =
      badAmong(steps, moves) ??
      badAmong(operandsOf(evidence.program, step), Boolean(step.galoisSteps?.length));
    if (!earlier) return { step, window };
    step = earlier;
  }
}

function overflow(evidence: Evidence, step: Step): Finding {
  const { parameters } = evidence.program;
  const [level, scale] = [step.result.level ?? 0, step.result.scale ?? 1];
  const { used, all } = magnitude(evidence, step);
  const where =
    all > 2 * used ? ' in a slot that it does not use, and one such slot ruins all the others' : '';
  const message =
    `${nameOf(evidence.program, step)} overflows: it reaches ${roughly(all)}${where}. At scale ${shownScale(scale)}, the ` +
    `${modulusBits(parameters, level)} bits of modulus at level ${level} hold values up to ` +
    `${roughly(2 ** (modulusLog(parameters, level) - 1) / scale)}. Use more or larger primes, a smaller scale, or smaller values.`;
  return finding(step, 'ckks-overflow', message);
}

interface Overwrite {
  step: Step;
  before: number;
  /** The relative change of the value. */
  drift: number;
}

/** The `set_scale` that changed a value by the largest factor on the way to a step. */
function largestOverwrite({ program }: Evidence, step: Step): Overwrite | undefined {
  return ancestry(program, [step])
    .filter((each) => each.op === 'set_scale')
    .map((each) => {
      const before = operandsOf(program, each)[0]?.result.scale ?? 1;
      return { step: each, before, drift: Math.abs(before / (each.result.scale ?? 1) - 1) };
    })
    .toSorted((a, b) => b.drift - a.drift)[0];
}

function overwriteCause({ step, before, drift }: Overwrite): string {
  const after = step.result.scale ?? 1;
  const [old, now] = [shownScale(before), shownScale(after)];
  const factor = drift < 0.1 ? `1 ${before > after ? '+' : '-'} ${roughly(drift)}` : roughly(before / after);
  return (
    `set_scale on line ${step.line} overwrote a scale ${old === now ? 'just off' : 'of'} ${old} with ${now}, which ` +
    `changes the value by a factor of ${factor}. Bring scales together by multiplying and rescaling, or write the line as a formula.`
  );
}

/** A rescale is meant to take a product's scale back to where it was. */
function needlessRescale({ program }: Evidence, step: Step): string | null {
  const [before, after] = [operandsOf(program, step)[0]?.result.scale ?? 1, step.result.scale ?? 1];
  if (!step.op.startsWith('rescale') || before > 16 * (program.parameters.scale ?? 0)) return null;
  return (
    `This rescale divides a scale of ${shownScale(before)} down to ${shownScale(after)}, which leaves too few digits. ` +
    'Rescale only after a product; to go down a level, switch the modulus.'
  );
}

function causeOfError(evidence: Evidence, step: Step, error: number): string {
  const size = magnitude(evidence, step);
  const overwrite = largestOverwrite(evidence, step);
  if (overwrite && overwrite.drift * size.all >= error / 8) return overwriteCause(overwrite);
  if (size.all * 2 ** -46 >= error)
    return `A slot reaches ${roughly(size.all)}, and all slots share the 53 bits of a float. Keep the values nearer to each other in size, or ask for less precision.`;
  const { primes } = evidence.program.parameters;
  const switchesKey = step.op === 'relinearize' || Boolean(step.galoisSteps?.length);
  if (switchesKey && primes.some((prime) => prime > 4n * (primes.at(-1) ?? 0n)))
    return `This ${actionOf(step)} adds much noise because the last prime is smaller than the others. Make it the largest, or use a larger scale.`;
  if (step.op.startsWith('mult') || step.op === 'square')
    return `This ${actionOf(step)} magnifies the error that its operands had from their scale. Use a larger scale, and primes to match.`;
  return `A scale of ${shownScale(step.result.scale ?? 1)} is too small for the error of this ${actionOf(step)}. Use a larger scale, and primes to match.`;
}

/** Why the decryption of a target is too far from what its calls compute on cleartext. */
export function findImprecision(evidence: Evidence, target: ImpreciseValue): Finding {
  const overflowed = (step: Step): boolean => hasOverflowed(evidence, step);
  const firstOverflow = (step: Step): Finding =>
    overflow(evidence, firstBad(evidence, { ...target, step }, overflowed).step);
  if (overflowed(target.step)) return firstOverflow(target.step);
  // A larger value on the way may have a larger error, which shrinks with it.
  const size = Math.max(magnitude(evidence, target.step)[target.window], target.tolerance);
  const { step, window } = firstBad(evidence, target, (each, slots) => {
    const allowed = target.tolerance * Math.max(1, magnitude(evidence, each)[slots] / size);
    return (evidence.read(each)?.gap?.[slots] ?? 0) > allowed;
  });
  if (overflowed(step)) return firstOverflow(step);
  const error = evidence.read(step)?.gap?.[window] ?? Infinity;
  const name = step.reason === null ? step.label : nameOf(evidence.program, step);
  const allowed = `${roughly(target.tolerance)} is allowed${name === target.name ? '' : ` in ${target.name}`}`;
  const message = `${name} is off by ${roughly(error)}, and ${allowed}. ${needlessRescale(evidence, step) ?? causeOfError(evidence, step, error)}`;
  return finding(step, 'precision-lost', message);
}
