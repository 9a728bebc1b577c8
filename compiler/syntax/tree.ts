import type { Span } from '../../formats/common/diagnostic.ts';

export type BinaryOperator = '+' | '-' | '*' | '/' | '^' | '<' | '>' | '==';

/** How tightly each operator binds. A sign binds at 4. */
export const POWERS: Readonly<Record<BinaryOperator, number>> = {
  '<': 1,
  '>': 1,
  '==': 1,
  '+': 2,
  '-': 2,
  '*': 3,
  '/': 3,
  '^': 5,
};

export interface Option {
  name: string;
  value: Expression;
  span: Span;
}

export interface CallExpression {
  kind: 'call';
  name: string;
  nameSpan: Span;
  args: Expression[];
  options: Option[];
  span: Span;
}

export type Expression =
  /** A whole literal is a bigint. `real` marks one that is written with a decimal point or as a fraction. */
  | { kind: 'number'; value: bigint | number; real?: boolean; span: Span }
  | { kind: 'string'; value: string; span: Span }
  | { kind: 'name'; name: string; span: Span }
  | { kind: 'list'; items: Expression[]; span: Span }
  | { kind: 'negate'; operand: Expression; span: Span }
  | { kind: 'binary'; operator: BinaryOperator; left: Expression; right: Expression; span: Span }
  | { kind: 'index'; operand: Expression; index: Expression; span: Span }
  | CallExpression;

interface StatementBase {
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
  name: string;
  nameSpan: Span;
  /** An end that is left out is null. `a[3]` is the slice from 3 with `single` set. */
  slice: { from: Expression | null; to: Expression | null; single: boolean } | null;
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
}

export type Statement = Setting | Binding | OutputStatement | BrokenStatement;

export interface Comment {
  /** Without the `#`, trimmed. */
  text: string;
  span: Span;
  /** False where code stands before it on its line. */
  ownLine: boolean;
}

export interface Script {
  text: string;
  statements: Statement[];
  comments: Comment[];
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
      return [expression.operand, expression.index];
    case 'call':
      return [...expression.args, ...expression.options.map((option) => option.value)];
    default:
      return [];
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
