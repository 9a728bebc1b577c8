import type { Fix, Problem, Span } from '../../formats/common/diagnostic.ts';
import type { Interval, Scalar } from '../../formats/common/values.ts';
import { counted, listed, nearest, shown } from '../../formats/common/words.ts';
import type { ValueKind } from '../../formats/parameters/model.ts';
import { MAX_DEGREE } from '../../formats/parameters/tables.ts';
import { isWhole } from '../clear/scalar.ts';
import type { CallOptions, DataNode, Node } from '../graph/nodes.ts';
import { quote } from '../syntax/print.ts';
import type { CallExpression } from '../syntax/tree.ts';
import { type Argument, problem, replacement, type Scope, type Value } from './scope.ts';

export function kindOf(node: Node): ValueKind | 'data' {
  if (node.type === 'call') return node.kind;
  return node.type === 'data' ? 'data' : 'ciphertext';
}

function described(value: Value): string {
  if (value.type === 'matrix') return 'a matrix';
  if (value.type === 'text') return 'text in quotes';
  if (value.type === 'data')
    return value.fills
      ? `the number ${shown(value.data.kind === 'number' ? value.data.value : 0)}`
      : 'a list of numbers';
  return kindOf(value) === 'cleartext' ? 'a list of decoded numbers' : `a ${kindOf(value)}`;
}

export function wrongType(argument: Argument, wanted: string, fixes: Fix[] = []): Problem {
  const { expression, value, span } = argument;
  const subject = expression.kind === 'name' ? expression.name : 'this';
  return problem(
    'wrong-type',
    span,
    `Expected ${wanted} here, but ${subject} is ${described(value)}.`,
    fixes,
  );
}

export function wrapped(title: string, { start, end }: Span, before: string, after = ')'): Fix {
  return {
    title,
    edits: [
      { start, end: start, text: before },
      { start: end, end, text: after },
    ],
  };
}

export function asNode(argument: Argument): Node {
  const { value } = argument;
  if (value.type === 'matrix')
    throw wrongType(argument, 'a number, a list or an encrypted value (a matrix goes in matvec)');
  if (value.type !== 'text') return value;
  throw wrongType(argument, 'numbers', [
    wrapped('Use the numbers of its characters', argument.span, 'text('),
  ]);
}

export function asData(argument: Argument, wanted = 'numbers'): DataNode {
  if (argument.value.type !== 'data') throw wrongType(argument, wanted);
  return argument.value;
}

export function asNumber(argument: Argument): Scalar {
  const { data } = asData(argument, 'one number');
  if (data.kind !== 'number') throw wrongType(argument, 'one number');
  return data.value;
}

export function asInteger(argument: Argument): bigint {
  const value = asNumber(argument);
  if (!isWhole(value)) throw wrongType(argument, 'a whole number');
  return BigInt(value);
}

export function asCount(argument: Argument, what: string, least: number, most: number): number {
  const value = asInteger(argument);
  if (value >= least && value <= most) return Number(value);
  throw problem(
    value < least ? 'value-out-of-range' : 'limit',
    argument.span,
    `${what} must be from ${least} to ${most}, not ${shown(value)}.`,
  );
}

export function asText(argument: Argument): string {
  if (argument.value.type !== 'text') throw wrongType(argument, 'text in quotes');
  return argument.value.text;
}

/** Written out, so that the files of a script can be told without working it out. */
export function asFileName(argument: Argument): string {
  if (argument.expression.kind !== 'string') throw wrongType(argument, 'a file name, written here in quotes');
  return argument.expression.value;
}

export function asScale(argument: Argument): number {
  const scale = Number(asNumber(argument));
  if (scale > 0 && Number.isFinite(scale)) return scale;
  throw problem(
    'scale-out-of-bounds',
    argument.span,
    `A scale is a positive number such as 2^40, not ${shown(scale)}.`,
  );
}

export function asRange(argument: Argument): Interval {
  const { data } = asData(argument, 'a range such as [0, 100]');
  const [low, high, extra] = data.kind === 'list' ? data.values.map(Number) : [];
  if (low === undefined || high === undefined || extra !== undefined)
    throw wrongType(argument, 'a range of two numbers, such as [0, 100]');
  if (low <= high) return [low, high];
  const fix = replacement('Swap the ends', argument.span, `[${high}, ${low}]`);
  throw problem(
    'value-out-of-range',
    argument.span,
    `A range runs from low to high, and ${shown(low)} is above ${shown(high)}.`,
    [fix],
  );
}

export function checkArity(call: CallExpression, operands: readonly { name: string }[]): void {
  if (call.args.length === operands.length) return;
  const usage = `${call.name}(${operands.map((operand) => operand.name).join(', ')})`;
  const [first] = call.args;
  const last = call.args.at(-1);
  const fixes =
    operands.length === 1 && first && last
      ? [wrapped('Make them one list', { ...first.span, end: last.span.end }, '[', ']')]
      : [];
  const takesList = ['data', 'list', 'coefficients'].includes(operands[0]?.name ?? '');
  throw problem(
    'wrong-type',
    call.span,
    `${usage} takes ${counted(operands.length, 'argument')}, not ${call.args.length}.`,
    takesList ? fixes : [],
  );
}

export type Evaluate = (expression: Argument['expression']) => Argument;

function asOneOf<Word extends string>(argument: Argument, words: readonly Word[]): Word {
  const text = asText(argument);
  const word = words.find((known) => known === text);
  if (word !== undefined) return word;
  throw problem('wrong-type', argument.span, `Expected ${listed(words.map(quote), 'or')} here.`);
}

const optionReaders: Readonly<Record<string, (argument: Argument) => CallOptions>> = {
  scale: (argument) => ({ scale: asScale(argument) }),
  range: (argument) => ({ range: asRange(argument), rangeSpan: argument.span }),
  level: (argument) => ({ level: Number(asInteger(argument)) }),
  length: (argument) => ({ length: asCount(argument, 'A length', 1, MAX_DEGREE) }),
  decimal: (argument) => ({ decimal: asOneOf(argument, ['.', ',']) }),
  missing: (argument) => ({ missing: asOneOf(argument, ['skip']) }),
  holds: (argument) => ({ holds: asOneOf(argument, ['list', 'number', 'polynomial']) }),
};

export function readOptions(
  scope: Scope,
  call: CallExpression,
  allowed: readonly string[],
  evaluate: Evaluate,
): CallOptions {
  const options: CallOptions = {};
  for (const { name, value, span } of call.options) {
    if (!allowed.includes(name)) {
      const guess = nearest(name, allowed);
      const fixes = guess
        ? [replacement(`Change to ${guess}`, { ...span, end: span.start + name.length }, guess)]
        : [];
      throw problem(
        'unknown-name',
        span,
        `${call.name} has no option "${name}". It takes ${listed(allowed) || 'none'}.`,
        fixes,
      );
    }
    if (name in options) throw problem('syntax', span, `The option ${name} is given twice.`);
    if (name === 'scale') scope.requireScheme('The option scale', ['ckks'], span);
    Object.assign(options, optionReaders[name]?.(evaluate(value)));
  }
  return options;
}
