import type { Span } from '../../formats/common/diagnostic.ts';

export type BinaryOperator = '+' | '-' | '*' | '/' | '@' | '^' | '<' | '<=' | '>' | '>=' | '==' | '!=';

/** How tightly each operator binds. A sign binds at 4. */
export const POWERS: Readonly<Record<BinaryOperator, number>> = {
  '<': 1,
  '>': 1,
  '<=': 1,
  '>=': 1,
  '==': 1,
  '!=': 1,
  '+': 2,
  '-': 2,
  '*': 3,
  '/': 3,
  '@': 3,
  '^': 5,
};

export interface Option {
  name: string;
  value: Expression;
  span: Span;
}

export interface CallExpression {
  kind: 'call';
  /** In lower case, as the language's own names may be written in any case. */
  name: string;
  /** With its case, which tells a user's functions apart. */
  written: string;
  /** Written as `np.f(x)`, `x.f()` or `x.T`, which never means a user's function. */
  dotted?: boolean;
  nameSpan: Span;
  args: Expression[];
  options: Option[];
  span: Span;
}

export type Index =
  | { kind: 'at'; value: Expression; span: Span }
  | { kind: 'slice'; from: Expression | null; to: Expression | null; step: Expression | null; span: Span }
  | { kind: 'new-axis'; span: Span }
  | { kind: 'ellipsis'; span: Span };

export type Expression =
  /** A whole literal is a bigint. `real` marks one that is written with a decimal point or as a fraction. */
  | { kind: 'number'; value: bigint | number; real?: boolean; span: Span }
  | { kind: 'string'; value: string; span: Span }
  | { kind: 'name'; name: string; span: Span }
  | { kind: 'list'; items: Expression[]; span: Span }
  | { kind: 'negate'; operand: Expression; span: Span }
  | { kind: 'binary'; operator: BinaryOperator; left: Expression; right: Expression; span: Span }
  | { kind: 'index'; operand: Expression; indices: Index[]; span: Span }
  | CallExpression;

export interface StatementBase {
  /** From the first token to the last, without the comment. */
  span: Span;
  /** The comment lines since the statement before, without their `#`. */
  commentsAbove: string[];
  /** The comment at the end of the line, without its `#`. */
  comment: string | null;
}

export interface Setting extends StatementBase {
  kind: 'setting';
  /** In lower case. */
  name: string;
  value: Expression;
  /** The `bits` of `20 bits`. */
  unit: string | null;
  /** The value with its unit. */
  valueSpan: Span;
}

export interface Binding extends StatementBase {
  kind: 'binding';
  name: string;
  nameSpan: Span;
  value: Expression;
}

export interface OutputItem {
  /** `a` for `a` and `a[0:8]`. A bare formula's is made from its text, and is like no other in the script. */
  name: string;
  /** For a bare formula, all of it. */
  nameSpan: Span;
  value: Expression;
  /** True for `output total = sum(x)`, whose name later lines may read. */
  binds: boolean;
  span: Span;
}

export interface OutputStatement extends StatementBase {
  kind: 'output';
  items: OutputItem[];
}

/** A statement that did not parse. `name` is the name that it would have bound. */
export interface BrokenStatement extends StatementBase {
  kind: 'broken';
  name: string | null;
  /** Where it heads a block: the names that the lines under it would have bound. */
  bodyNames?: string[];
}

export interface Parameter {
  name: string;
  span: Span;
  /** The 2 of `def f(x, power=2)`. */
  fallback: Expression | null;
}

/** A block's `span` takes in its body. */
interface BlockBase extends StatementBase {
  name: string;
  nameSpan: Span;
  /** Up to and with the colon. */
  headSpan: Span;
  body: Statement[];
}

export interface FunctionDefinition extends BlockBase {
  kind: 'function';
  parameters: Parameter[];
  docstring: string | null;
}

export interface Loop extends BlockBase {
  kind: 'loop';
  over: Expression;
}

export type Block = FunctionDefinition | Loop;

export interface ReturnStatement extends StatementBase {
  kind: 'return';
  value: Expression;
}

/** `import numpy as np`, which does nothing. */
export interface ImportStatement extends StatementBase {
  kind: 'import';
}

export type Statement =
  Setting | Binding | OutputStatement | BrokenStatement | Block | ReturnStatement | ImportStatement;

export interface Comment {
  /** Without the `#`, trimmed. */
  text: string;
  span: Span;
  /** False where code stands before it on its line. */
  ownLine: boolean;
}

export interface Script {
  text: string;
  /** Those outside all blocks. */
  statements: Statement[];
  comments: Comment[];
}

function partsOf(index: Index): Expression[] {
  if (index.kind === 'slice') return [index.from, index.to, index.step].filter((part) => part !== null);
  return index.kind === 'at' ? [index.value] : [];
}

export function mapIndex(index: Index, change: (part: Expression) => Expression): Index {
  if (index.kind === 'at') return { ...index, value: change(index.value) };
  if (index.kind !== 'slice') return index;
  const { from, to, step } = index;
  return { ...index, from: from && change(from), to: to && change(to), step: step && change(step) };
}

export function childrenOf(expression: Expression): Expression[] {
  switch (expression.kind) {
    case 'list':
      return expression.items;
    case 'negate':
      return [expression.operand];
    case 'binary':
      return [expression.left, expression.right];
    case 'index':
      return [expression.operand, ...expression.indices.flatMap(partsOf)];
    case 'call':
      return [...expression.args, ...expression.options.map((option) => option.value)];
    default:
      return [];
  }
}

export function mapChildren(expression: Expression, change: (child: Expression) => Expression): Expression {
  switch (expression.kind) {
    case 'list':
      return { ...expression, items: expression.items.map(change) };
    case 'negate':
      return { ...expression, operand: change(expression.operand) };
    case 'binary':
      return { ...expression, left: change(expression.left), right: change(expression.right) };
    case 'index':
      return {
        ...expression,
        operand: change(expression.operand),
        indices: expression.indices.map((index) => mapIndex(index, change)),
      };
    case 'call': {
      const options = expression.options.map((option) => ({ ...option, value: change(option.value) }));
      return { ...expression, args: expression.args.map(change), options };
    }
    default:
      return expression;
  }
}

/** The expression and all that it holds, parents first. */
export function* walk(expression: Expression): Generator<Expression> {
  const waiting = [expression];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    yield next;
    for (const child of childrenOf(next).toReversed()) waiting.push(child);
  }
}

/** `a`, `a[3]` and `a[0:8]`, which report the slots of a list as they are and compute nothing. */
export function readsSlots({ value, binds }: OutputItem): boolean {
  if (binds || value.kind !== 'index') return !binds && value.kind === 'name';
  const [index, more] = value.indices;
  const isRange = index?.kind === 'at' || (index?.kind === 'slice' && !index.step);
  return (
    value.operand.kind === 'name' && !more && isRange && partsOf(index).every(({ kind }) => kind === 'number')
  );
}

export function isBlock(statement: Statement): statement is Block {
  return statement.kind === 'function' || statement.kind === 'loop';
}

/** The statements and those in their bodies, in the order of the text. */
export function* allStatements(statements: readonly Statement[]): Generator<Statement> {
  for (const statement of statements) {
    yield statement;
    if (isBlock(statement)) yield* allStatements(statement.body);
  }
}

/** The expressions of the statement's own line, without those of a body. */
export function expressionsOf(statement: Statement): Expression[] {
  switch (statement.kind) {
    case 'setting':
    case 'binding':
    case 'return':
      return [statement.value];
    case 'output':
      return statement.items.map((item) => item.value);
    case 'loop':
      return [statement.over];
    case 'function':
      return statement.parameters.flatMap((parameter) => parameter.fallback ?? []);
    default:
      return [];
  }
}

/** Every part of every expression in the statements and their bodies. */
export function* allExpressions(statements: readonly Statement[]): Generator<Expression> {
  for (const statement of allStatements(statements))
    for (const expression of expressionsOf(statement)) yield* walk(expression);
}
