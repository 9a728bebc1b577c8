import type { Program } from '../../compiler/program.ts';
import { printNumber } from '../../compiler/syntax/print.ts';
import { type Diagnostic, isError } from '../../formats/common/diagnostic.ts';
import { valuesOf } from './inputs.ts';
import type { InputRule, Node, Plan } from './model.ts';
import { isEncryption } from './nodes.ts';

const MOST_LISTED = 8;

function listed(items: readonly (string | number)[]): string {
  const distinct = [...new Set(items)];
  const more = distinct.length - MOST_LISTED;
  return distinct.slice(0, MOST_LISTED).join(', ') + (more > 0 ? ` and ${more} more` : '');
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

function leftOutWarnings(program: Program, plan: Plan, byStep: ReadonlyMap<number, Node>): string[] {
  const printed = new Set(plan.printouts.map(({ name }) => name));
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

function rangeWarning({ name, low, high }: InputRule, split: boolean): string {
  const range = `[${printNumber(low)}, ${printNumber(high)}]`;
  const leak = split
    ? ' The server is not told it, but parameters and coefficients made for it hint at it.'
    : '';
  return (
    `The range of ${name}, ${range}, was inferred from the sample data, and the program refuses values ` +
    `outside it. Declare the real one with \`range: [low, high]\`.${leak}`
  );
}

function splitWarnings(program: Program, { routines, inputs }: Plan): string[] {
  const lineOf = (node: Node): number[] =>
    node.value === null ? [] : [program.values[node.value]?.line ?? 0];
  const computes = (node: Node): boolean =>
    node.result.kind === 'ciphertext' &&
    !isEncryption(node) &&
    node.operands.some(({ step }) => step !== node.step);
  const onClient = [...routines.encrypt.nodes, ...routines.decrypt.nodes].filter(computes).flatMap(lineOf);

  const samples = new Set(inputs.filter(({ length }) => length > 1).map(({ data }) => valuesOf(data).join()));
  const repeats = ({ data }: Node): boolean => data !== null && samples.has(valuesOf(data).join());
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

export function warningsOf(
  program: Program,
  plan: Plan,
  byStep: ReadonlyMap<number, Node>,
  diagnostics: readonly Diagnostic[],
): string[] {
  return [
    ...errorWarnings(diagnostics),
    ...leftOutWarnings(program, plan, byStep),
    ...(program.parameters.security === 'none'
      ? ['Under `security: none`, SEAL does not check that the parameters protect anything.']
      : []),
    ...plan.keys.warnings,
    ...plan.inputs.filter(({ inferred }) => inferred).map((input) => rangeWarning(input, plan.split)),
    ...(plan.split ? splitWarnings(program, plan) : []),
  ];
}
