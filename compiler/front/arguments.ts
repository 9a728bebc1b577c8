import type { Fix, Problem } from '../../formats/common/diagnostic.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { counted, listed, shown } from '../../formats/common/words.ts';
import type { ValueKind } from '../../formats/parameters/model.ts';
import { isWhole } from '../clear/scalar.ts';
import { type DataNode, fills, type Node, valuesOf } from '../graph/nodes.ts';
import { shownShape } from '../graph/shapes.ts';
import { quote } from '../syntax/print.ts';
import type { CallExpression, Expression } from '../syntax/tree.ts';
import { stack, take } from './builders/moving.ts';
import { problem, wrapped } from './problems.ts';
import type { Argument, Value } from './scope.ts';

export type Evaluate = (expression: Expression) => Argument;

export function kindOf(node: Node): ValueKind | 'data' | 'revealed' {
  if (node.type === 'formula') return node.client ? 'revealed' : 'ciphertext';
  return node.type === 'call' ? node.kind : 'data';
}

const KINDS = {
  cleartext: 'a list of decoded numbers',
  revealed: 'a revealed value',
  plaintext: 'a plaintext',
  ciphertext: 'a ciphertext',
};

function described(value: Value): string {
  if (value.type === 'text') return 'text in quotes';
  if (value.type === 'function') return 'a function';
  if (value.type === 'items') return 'a list of other things than numbers';
  const kind = kindOf(value);
  if (kind !== 'data') return KINDS[kind];
  if (value.type === 'data' && value.data.kind === 'number') return `the number ${shown(value.data.value)}`;
  return value.shape.length > 1 ? `an array of shape ${shownShape(value.shape)}` : 'a list of numbers';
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

export function asNode(argument: Argument): Node {
  const { value } = argument;
  if (value.type === 'items') return stack(argument, value.items.map(asNode), 0);
  if (value.type === 'function')
    throw wrongType(argument, `numbers (call it, as in ${value.definition.name}(…))`);
  if (value.type !== 'text') return value;
  throw wrongType(argument, 'numbers', [
    wrapped('Use the numbers of its characters', argument.span, 'text('),
  ]);
}

export function asData(argument: Argument, wanted = 'numbers'): DataNode {
  const value = argument.value.type === 'items' ? asNode(argument) : argument.value;
  if (value.type !== 'data') throw wrongType({ ...argument, value }, wanted);
  return value;
}

/** The items of a list, or the rows of an array. */
export function asItems(argument: Argument): Argument[] {
  if (argument.value.type === 'items') return argument.value.items;
  const node = asNode(argument);
  if (fills(node)) throw wrongType(argument, 'a list');
  return Array.from({ length: node.shape[0] ?? 0 }, (_, row) => ({
    ...argument,
    value: take(argument, node, 0, [row], []),
  }));
}

/** One whole number, or a list of them. */
export function asIntegers(argument: Argument, wanted = 'whole numbers'): number[] {
  if (argument.value.type === 'items' && argument.value.items.length === 0) return [];
  const node = asData(argument, wanted);
  if (node.shape.length > 1 || !valuesOf(node.data).every(isWhole)) throw wrongType(argument, wanted);
  return valuesOf(node.data).map(Number);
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

export function asOneOf<Word extends string>(argument: Argument, words: readonly Word[]): Word {
  const text = asText(argument);
  const word = words.find((known) => known === text);
  if (word !== undefined) return word;
  throw problem('wrong-type', argument.span, `Expected ${listed(words.map(quote), 'or')} here.`);
}
