import { Problem, type Span } from '../../formats/common/diagnostic.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { nearest } from '../../formats/common/words.ts';
import { negate } from '../clear/scalar.ts';
import { functionNames, isFunctionName } from '../functions.ts';
import { itemAt } from '../graph/nodes.ts';
import { isOperationName, operationNames } from '../operations.ts';
import type { CallExpression, Expression } from '../syntax/tree.ts';
import { asData, asNode } from './arguments.ts';
import { checkCall } from './calls.ts';
import { checkFormula } from './formulas.ts';
import { checkFunction } from './functions.ts';
import { checkIndex, operatorRules } from './operators.ts';
import { AlreadyReported, type Argument, problem, replacement, type Scope, type Value } from './scope.ts';

function unknownName(scope: Scope, name: string, span: Span): Problem {
  const later = scope.firstLines.get(name);
  if (later !== undefined) {
    const where =
      later > span.line
        ? `only gets its value on line ${later}. Move that line above this one`
        : 'has no value yet on this line';
    return problem('unknown-name', span, `${name} ${where}.`);
  }
  if (/^(nan|inf|infinity)$/i.test(name))
    return problem('value-out-of-range', span, `${name} is not a finite number, and SEAL cannot encode it.`);
  if (isOperationName(name) || isFunctionName(name))
    return problem('unknown-name', span, `${name} is a function: call it, as in ${name}(…).`);
  const guess = nearest(name, [...scope.names.keys(), 'pi']);
  if (guess === null)
    return problem(
      'unknown-name',
      span,
      `Nothing is called ${name}. Give it a value on an earlier line, as in ${name} = encrypt([1, 2, 3]).`,
    );
  // One letter is as near to any other, so that guess is never applied unasked.
  const fix = {
    ...replacement(`Change to ${guess}`, span, guess),
    ...(name.length === 1 && name.toLowerCase() !== guess.toLowerCase() && { weakens: true }),
  };
  return problem('unknown-name', span, `Nothing is called ${name}. Did you mean ${guess}?`, [fix]);
}

export function lookUp(scope: Scope, name: string, span: Span): Value {
  const entry = scope.names.get(name);
  if (!entry) {
    if (name === 'pi' || name === 'π') return scope.data({ kind: 'number', value: Math.PI }, span);
    throw unknownName(scope, name, span);
  }
  scope.uses.add(entry.index);
  if (!entry.value) throw new AlreadyReported();
  return entry.value;
}

/** Long lists are mostly literals, which need none of the machinery of a node. */
function literal(item: Expression): Scalar | null {
  if (item.kind === 'number') return item.value;
  return item.kind === 'negate' && item.operand.kind === 'number' ? negate(item.operand.value) : null;
}

function itemOf(scope: Scope, item: Expression): Scalar | Scalar[] {
  const number = literal(item);
  if (number !== null) return number;
  const { data } = asData(evaluate(scope, item), 'a number (a list holds cleartext; encrypt it as a whole)');
  return data.kind === 'list' ? data.values : data.value;
}

function list(scope: Scope, items: Expression[], span: Span): Value {
  const all = items.map((item) => itemOf(scope, item));
  const rows = all.filter((item) => Array.isArray(item));
  const [first] = rows;
  if (!first) return scope.data({ kind: 'list', values: all.flat() }, span);
  if (rows.length < all.length) throw problem('wrong-type', span, 'A list holds numbers only, or rows only.');
  const odd = rows.findIndex((row) => row.length !== first.length);
  if (odd < 0) return { type: 'matrix', rows };
  const message = `This row has ${itemAt(rows, odd).length} values, and the first has ${first.length}.`;
  throw problem('length-mismatch', itemAt(items, odd).span, message);
}

function call(scope: Scope, expression: CallExpression): Value {
  const { name, nameSpan } = expression;
  const inner = (argument: Expression): Argument => evaluate(scope, argument);
  if (isOperationName(name)) return checkCall(scope, name, expression, inner);
  if (isFunctionName(name)) return checkFunction(scope, name, expression, inner);
  const guess = nearest(name.replace(/_?inplace$/, ''), [...operationNames, ...functionNames]);
  if (guess === null) throw problem('unknown-name', nameSpan, `There is no call or function ${name}.`);
  throw problem('unknown-name', nameSpan, `There is no call or function ${name}. Did you mean ${guess}?`, [
    replacement(`Change to ${guess}`, nameSpan, guess),
  ]);
}

function valueOf(scope: Scope, expression: Expression): Value {
  const { span } = expression;
  switch (expression.kind) {
    case 'number':
      return scope.data({ kind: 'number', value: expression.value }, span);
    case 'string':
      return { type: 'text', text: expression.value };
    case 'name':
      return lookUp(scope, expression.name, span);
    case 'list':
      return list(scope, expression.items, span);
    case 'negate':
      return checkFormula(scope, { op: 'negate' }, [asNode(evaluate(scope, expression.operand))], span);
    case 'binary':
      return operatorRules[expression.operator](
        scope,
        evaluate(scope, expression.left),
        evaluate(scope, expression.right),
        span,
      );
    case 'index': {
      const [index, more] = expression.indices;
      if (index?.kind !== 'at' || more)
        throw problem('syntax', span, 'A slice can only stand in an output line.');
      return checkIndex(scope, evaluate(scope, expression.operand), evaluate(scope, index.value), span);
    }
    case 'call':
      return call(scope, expression);
  }
}

export function evaluate(scope: Scope, expression: Expression): Argument {
  try {
    return { value: valueOf(scope, expression), expression, span: expression.span };
  } catch (error) {
    // The readers of files know no places, so the innermost expression lends its own.
    if (error instanceof Problem) error.details.span ??= expression.span;
    throw error;
  }
}
