import { lineStart } from '../../compiler/syntax/setting-edits.ts';
import {
  allStatements,
  type CallExpression,
  expressionsOf,
  type Script,
  type Statement,
  walk,
} from '../../compiler/syntax/tree.ts';
import type { Span } from '../../formats/common/diagnostic.ts';
import { contextAt } from './context.ts';
import {
  type Callable,
  callableOf,
  describeCallable,
  findCallable,
  findSetting,
  KEYWORD_HELP,
  type CallSignature,
  signatureOf,
} from './help.ts';
import { type NameDefinition, definitionsAt, definitionsOf, parametersOf, type Position } from './scope.ts';

/** What the pointer is on: one of the user's names, a function, or another word of the language. */
export type PointedAt =
  | { kind: 'value'; span: Span; definition: NameDefinition }
  /** `definition` is null for those of the language. */
  | { kind: 'function'; span: Span; callable: Callable; definition: NameDefinition | null }
  | { kind: 'word'; span: Span; title: string; help: string };

const FIRST_WORDS: Partial<Record<Statement['kind'], keyof typeof KEYWORD_HELP>> = {
  output: 'output',
  function: 'def',
  loop: 'for',
  return: 'return',
};

function holds(span: Span, offset: number): boolean {
  return span.start <= offset && offset <= span.end;
}

/** The innermost one. A comment at the end of a statement's line counts as part of it. */
export function statementAt({ text, statements }: Script, offset: number): Statement | undefined {
  const start = lineStart(text, offset);
  const onLine = [...allStatements(statements)].filter(
    ({ span }) => span.end >= start && lineStart(text, span.start) <= offset,
  );
  // A block on one line shares that line with its body.
  const isFirstOnLine = ({ span }: Statement): boolean => text.slice(start, span.start).trim() === '';
  return onLine.findLast((statement) => statement.span.start <= offset || isFirstOnLine(statement));
}

function subjectOf(definition: NameDefinition, span: Span): PointedAt {
  const { kind, statement } = definition;
  return kind === 'function' && statement.kind === 'function'
    ? { kind, span, callable: callableOf(statement), definition }
    : { kind: 'value', span, definition };
}

function ownFunction(script: Script, name: string, position: Position): NameDefinition | undefined {
  return definitionsAt(script, position).find((one) => one.kind === 'function' && one.name === name);
}

/** A user's function hides a built-in one of its name. */
export function calledAt(
  script: Script,
  { name, dotted }: { name: string; dotted?: boolean },
  position: Position,
): Callable | null {
  const own = dotted ? undefined : ownFunction(script, name, position)?.statement;
  return own?.kind === 'function' ? callableOf(own) : findCallable(name.toLowerCase());
}

function called(script: Script, call: CallExpression, position: Position): PointedAt | null {
  const own = call.dotted ? undefined : ownFunction(script, call.written, position);
  if (own) return subjectOf(own, call.nameSpan);
  const callable = findCallable(call.name);
  return callable && { kind: 'function', span: call.nameSpan, callable, definition: null };
}

function inExpressions(script: Script, statement: Statement, offset: number): PointedAt | null {
  const position = { offset, statementStart: statement.span.start };
  for (const part of expressionsOf(statement).values().flatMap(walk)) {
    if (part.kind === 'call' && holds(part.nameSpan, offset)) return called(script, part, position);
    if (part.kind !== 'name' || !holds(part.span, offset)) continue;
    const definition = definitionsAt(script, position).find(
      ({ name, kind }) => name === part.name && kind !== 'function',
    );
    return definition ? subjectOf(definition, part.span) : null;
  }
  return null;
}

function firstWord(statement: Statement, offset: number): PointedAt | null {
  const keyword = FIRST_WORDS[statement.kind];
  const [title, help] =
    statement.kind === 'setting'
      ? [statement.name, findSetting(statement.name)?.help]
      : [keyword ?? '', keyword && KEYWORD_HELP[keyword]];
  const span = { ...statement.span, end: statement.span.start + title.length };
  return help !== undefined && holds(span, offset) ? { kind: 'word', span, title, help } : null;
}

export function subjectAt(script: Script, offset: number): PointedAt | null {
  const statement = statementAt(script, offset);
  if (!statement) return null;
  const own = [...definitionsOf(statement), ...parametersOf(statement)].find(({ span }) =>
    holds(span, offset),
  );
  if (own) return subjectOf(own, own.span);
  return firstWord(statement, offset) ?? inExpressions(script, statement, offset);
}

/** The call that the cursor is inside, and which of its parameters; past the last one where there are too many. */
export function signatureAt(
  script: Script,
  offset: number,
): (CallSignature & { help: string; active: number }) | null {
  const { kind, call, statementStart } = contextAt(script.text, offset);
  const callable = call && calledAt(script, call, { offset, statementStart });
  if (!callable || kind === 'comment' || kind === 'naming') return null;
  const signature = signatureOf(callable);
  const named = signature.parameters.findIndex(({ name }) => name === call.option);
  return { ...signature, help: describeCallable(callable), active: named >= 0 ? named : call.argument };
}
