// Goes through expressions and blocks. Calls and loops are unrolled here, so the graph has neither.
import { Problem } from '../../formats/common/diagnostic.ts';
import { counted } from '../../formats/common/words.ts';
import type { Node } from '../graph/nodes.ts';
import { isOperationName } from '../operations.ts';
import type { Binding, CallExpression, Expression, Loop, Statement } from '../syntax/tree.ts';
import { number } from './apply.ts';
import { asNode, type Evaluate } from './arguments.ts';
import { unary } from './builders/arithmetic.ts';
import { checkCall } from './calls.ts';
import { argumentsFor } from './functions/arguments.ts';
import { functionCalledBy } from './functions/index.ts';
import { checkIndex } from './indexing.ts';
import { libraryNames } from './library/index.ts';
import type { LineHead } from './lines.ts';
import { checkList, refuseRagged } from './lists.ts';
import { functionCalled, lookUp, unknownFunction } from './names.ts';
import { operators } from './operators.ts';
import { readOptions } from './options.ts';
import { AlreadyReported, problem } from './problems.ts';
import { roundsOf } from './rounds.ts';
import { type Argument, type Closure, namesWithin, type Scope, type Site, type Value } from './scope.ts';

function runFunction(
  { scope, span }: Site,
  { definition, names }: Closure,
  args: readonly Argument[],
  lines: number[],
): Value {
  const { name, parameters, body } = definition;
  if (scope.running.has(definition))
    throw problem(
      'limit',
      span,
      `${name} calls itself. Functions are unrolled, so that would never end: write a loop over a range.`,
    );
  const outer = scope.names;
  scope.names = namesWithin(names);
  scope.running.add(definition);
  for (const [index, parameter] of parameters.entries())
    scope.names.values.set(parameter.name, { lines, value: args[index]?.value ?? null });
  try {
    const result = scope.inside({ kind: 'call', name, line: span.line }, span, () => runBlock(scope, body));
    if (result) return result;
  } finally {
    scope.names = outer;
    scope.running.delete(definition);
  }
  throw problem('wrong-type', span, `${name} gives no value. End it with a line such as "return y".`);
}

function ownArguments(
  { scope }: Site,
  call: CallExpression,
  { definition: { name, parameters } }: Closure,
): Argument[] {
  const inner: Evaluate = (expression) => evaluate(scope, expression);
  const named = readOptions(
    call,
    parameters.slice(call.args.length).map((each) => each.name.toLowerCase()),
    inner,
  );
  const args = parameters.map(({ name: own, fallback }, index) => {
    const given = call.args[index];
    return given ? inner(given) : (named[own.toLowerCase()] ?? (fallback && inner(fallback)));
  });
  if (call.args.length <= parameters.length && args.every((each) => each !== null)) return args;
  const usage = `${name}(${parameters.map((each) => each.name).join(', ')})`;
  throw problem(
    'wrong-type',
    call.span,
    `${usage} takes ${counted(parameters.length, 'argument')}, not ${call.args.length + call.options.length}.`,
  );
}

/** The library has a text of its own, so all that happens in it is put down to the call. */
function runLibrary(site: Site, name: string, args: readonly Argument[]): Value {
  const { scope, span } = site;
  const [outer, closure] = [scope.libraryCall, libraryNames().functions.get(name)];
  if (!closure) throw new RangeError(`The library has no ${name}`);
  scope.libraryCall ??= span;
  try {
    return runFunction(site, closure, args, []);
  } catch (error) {
    if (!(error instanceof Problem) || outer) throw error;
    throw problem(error.code, span, `In ${name}: ${error.message}`);
  } finally {
    scope.libraryCall = outer;
  }
}

function callOf(site: Site, call: CallExpression): Value {
  const { scope } = site;
  const inner: Evaluate = (expression) => evaluate(scope, expression);
  const own = call.dotted ? null : functionCalled(scope, call.written);
  if (own) return runFunction(site, own, ...scope.lines.reading(() => ownArguments(site, call, own)));
  const entry = functionCalledBy(call);
  if (!entry && isOperationName(call.name)) return checkCall(scope, call.name, call, inner);
  if (!entry) throw unknownFunction(scope, call);
  const { args, options } = argumentsFor(scope, call, entry, inner);
  if (entry.apply) return entry.apply(site, args, options);
  const value = runLibrary(site, call.name, args);
  entry.review?.(args, value);
  return value;
}

function valueOf(site: Site, expression: Expression): Value {
  const { scope, span } = site;
  const inner: Evaluate = (part) => evaluate(scope, part);
  switch (expression.kind) {
    case 'number':
      return number(site, expression.value);
    case 'string':
      return { type: 'text', text: expression.value };
    case 'name':
      return lookUp(scope, expression.name, span);
    case 'list':
      return checkList(site, expression.items, inner);
    case 'negate':
      return unary(site, { op: 'negate' }, asNode(inner(expression.operand)));
    case 'binary':
      return operators[expression.operator](
        site,
        asNode(inner(expression.left)),
        asNode(inner(expression.right)),
      );
    case 'index':
      return checkIndex(site, inner(expression.operand), expression.indices, inner);
    case 'call':
      return callOf(site, expression);
  }
}

export function evaluate(scope: Scope, expression: Expression): Argument {
  const site = { scope, span: scope.libraryCall ?? expression.span };
  try {
    return { ...site, value: valueOf(site, expression), expression };
  } catch (error) {
    // The readers of files know no places, so the innermost expression lends its own.
    if (error instanceof Problem) error.details.span ??= site.span;
    throw error;
  }
}

/** Null for a text, a function, or a list of items. */
export function nodeOf(value: Value | null): Node | null {
  return value && value.type !== 'text' && value.type !== 'function' && value.type !== 'items' ? value : null;
}

/** Gives a name the value that `work` finds, as a line of the script. */
export function bindLine(scope: Scope, head: Omit<LineHead, 'within'>, work: () => Value): void {
  const entry: { lines: number[]; value: Value | null } = { lines: [], value: null };
  try {
    scope.lines.add({ ...head, within: scope.within }, () => nodeOf((entry.value = work())));
  } finally {
    entry.lines = [scope.lines.values.length - 1];
    scope.names.values.set(head.name, entry);
  }
}

function bind(scope: Scope, binding: Binding): void {
  const { name, span, value } = binding;
  const work = (): Value => {
    const argument = evaluate(scope, value);
    refuseRagged(argument);
    return argument.value;
  };
  if (scope.libraryCall) scope.names.values.set(name, { lines: [], value: work() });
  else bindLine(scope, { binding, name, span, sourceSpan: value.span }, work);
}

function runLoop(scope: Scope, loop: Loop): Value | null {
  const { name, headSpan, body } = loop;
  const [rounds, lines] = scope.lines.reading(() =>
    roundsOf(scope, loop, (expression) => evaluate(scope, expression)),
  );
  for (const [index, value] of rounds.entries()) {
    scope.names.values.set(name, { lines, value });
    const frame = { kind: 'round', round: index + 1, rounds: rounds.length, line: headSpan.line } as const;
    const result = scope.inside(frame, headSpan, () => runBlock(scope, body));
    if (result) return result;
  }
  return null;
}

/** Gives what a `return` in it gives, or null. */
export function runStatement(scope: Scope, statement: Statement): Value | null {
  if (statement.kind === 'broken') throw new AlreadyReported();
  if (statement.kind === 'return') return evaluate(scope, statement.value).value;
  if (statement.kind === 'loop') return runLoop(scope, statement);
  if (statement.kind === 'binding') bind(scope, statement);
  if (statement.kind === 'function')
    scope.names.functions.set(statement.name, {
      type: 'function',
      definition: statement,
      names: scope.names,
    });
  return null;
}

function runBlock(scope: Scope, body: readonly Statement[]): Value | null {
  for (const statement of body) {
    const result = runStatement(scope, statement);
    if (result) return result;
  }
  return null;
}
