import type { Compilation } from '../../compiler/compilation.ts';
import type { Program, Step } from '../../compiler/program.ts';
import { setSettings } from '../../compiler/syntax/setting-edits.ts';
import type { Diagnostic, Fix } from '../../formats/common/diagnostic.ts';
import type { Interval } from '../../formats/common/values.ts';
import { counted, roughly, shownBounds, shownRange, shownScale } from '../../formats/common/words.ts';
import { modulusLog, slotCount } from '../../formats/parameters/facts.ts';
import { integerBounds, overflowAdvice } from '../../formats/parameters/integers.ts';
import { missedAim } from '../checks/verdict.ts';
import { ancestry, at, type Evidence, type Judged } from './evidence.ts';

/** A budget moves by a bit or two from one key pair to the next. */
const FEW_BITS = 3;
/** The finest program comes near its limit by design. Its rehearsal saw errors up to this share of its bound. */
const FORESEEN_SHARE = 0.75;

function setsPrecision({ script }: Compilation): boolean {
  return script.statements.some((each) => each.kind === 'setting' && each.name === 'precision');
}

function byMeasurement(evidence: Evidence, step: Step, { report, output }: Judged): string | null {
  const { name, tolerance, encryptionError, approximationError } = report;
  const budget = evidence.budget(step);
  if (budget !== null && budget <= FEW_BITS)
    return `${name} has only ${counted(budget, 'bit')} of noise budget left. With other keys it may decrypt to noise. Use larger parameters.`;
  if (report.status === 'encrypted' && (step.forecast.budget ?? 1) <= 0)
    return `${name} may have no noise budget left, by the noise model, and without the secret key that cannot be measured. Use larger parameters.`;
  if (encryptionError === null || encryptionError <= (tolerance - (approximationError ?? 0)) / 2) return null;
  if (output.builtFor && (report.maxError ?? 0) <= FORESEEN_SHARE * output.bound) return null;
  return `${name} is off by ${roughly(report.maxError ?? 0)}, near the ${roughly(tolerance)} allowed. The error is random, so another run may be over. Use a larger scale.`;
}

/** Where the product chooses the scale, a precision makes it choose a finer one. A written scale needs other parameters. */
function finerPrecisionFixes({ script, choices }: Compilation, wanted: number): Fix[] {
  if (!choices.some(({ setting }) => setting === 'scale')) return [];
  const precision = `1e${Math.floor(Math.log10(wanted))}`;
  return [{ title: `Ask for a precision of ${precision}`, edits: setSettings(script, { precision }) }];
}

/** Left out, the precision allows an error that may drown a small value. */
function drowning({ compilation }: Evidence, step: Step, { report }: Judged): Diagnostic | null {
  const { expected, tolerance, aim, differing } = report;
  const facts = missedAim(report);
  if (facts === null || !expected) return null;
  const message = `${facts} Use a larger scale, or bring the values nearer to each other and to 1 in size.`;
  const smallest = differing.reduce((least, at) => Math.min(least, Math.abs(Number(expected[at]))), Infinity);
  const fixes = finerPrecisionFixes(compilation, Math.min(tolerance, Math.max(aim, smallest / 100)));
  return { ...at(step, 'thin-margin', message), severity: 'warning', fixes };
}

function integerRisk({ program }: Evidence, range: Interval): string | null {
  const { plainModulus, integers } = program.parameters;
  if (plainModulus === null || integers === 'modular') return null;
  const bounds = integerBounds(plainModulus, integers);
  if (range[0] >= bounds[0] && range[1] <= bounds[1]) return null;
  const farthest = Math.max(-range[0], range[1]);
  const cure = Number.isFinite(farthest)
    ? overflowAdvice(Math.ceil(range[0] < 0 ? -farthest : farthest), integers)
    : 'Narrow the ranges.';
  return `it may lie anywhere in ${shownRange(range)}, and the plain modulus holds only ${shownBounds(bounds)}. ${cure}`;
}

/** The model's bound is a worst case, so the measured error, grown in step with the values, has to agree. */
function errorRisk({ compilation }: Evidence, step: Step, size: number, { report }: Judged): string | null {
  const isChosen = (name: string): boolean => compilation.choices.some(({ setting }) => setting === name);
  if (isChosen('scale') || report.encryptionError === null) return null;
  const allowed = setsPrecision(compilation) ? report.tolerance : Math.max(report.tolerance, 1e-3 * size);
  const sample = (report.expected ?? []).reduce<number>(
    (most, value) => Math.max(most, Math.abs(Number(value))),
    1,
  );
  const error = Math.min(step.forecast.error ?? 0, report.encryptionError * Math.max(1, size / sample));
  if (error <= allowed) return null;
  return `its error may reach ${roughly(error)}, where ${roughly(allowed)} is allowed. Use a larger scale.`;
}

function realRisk(evidence: Evidence, step: Step, range: Interval, judged: Judged): string | null {
  const { parameters } = evidence.program;
  const { level, scale, length } = step.result;
  if (level === null || scale === null) return null;
  const size = Math.max(-range[0], range[1]);
  // The modulus bounds the coefficients, and a value that leaves most slots at zero has small ones.
  const twin = evidence.twin(step);
  const filled = twin?.rest === 0 ? Math.max(length, twin.head.length) / slotCount(parameters) : 1;
  if (Math.log2(size * filled * scale) >= modulusLog(parameters, level) - 1)
    return `it may reach ${roughly(size)}, which at scale ${shownScale(scale)} overflows the modulus of level ${level}. Use more or larger primes.`;
  return errorRisk(evidence, step, size, judged);
}

/** What is decrypted for an output. The client's own results are not held to any modulus. */
function decryptedFor(
  program: Program,
  step: Step,
  { output }: Judged,
): { step: Step; range: Interval | null }[] {
  if (output.revealed.length === 0)
    return [{ step, range: program.values[output.value ?? -1]?.range ?? null }];
  return output.revealed
    .flatMap((index) => program.revealed[index] ?? [])
    .map(({ placement, range }) => ({ step: program.steps[placement.steps[0] ?? -1] ?? step, range }));
}

/** A range that was only taken from the data is no promise of the user's, and gives no warning. */
function byRange(evidence: Evidence, step: Step, range: Interval | null, judged: Judged): string | null {
  const { program } = evidence;
  const declared = new Set(
    program.inputs.filter((input) => !input.rangeInferred).map((input) => input.encryptStep),
  );
  if (!range || declared.size === 0 || !ancestry(program, [step]).some((each) => declared.has(each.id)))
    return null;
  const risk =
    program.parameters.scheme === 'ckks'
      ? realRisk(evidence, step, range, judged)
      : integerRisk(evidence, range);
  return (
    risk && `${judged.output.name} may be wrong for other data: over the inputs' declared ranges ${risk}`
  );
}

/** A warning for an output that nothing is known against, but that may be wrong with other keys or data. */
export function thinMargin(evidence: Evidence, step: Step, judged: Judged): Diagnostic[] {
  const drowned = drowning(evidence, step, judged);
  if (drowned) return [drowned];
  const message =
    byMeasurement(evidence, step, judged) ??
    decryptedFor(evidence.program, step, judged)
      .map((each) => byRange(evidence, each.step, each.range, judged))
      .find(Boolean);
  return message ? [{ ...at(step, 'thin-margin', message), severity: 'warning' }] : [];
}
