/** Finds the divisions, roots and maxima at the end of a script, which the client could do in the clear. */
import { isOperationName } from '../../compiler/operations.ts';
import {
  type CallExpression,
  childrenOf,
  type Expression,
  isBlock,
  type Script,
  type Statement,
} from '../../compiler/syntax/tree.ts';
import { leftBehind } from '../assist/scope.ts';
import { mentionsOf } from '../edits/mentions.ts';

const COSTLY_CALLS: readonly (readonly [RegExp, string])[] = [
  [/^(sqrt|std)$/, 'root'],
  [/^(max|maximum|argmax)$/, 'maximum'],
  [/^(min|minimum|argmin)$/, 'minimum'],
  [/^softmax$/, 'softmax'],
];
const GIVES_SECRET = /^(encrypt\w*|load|unpack)$/;
const GIVES_CLEAR = /^(reveal|len|shape|size)$/;

/** A value that the client would have is known by the costly operations that it comes from. */
type Standing = 'clear' | 'secret' | Expression[];

export interface ClientPart {
  /** Each once: "division", "root". */
  operations: string[];
  /** What must be revealed for them. */
  operands: Expression[];
}

/** Only its root is costly, so the client need see no more than the variance. */
export function isDeviation(expression: Expression): expression is CallExpression {
  return expression.kind === 'call' && expression.name === 'std';
}

function costlyKind(expression: Expression, operands: readonly Standing[]): string | null {
  if (expression.kind === 'call')
    return COSTLY_CALLS.find(([names]) => names.test(expression.name))?.[1] ?? null;
  if (expression.kind !== 'binary') return null;
  const { operator, right } = expression;
  if (operator === '/') return operands[1] === 'clear' ? null : 'division';
  const isFraction = right.kind === 'number' && typeof right.value === 'number';
  return operator === '^' && isFraction ? 'root' : null;
}

/** One pass through the script, which moves every costly operation but those that must `stay`. */
class Mover {
  readonly operations = new Set<string>();
  readonly operands: Expression[] = [];
  /** Those whose results turn out to be needed in secret. */
  readonly needed: Expression[] = [];
  private readonly stay: ReadonlySet<Expression>;
  private readonly names = new Map<string, Standing>();
  private readonly functions = new Set<string>();

  constructor(stay: ReadonlySet<Expression>) {
    this.stay = stay;
  }

  take(statement: Statement): void {
    if (statement.kind === 'binding') this.names.set(statement.name, this.standingOf(statement.value));
    for (const { name, value, binds } of statement.kind === 'output' ? statement.items : []) {
      const standing = this.standingOf(value);
      if (binds) this.names.set(name, standing);
    }
    if (isBlock(statement)) this.passOver(statement);
  }

  /** What a block reads or gives is taken to be secret. */
  private passOver(block: Statement): void {
    for (const [name, standing] of this.names)
      if (Array.isArray(standing) && mentionsOf(block, name).length > 0) this.needed.push(...standing);
    for (const { kind, name } of leftBehind(block)) {
      if (kind === 'function') this.functions.add(name);
      else this.names.set(name, 'secret');
    }
  }

  private standingOf(expression: Expression): Standing {
    if (expression.kind === 'name') return this.names.get(expression.name) ?? 'clear';
    const children = childrenOf(expression);
    const standings = children.map((child) => this.standingOf(child));
    if (expression.kind === 'call' && GIVES_CLEAR.test(expression.name)) return 'clear';
    if (this.isOpaque(expression)) return this.keptSecret(standings);
    if (standings.every((standing) => standing === 'clear')) return 'clear';
    const sources = [...new Set(standings.filter((standing) => Array.isArray(standing)).flat())];
    const kind = this.stay.has(expression) ? null : costlyKind(expression, standings);
    if (kind === null) return standings.includes('secret') ? this.keptSecret(standings) : sources;
    this.operations.add(kind);
    const secrets = children.filter((_, index) => standings[index] === 'secret');
    this.operands.push(...(isDeviation(expression) && secrets.length > 0 ? [expression] : secrets));
    return [...sources, expression];
  }

  private isOpaque(expression: Expression): boolean {
    if (expression.kind !== 'call') return false;
    const { name, written, dotted } = expression;
    return GIVES_SECRET.test(name) || isOperationName(name) || (!dotted && this.functions.has(written));
  }

  private keptSecret(standings: readonly Standing[]): Standing {
    this.needed.push(...standings.filter((standing) => Array.isArray(standing)).flat());
    return 'secret';
  }
}

/** Null where none leads to the outputs alone. */
export function clientPartOf({ statements }: Script): ClientPart | null {
  const stay = new Set<Expression>();
  for (;;) {
    const mover = new Mover(stay);
    for (const statement of statements) mover.take(statement);
    const { operations, operands, needed } = mover;
    if (needed.length === 0) return operands.length > 0 ? { operations: [...operations], operands } : null;
    for (const expression of needed) stay.add(expression);
  }
}
