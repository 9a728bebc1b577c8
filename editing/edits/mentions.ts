/** Where a name stands in a statement and its body. */
import {
  allExpressions,
  allStatements,
  expressionsOf,
  type FunctionDefinition,
  isBlock,
  type Statement,
  walk,
} from '../../compiler/syntax/tree.ts';
import type { Span } from '../../formats/common/diagnostic.ts';
import { definitionsOf, parametersOf } from '../assist/scope.ts';

export interface Mention {
  span: Span;
  binds: boolean;
}

function ownMentions(statement: Statement, name: string): Mention[] {
  const reads = expressionsOf(statement)
    .flatMap((expression) => [...walk(expression)])
    .filter((part) => part.kind === 'name' && part.name === name);
  const bound = definitionsOf(statement).filter((one) => one.kind !== 'function' && one.name === name);
  return [
    ...reads.map(({ span }) => ({ span, binds: false })),
    ...bound.map(({ span }) => ({ span, binds: true })),
  ];
}

/** A function that reads a name before it binds it has read the script's. */
function isLocal({ parameters }: FunctionDefinition, name: string, [first]: Mention[]): boolean {
  return parameters.some((parameter) => parameter.name === name) || first?.binds === true;
}

/** Of the script's own value of that name, in the order that they take effect. */
export function mentionsOf(statement: Statement, name: string): Mention[] {
  const inner = isBlock(statement) ? statement.body.flatMap((line) => mentionsOf(line, name)) : [];
  const isHidden = statement.kind === 'function' && isLocal(statement, name, inner);
  return [...ownMentions(statement, name), ...(isHidden ? [] : inner)];
}

/** Where a function of that name is defined or called. */
export function functionMentions(statements: readonly Statement[], name: string): Span[] {
  const defined = allStatements(statements).flatMap((one) =>
    one.kind === 'function' && one.name === name ? [one.nameSpan] : [],
  );
  const called = allExpressions(statements).flatMap((part) =>
    part.kind === 'call' && part.written === name && !part.dotted ? [part.nameSpan] : [],
  );
  return [...defined, ...called];
}

/** Every name that is defined, also inside functions. */
export function definedNames(statements: readonly Statement[]): string[] {
  return [...allStatements(statements)]
    .flatMap((statement) => [...definitionsOf(statement), ...parametersOf(statement)])
    .map(({ name }) => name);
}
