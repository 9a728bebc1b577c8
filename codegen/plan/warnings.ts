import type { Assumption, Output, Program } from '../../compiler/program.ts';
import { printNumber } from '../../compiler/syntax/print.ts';
import { type Diagnostic, isError } from '../../formats/common/diagnostic.ts';
import { frozenInputs } from './frozen.ts';
import { hullOf, type InputRule, valuesOf } from './inputs.ts';
import type { ExportCall, ExportPlan } from './model.ts';
import { isEncryption } from './nodes.ts';

const MOST_LISTED = 8;

function listed(items: readonly (string | number)[], separator = ', '): string {
  const distinct = [...new Set(items)];
  const more = distinct.length - MOST_LISTED;
  return distinct.slice(0, MOST_LISTED).join(separator) + (more > 0 ? ` and ${more} more` : '');
}

function lines(numbers: readonly number[]): string {
  return `${new Set(numbers).size === 1 ? 'line' : 'lines'} ${listed(numbers)}`;
}

function errorWarnings(diagnostics: readonly Diagnostic[]): string[] {
  const errors = diagnostics.filter(isError);
  const [first] = errors;
  if (!first) return [];
  const count = errors.length === 1 ? 'an error' : `${errors.length} errors`;
  const places = lines(errors.map(({ span }) => span.line));
  return [`The workspace has ${count} (${places}), so results may be wrong or missing. ${first.message}`];
}

function leftOutWarnings(program: Program, { byStep }: ExportPlan, printed: ReadonlySet<string>): string[] {
  const outputs = program.outputs.map(({ name }) => name).filter((name) => !printed.has(name));
  const missing = [
    ...program.values.filter(({ kind }) => kind === 'broken'),
    ...program.steps.filter(({ id }) => !byStep.has(id)),
  ].map(({ line }) => line);
  return [
    ...(missing.length > 0
      ? [`Left out, since it cannot run: ${lines(missing.toSorted((a, b) => a - b))}.`]
      : []),
    ...(outputs.length > 0 ? [`The program does not print ${listed(outputs)}.`] : []),
  ];
}

function rangeWarning({ name, ...rule }: InputRule, split: boolean): string {
  const range = `[${hullOf(rule).map(printNumber).join(', ')}]`;
  const leak = split
    ? ' The server is not told it, but parameters and coefficients made for it hint at it.'
    : '';
  return (
    `The range of ${name}, ${range}, was inferred from the data, and the program refuses values ` +
    `outside it. Declare the real one with \`range: [low, high]\`.${leak}`
  );
}

function splitWarnings(program: Program, { routines }: ExportPlan): string[] {
  const lineOf = (node: ExportCall): number[] =>
    node.value === null ? [] : [program.values[node.value]?.line ?? 0];
  const computes = (node: ExportCall): boolean =>
    node.result.kind === 'ciphertext' &&
    !isEncryption(node) &&
    node.op !== 'keep' &&
    node.operands.some(({ steps }) => steps[0] !== node.steps[0]);
  const onClient = [...routines.encrypt.nodes, ...routines.decrypt.nodes].filter(computes).flatMap(lineOf);

  const samples = program.inputs.map(({ values }) => values).filter(({ length }) => length > 1);
  const repeats = ({ data }: ExportCall): boolean => {
    const values = data ? valuesOf(data) : [];
    return samples.some(
      (sample) =>
        sample.length === values.length && values.every((value, at) => String(value) === String(sample[at])),
    );
  };
  const exposed = routines.compute.nodes.filter(repeats).flatMap(lineOf);

  const warnings: string[] = [];
  if (onClient.length > 0) {
    warnings.push(`The client computes ${lines(onClient)}: that takes the secret key or a cleartext input.`);
  }
  if (exposed.length > 0) {
    warnings.push(`The server can read a constant that has the same values as an input (${lines(exposed)}).`);
  }
  return warnings;
}

function assumptionWarning(assumptions: readonly Assumption[], split: boolean): string[] {
  if (assumptions.length === 0) return [];
  const named = assumptions.map(({ label, span, ranges }) => {
    const [low, high] = hullOf({ low: [...ranges.low], high: [...ranges.high] }).map((bound) =>
      Number(Number(bound).toPrecision(4)),
    );
    return `${label === 'this value' ? 'a value' : label} (line ${span.line}) within [${low}, ${high}]`;
  });
  const why = split
    ? "The client has neither the server's weights nor its inner values, so it"
    : 'The client';
  return [
    `The program assumes that these keep to their ranges: ${listed(named, '; ')}. ${why} cannot check that. ` +
      'It refuses a result that leaves its own range, but other results may be wrong without a word.',
  ];
}

function outputWarning({ name, tolerance, builtFor }: Output): string {
  if (builtFor)
    return (
      `On the samples ${name} keeps within ${tolerance}, with little to spare. For other inputs it may be off by more, ` +
      `and the client cannot tell. A precision of ${Math.max(builtFor, 2 * tolerance)} leaves room for them.`
    );
  const risk =
    tolerance === 0
      ? 'wrap around the plain modulus'
      : `be off by more than ${Number(tolerance.toPrecision(2))}`;
  return (
    `For some inputs or loaded values, ${name} may ${risk}, and the client cannot tell. ` +
    'Declare their ranges, and let the parameters be chosen for them.'
  );
}

function comparisonWarnings({ parameters, approximations }: Program): string[] {
  const compares = approximations.filter(({ name }) => /^(sign|less|argm..|[<>]=?)$/.test(name));
  if (parameters.scheme !== 'ckks' || compares.length === 0) return [];
  const places = lines(compares.map(({ span }) => span.line));
  return [
    `The program assumes that the values that it compares (${places}) are at least \`resolution\` apart. Closer ones give a blurred answer.`,
  ];
}

function labelWarning({ name, revealed }: Output, program: Program): string {
  const error = Math.max(...revealed.map((index) => program.revealed[index]?.bound ?? 0));
  return (
    `The client finds ${name} by comparing decrypted values, which may be off by ${error.toExponential(1)}. ` +
    'The program assumes that no comparison is closer than that: a near tie may go either way.'
  );
}

export interface Unchecked {
  assumptions: Assumption[];
  outputs: Output[];
  /** CKKS: the outputs that hang on a comparison of the client's. */
  labels: Output[];
}

/** What the program relies on and cannot check. The README repeats these. */
export function assumptionsOf(program: Program, unchecked: Unchecked, split: boolean): string[] {
  return [
    ...assumptionWarning(unchecked.assumptions, split),
    ...unchecked.outputs.map(outputWarning),
    ...unchecked.labels.map((output) => labelWarning(output, program)),
    ...comparisonWarnings(program),
    ...frozenInputs(program).map(
      ({ input, line }) =>
        `Line ${line} uses the data of the input ${input} in the clear. That use is frozen into a constant, and does not ` +
        'change with the input. Compute it from the encrypted value, unless that is what you want.',
    ),
  ];
}

export interface Findings {
  diagnostics: readonly Diagnostic[];
  inputs: readonly InputRule[];
  /** The names of the outputs that the program gives. */
  printed: ReadonlySet<string>;
}

export function warningsOf(
  program: Program,
  plan: ExportPlan,
  { diagnostics, inputs, printed }: Findings,
): string[] {
  return [
    ...errorWarnings(diagnostics),
    ...leftOutWarnings(program, plan, printed),
    ...(program.parameters.security === 'none'
      ? ['Under `security: none`, SEAL does not check that the parameters protect anything.']
      : []),
    ...plan.keys.warnings,
    ...inputs.filter(({ inferred }) => inferred).map((input) => rangeWarning(input, plan.split)),
    ...(plan.split ? splitWarnings(program, plan) : []),
  ];
}
