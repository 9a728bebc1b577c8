import { isClient } from '../../graph/nodes.ts';
import type { CallExpression } from '../../syntax/tree.ts';
import { checkArity, type Evaluate } from '../arguments.ts';
import { type Options, readOptions } from '../options.ts';
import type { Argument, Scope } from '../scope.ts';
import type { ScriptFunction } from './entry.ts';

function holdsSecret({ value }: Argument): boolean {
  if (value.type === 'items') return value.items.some(holdsSecret);
  return value.type === 'call' || (value.type === 'formula' && !isClient(value));
}

/** As in Python, an operand may be given by its name, and an option by its place. */
export function argumentsFor(
  scope: Scope,
  call: CallExpression,
  entry: ScriptFunction,
  evaluate: Evaluate,
): { args: Argument[]; options: Options } {
  const { operands, options: optionNames = [], schemes } = entry;
  const unnamed = operands.slice(call.args.length).map(({ name }) => name);
  const named = readOptions(call, [...optionNames, ...unnamed], evaluate);
  const isShort = operands.some(({ name, optional }) => !optional && unnamed.includes(name) && !named[name]);
  const placed = optionNames.slice(0, Math.max(0, call.args.length - operands.length));
  if (
    isShort ||
    call.args.length > operands.length + optionNames.length ||
    placed.some((name) => named[name])
  )
    checkArity(
      call,
      operands.filter(({ optional }) => !optional || !isShort),
    );
  // An empty list is no data, but it is the shape of one number.
  const given = call.args.map((expression, index): Argument =>
    operands[index]?.name === 'shape' && expression.kind === 'list' && expression.items.length === 0
      ? { scope, span: expression.span, expression, value: { type: 'items', items: [] } }
      : evaluate(expression),
  );
  const args = [...given.slice(0, operands.length), ...unnamed.flatMap((name) => named[name] ?? [])];
  if (args.some(holdsSecret))
    scope.requireScheme(call.name, schemes, call.nameSpan, 'It needs fractions, which only CKKS holds.');
  return {
    args,
    options: {
      ...named,
      ...Object.fromEntries(placed.map((name, index) => [name, given[operands.length + index]])),
    },
  };
}
