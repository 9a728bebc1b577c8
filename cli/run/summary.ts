import type { Program, Step } from '../../compiler/program.ts';
import type { OutputReport, Report, StepReport } from '../../engine/report.ts';
import { roughly } from '../../engine/words.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { counted, shownScale } from '../../formats/common/words.ts';
import { modulusBits } from '../../formats/parameters/facts.ts';
import type { Parameters } from '../../formats/parameters/model.ts';
import { bitLength } from '../../formats/parameters/primes.ts';
import { table } from '../text.ts';

const SHOWN_VALUES = 16;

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

/** A real number to the last digit that its error leaves standing. */
function shownValue(value: Scalar, error: number | null): string {
  if (typeof value === 'bigint' || !Number.isFinite(value)) return String(value);
  if (error === null || error >= 1 || Math.abs(value) >= 1e15) return String(Number(value.toPrecision(7)));
  const decimals = Math.min(12, Math.max(1, Math.floor(-Math.log10(error))));
  return String(Number(value.toFixed(decimals)));
}

function shownList(values: readonly Scalar[], error: number | null): string {
  const shown = values.slice(0, SHOWN_VALUES).map((value) => shownValue(value, error));
  const more = values.length > SHOWN_VALUES ? `, ... ${values.length - SHOWN_VALUES} more` : '';
  return `[${shown.join(', ')}${more}]`;
}

function verdictOf({ status, expected, maxError, tolerance, wrongFromLine }: OutputReport): string {
  const error =
    maxError !== null && tolerance > 0
      ? `: off by ${roughly(maxError)}, and ${roughly(tolerance)} is allowed`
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

function outputLines(output: OutputReport): string[] {
  const { name, values, expected, status, maxError, from } = output;
  const label = from > 0 && values ? `${name}[${from}:${from + values.length}]` : name;
  if (!values) return [`${label} is ${verdictOf(output)}`];
  const lines = [
    `${label} = ${shownList(values, status === 'correct' ? maxError : null)}`,
    `  ${verdictOf(output)}`,
  ];
  return status === 'wrong' && expected ? [...lines, `  expected ${shownList(expected, null)}`] : lines;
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
    [`Set-up ${ms.setup.toFixed(0)} ms, steps ${ms.steps.toFixed(0)} ms, checks ${ms.checks.toFixed(0)} ms.`],
  ];
  return blocks
    .filter((block) => block.length > 0)
    .flatMap((block, index) => (index === 0 ? block : ['', ...block]));
}
