import type { Program, Step } from '../../compiler/program.ts';
import { trafficOf } from '../../engine/batch.ts';
import { shownToError } from '../../engine/checks/accuracy.ts';
import { distance } from '../../engine/checks/reading.ts';
import { batchSummary } from '../../engine/output-words.ts';
import type { OutputReport, Report, StepReport } from '../../engine/report.ts';
import { formatBytes } from '../../formats/common/units.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { counted, elementName, roughly, shownScale } from '../../formats/common/words.ts';
import { modulusBits } from '../../formats/parameters/facts.ts';
import type { Parameters } from '../../formats/parameters/model.ts';
import { bitLength } from '../../formats/parameters/primes.ts';
import { table } from '../text.ts';
import { clientLines, nestedList, outputLabel } from './values.ts';

const SHOWN_VALUES = 16;
const SHOWN_DIFFERENCES = 16;

function parametersLine(parameters: Parameters): string {
  const { scheme, degree, primes, plainModulus, scale, security } = parameters;
  return [
    scheme.toUpperCase(),
    `degree ${degree}`,
    `coeff_modulus [${primes.map((prime) => bitLength(prime)).join(', ')}] (${modulusBits(parameters)} bits)`,
    plainModulus === null ? `scale ${shownScale(scale ?? 1)}` : `plain_modulus ${plainModulus}`,
    security === 'none' ? 'NO security' : `${security}-bit security`,
  ].join(', ');
}

function orBlank<T>(value: T | null, show: (value: T) => string = String): string {
  return value === null ? '' : show(value);
}

/** One row for the steps of a line: the state of the last, the time of all, and the gravest status. */
function rowOf(
  name: string,
  steps: readonly Step[],
  reports: readonly StepReport[],
  isReal: boolean,
): string[] {
  const [step, report] = [steps.at(-1), reports.at(-1)];
  if (!step || !report) return [];
  const { status } = reports.find((each) => each.status === 'wrong' || each.status === 'failed') ?? report;
  const what = steps.length <= 3 ? steps.map((each) => each.op).join(', ') : counted(steps.length, 'call');
  const ms = reports.reduce((total, each) => total + each.ms, 0);
  const start = [String(step.line), name, what];
  if (report.bytes === 0) return [...start, '', '', ...(isReal ? ['', ''] : ['']), '', status];
  const { level, size, scale } = step.result;
  const health = isReal
    ? [orBlank(scale, shownScale), orBlank(report.error, roughly)]
    : [orBlank(report.noiseBudget)];
  return [...start, orBlank(level), orBlank(size), ...health, ms.toFixed(1), status];
}

function stepLines(program: Program, report: Report, everyStep: boolean): string[] {
  const isReal = program.parameters.scheme === 'ckks';
  const groups = Map.groupBy(program.steps, (step) => (everyStep ? step.id : step.value));
  const rows = [...groups.values()].map((steps) => {
    const name = everyStep ? steps[0]?.label : program.values[steps[0]?.value ?? -1]?.name;
    return rowOf(
      name ?? '',
      steps,
      steps.flatMap((step) => report.steps[step.id] ?? []),
      isReal,
    );
  });
  const head = [
    'line',
    'name',
    'calls',
    'level',
    'parts',
    ...(isReal ? ['scale', 'error'] : ['budget']),
    'ms',
    'status',
  ];
  return rows.length === 0 ? [] : table([head, ...rows], isReal ? [0, 3, 4, 5, 6, 7] : [0, 3, 4, 5, 6]);
}

function shownList(
  { shape }: OutputReport,
  values: readonly Scalar[],
  errorAt: (index: number) => number | null,
): string {
  return nestedList(shape, values.length, SHOWN_VALUES, (index) =>
    shownToError(values[index] ?? NaN, errorAt(index)),
  );
}

function verdictOf({ status, expected, maxError, tolerance, aim, wrongFromLine }: OutputReport): string {
  const aimed = aim < tolerance ? ` (the aim is ${roughly(aim)})` : '';
  const error =
    maxError !== null && tolerance > 0
      ? `: off by ${roughly(maxError)}, and ${roughly(tolerance)} is allowed${aimed}`
      : '';
  const verdicts = {
    correct: `correct${error}`,
    wrong: `WRONG from line ${wrongFromLine}${error}`,
    unchecked: `unchecked: ${expected ? 'a comparison in it is too close to call' : 'no cleartext is known'}${wrongFromLine === null ? '' : `, but it is noise from line ${wrongFromLine}`}`,
    encrypted: 'encrypted: there is no secret key',
    skipped: 'skipped: a step before it failed',
  };
  return verdicts[status];
}

function differingLines({
  name,
  shape,
  from,
  values,
  expected,
  differing,
  tolerance,
}: OutputReport): string[] {
  const rows = differing.slice(0, SHOWN_DIFFERENCES).map((at) => {
    const [value, wanted] = [values?.[at] ?? NaN, expected?.[at] ?? NaN];
    // A small value differs well within the tolerance, and would be rounded to zero.
    const finest = Math.min(tolerance, Math.abs(Number(value) - Number(wanted)) / 1000);
    return `  ${elementName(name, shape, from + at)} differs: ${shownToError(value, finest)}, not ${shownToError(wanted, 0)}`;
  });
  const more = differing.length - rows.length;
  return more > 0 ? [...rows, `  and ${more} more: --json lists them all`] : rows;
}

function batchLines({ batch }: OutputReport): string[] {
  return batch ? [`  ${batchSummary(batch)}`] : [];
}

function trafficLines(program: Program, { outputs }: Report): string[] {
  if (!outputs.some(({ batch }) => batch)) return [];
  const { request, reply, keys } = trafficOf(program);
  return [
    `In an exported client and server, a request takes ${formatBytes(request)}, a reply ${formatBytes(reply)} and the keys ${formatBytes(keys)}.`,
  ];
}

function outputLines(output: OutputReport): string[] {
  const { values, expected, status, differing } = output;
  const label = outputLabel(output);
  if (!values) return [`${label} is ${verdictOf(output)}`];
  // A value that differs is shown as it came: cut to its right digits, it would look right.
  const errorAt = (index: number): number | null =>
    expected && !differing.slice(0, SHOWN_VALUES).includes(index)
      ? distance(values[index] ?? NaN, expected[index] ?? NaN)
      : null;
  return [
    `${label} = ${shownList(output, values, status === 'unchecked' ? () => null : errorAt)}`,
    `  ${verdictOf(output)}`,
    ...(status === 'wrong' && expected ? [`  expected ${shownList(output, expected, () => 0)}`] : []),
    ...differingLines(output),
    ...clientLines(output),
    ...batchLines(output),
  ];
}

/** What `ringside run` prints for a person. */
export function summaryOf(report: Report, everyStep: boolean): string[] {
  const { program, ms } = report;
  if (!program) return [];
  const blocks = [
    [
      parametersLine(program.parameters),
      ...report.choices.map((choice) => `  chosen ${choice.setting}: ${choice.text} (${choice.why})`),
    ],
    stepLines(program, report, everyStep),
    report.outputs.flatMap(outputLines),
    [
      ...trafficLines(program, report),
      `Set-up ${ms.setup.toFixed(0)} ms, steps ${ms.steps.toFixed(0)} ms, checks ${ms.checks.toFixed(0)} ms.`,
    ],
  ];
  return blocks
    .filter((block) => block.length > 0)
    .flatMap((block, index) => (index === 0 ? block : ['', ...block]));
}
