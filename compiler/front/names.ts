import type { Problem, Span } from '../../formats/common/diagnostic.ts';
import { nearest } from '../../formats/common/words.ts';
import { isOperationName, operationNames } from '../operations.ts';
import { recipeFor } from '../syntax/numpy.ts';
import type { CallExpression } from '../syntax/tree.ts';
import { number } from './apply.ts';
import { functionNames, isFunctionName } from './functions/index.ts';
import { AlreadyReported, problem, replacement } from './problems.ts';
import type { Closure, Names, Scope, Value } from './scope.ts';

const CONSTANTS = new Map<string, bigint | number>([
  ['pi', Math.PI],
  ['π', Math.PI],
  ['True', 1n],
  ['False', 0n],
]);

function* outward(names: Names | null): Generator<Names> {
  for (let each = names; each; each = each.outer) yield each;
}

function known(scope: Scope, kind: 'values' | 'functions'): string[] {
  return outward(scope.names)
    .flatMap((names) => names[kind].keys())
    .toArray();
}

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
  const guess = nearest(name, [...known(scope, 'values'), 'pi']);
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

/** One of the script's own, which may also have come as an argument. */
export function functionCalled(scope: Scope, name: string): Closure | null {
  for (const { values, functions } of outward(scope.names)) {
    const value = values.get(name)?.value;
    const found = value?.type === 'function' ? value : functions.get(name);
    if (found === null) throw new AlreadyReported();
    if (found) return found;
  }
  return null;
}

export function lookUp(scope: Scope, name: string, span: Span): Value {
  const entry = outward(scope.names)
    .find(({ values }) => values.has(name))
    ?.values.get(name);
  if (entry) {
    for (const line of entry.lines) scope.lines.uses.add(line);
    if (!entry.value) throw new AlreadyReported();
    return entry.value;
  }
  const constant = CONSTANTS.get(name);
  const value = constant === undefined ? functionCalled(scope, name) : number({ scope, span }, constant);
  if (!value) throw unknownName(scope, name, span);
  return value;
}

export function unknownFunction(scope: Scope, { name, written, nameSpan, dotted }: CallExpression): Problem {
  const later = scope.firstLines.get(`${written}()`);
  if (later !== undefined)
    return problem(
      'unknown-name',
      nameSpan,
      `${written} is only defined on line ${later}. Move its def above this line.`,
    );
  const recipe = recipeFor(name);
  if (recipe) return problem('unknown-name', nameSpan, `There is no call or function ${name}. ${recipe}.`);
  const guess = nearest(name.replace(/_?inplace$/, ''), [
    ...known(scope, 'functions'),
    ...operationNames,
    ...functionNames,
  ]);
  if (guess === null) return problem('unknown-name', nameSpan, `There is no call or function ${name}.`);
  // After a dot it is as likely another of NumPy's functions as a slip, so that guess is never applied unasked.
  return problem('unknown-name', nameSpan, `There is no call or function ${name}. Did you mean ${guess}?`, [
    { ...replacement(`Change to ${guess}`, nameSpan, guess), ...(dotted && { weakens: true }) },
  ]);
}
