import { replacement } from '../../compiler/front/problems.ts';
import type { Program, Step } from '../../compiler/program.ts';
import { scaleOf } from '../../compiler/steps/call.ts';
import { printScale } from '../../compiler/syntax/print.ts';
import type { CallExpression, Script } from '../../compiler/syntax/tree.ts';
import type { Fix } from '../../formats/common/diagnostic.ts';
import { callAt, leavingOut } from './site.ts';

interface Suspect {
  script: Script;
  program: Program;
  step: Step;
  operand: Step | undefined;
  call: CallExpression;
}

type Cure = (suspect: Suspect) => Fix | null;

const overwrittenScale: Cure = ({ script, program, step, operand }) => {
  if (step.op !== 'set_scale' || !operand) return null;
  const finest = Math.min(...program.outputs.map((output) => output.aim));
  if (Math.abs(scaleOf(operand) / scaleOf(step) - 1) * Math.max(1, step.forecast.magnitude) <= finest / 10)
    return null;
  return leavingOut(script, step, 'Leave out set_scale, which falsifies the value')[0] ?? null;
};

const droppedPrime: Cure = ({ program, step, call }) =>
  program.parameters.scheme === 'bfv' && step.op.startsWith('mod_reduce')
    ? replacement(
        'Switch the modulus, which keeps the value',
        call.nameSpan,
        step.op.replace('reduce', 'switch'),
      )
    : null;

function isProduct({ steps }: Program, step: Step): boolean {
  const source = step.op === 'relinearize' ? steps[step.operands[0] ?? -1] : step;
  return source?.op === 'multiply' || source?.op === 'square';
}

/** A rescale undoes the growth of a product. Of anything else, it divides the value away. */
const needlessRescale: Cure = ({ script, program, step, operand, call }) => {
  const working = program.parameters.scale ?? 1;
  if (!step.op.startsWith('rescale') || !operand || scaleOf(operand) >= working ** 1.25) return null;
  if (isProduct(program, operand)) return null;
  if (operand.result.level === 0)
    return leavingOut(script, step, `Leave out the rescale: ${operand.label} is no product`)[0] ?? null;
  if (scaleOf(step) >= Math.sqrt(working)) return null;
  return replacement(
    `Switch the modulus in place of rescaling: ${operand.label} is no product`,
    call.nameSpan,
    step.op.replace('rescale', 'mod_switch'),
  );
};

const oddScale: Cure = ({ program, step, call }) => {
  const { scale } = program.parameters;
  const option = call.options.find(({ name }) => name === 'scale');
  // A whole number is exact at any scale.
  const isExact = step.data?.kind === 'number' && Number.isInteger(Number(step.data.value) * scaleOf(step));
  if (!option || scale === null || step.op !== 'encode') return null;
  const harms =
    step.status === 'refused'
      ? scaleOf(step) > scale
      : scaleOf(step) < scale ** 0.6 && !(isExact && call.name === 'encode');
  return harms
    ? replacement(`Encode at the script's scale, ${printScale(scale)}`, option.value.span, printScale(scale))
    : null;
};

const CURES: readonly Cure[] = [overwrittenScale, droppedPrime, needlessRescale, oddScale];

/** A step and all that it is computed from, the latest first. */
function sourcesOf({ steps }: Program, last: Step): Step[] {
  const ids = new Set([last.id]);
  for (const id of ids) for (const operand of steps[id]?.operands ?? []) ids.add(operand);
  return steps.filter(({ id }) => ids.has(id)).toReversed();
}

/** Some calls spoil a value whatever the parameters. This mends the last such call on the way to a step, or of all. */
export function harmfulCallFixes(script: Script, program: Program, last: Step | null, cures = CURES): Fix[] {
  for (const step of last ? sourcesOf(program, last) : program.steps.toReversed()) {
    const call = step.reason === null && step.status !== 'skipped' && callAt(script, step.span);
    const suspect = call && { script, program, step, call, operand: program.steps[step.operands[0] ?? -1] };
    const [fix] = suspect ? cures.flatMap((cure) => cure(suspect) ?? []) : [];
    if (fix) return [fix];
  }
  return [];
}

/** Matching a scale that a needless rescale has ruined would only spread the harm. */
export function needlessRescaleFixes(script: Script, program: Program, last: Step): Fix[] {
  const leftOut: Cure = (suspect) =>
    needlessRescale(suspect) &&
    (leavingOut(script, suspect.step, `Leave out the rescale: ${suspect.operand?.label} is no product`)[0] ??
      null);
  return [needlessRescale, leftOut].flatMap((cure) => harmfulCallFixes(script, program, last, [cure]));
}
