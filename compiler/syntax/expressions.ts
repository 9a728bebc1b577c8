import { Problem, type Span } from '../../formats/common/diagnostic.ts';
import { LIMITS } from '../../formats/common/limits.ts';
import type { Cursor } from './cursor.ts';
import { isSymbol, isWord, spanOver, type Token } from './lexer.ts';
import { asInNumpy, recipeFor } from './numpy.ts';
import { itemsOfRow } from './rows.ts';
import {
  type BinaryOperator,
  type CallExpression,
  childrenOf,
  type Expression,
  type Index,
  type Option,
  POWERS,
} from './tree.ts';

const SIGN_POWER = 4;
export const MODULES: ReadonlySet<string> = new Set(['np', 'numpy', 'math']);
export const ATTRIBUTES: ReadonlyMap<string, string> = new Map([
  ['T', 'transpose'],
  ['shape', 'shape'],
  ['size', 'size'],
]);

function isOperator(text: string): text is BinaryOperator {
  return Object.hasOwn(POWERS, text);
}

function numberValue(token: Token): bigint | number {
  const { text } = token;
  const [, digits, zeros = '0'] = /^(\d+)(?:e\+?(\d+))?$/i.exec(text) ?? [];
  if (text.length + Number(zeros) > LIMITS.integerBits / Math.log2(10)) {
    throw new Problem('limit', `This number is too long: the limit is ${LIMITS.integerBits} bits.`, {
      span: spanOver(token),
    });
  }
  if (/^0x/i.test(text)) return BigInt(text);
  return digits === undefined ? Number(text) : BigInt(digits) * 10n ** BigInt(zeros);
}

/** `2.0` and `1.5e20` are whole too, and as exact as any integer. They only ask for real numbers. */
function numberOf(token: Token): Expression {
  const [value, span] = [numberValue(token), spanOver(token)];
  if (typeof value === 'bigint') return { kind: 'number', value, span };
  const [, whole = '', fraction = '', power = '0'] = /^(\d*)\.?(\d*)(?:e(.+))?$/i.exec(token.text) ?? [];
  const digits = (whole + fraction).replace(/0+$/, '');
  const zeros = whole.length + Number(power) - digits.length;
  const isWhole = Number.isInteger(value) && value !== 0 && zeros >= 0;
  return { kind: 'number', value: isWhole ? BigInt(digits + '0'.repeat(zeros)) : value, real: true, span };
}

function attribute({ text }: Token, span: Span, ofModule: boolean): Expression {
  if (ofModule && text === 'pi') return { kind: 'name', name: 'pi', span };
  if (ofModule && text === 'e') return { kind: 'number', value: Math.E, real: true, span };
  const message = ofModule
    ? `There is no "${text}" here. ${recipeFor(text) ?? 'Of NumPy there are pi, e, newaxis and functions such as np.sum(x)'}.`
    : `There is no ".${text}". A value has .T, .shape and .size, and functions such as x.sum().`;
  throw new Problem('syntax', message, { span });
}

/** A Pratt parser for the expressions of one statement. */
export class ExpressionParser {
  private readonly cursor: Cursor;
  private readonly heights = new Map<Expression, number>();
  private readonly noneIsName: boolean;
  private nesting = 0;

  /** A script that binds the name None keeps `x[None]` as an ordinary index. */
  constructor(cursor: Cursor, noneIsName: boolean) {
    this.cursor = cursor;
    this.noneIsName = noneIsName;
  }

  expression(weakest = 0): Expression {
    if (++this.nesting > LIMITS.nesting) throw this.limit(`is nested more than ${LIMITS.nesting} deep`);
    let left = this.signed();
    for (let operator = this.operator(); operator && POWERS[operator] > weakest; operator = this.operator()) {
      this.cursor.take(operator);
      const right = this.expression(operator === '^' ? SIGN_POWER : POWERS[operator]);
      left = this.measured({ kind: 'binary', operator, left, right, span: spanOver(left.span, right.span) });
      this.refuseChainedComparison(operator);
    }
    this.nesting -= 1;
    return left;
  }

  private operator(): BinaryOperator | null {
    const token = this.cursor.peek();
    return token?.kind === 'symbol' && isOperator(token.text) ? token.text : null;
  }

  private refuseChainedComparison(operator: BinaryOperator): void {
    const next = this.operator();
    if (POWERS[operator] > 1 || !next || POWERS[next] > 1) return;
    const span = spanOver(this.cursor.take(next));
    throw new Problem('syntax', 'Comparisons do not chain. Write (a < b) * (b < c).', { span });
  }

  private signed(): Expression {
    if (!this.cursor.at('-') && !this.cursor.at('+')) return this.suffixed();
    const sign = this.cursor.take('a sign');
    const operand = this.expression(SIGN_POWER);
    const span = spanOver(sign, operand.span);
    return this.measured(sign.text === '-' ? { kind: 'negate', operand, span } : { ...operand, span });
  }

  private suffixed(): Expression {
    let operand = this.primary();
    while (this.cursor.at('[') || this.cursor.at('.'))
      operand = this.cursor.accept('.') ? this.member(operand) : this.indexed(operand);
    if (this.cursor.peek()?.kind !== 'power') return operand;
    const power = this.cursor.take('a power');
    const right: Expression = { kind: 'number', value: numberValue(power), span: spanOver(power) };
    return this.measured({
      kind: 'binary',
      operator: '^',
      left: operand,
      right,
      span: spanOver(operand.span, power),
    });
  }

  private indexed(operand: Expression): Expression {
    const opened = this.cursor.take('[');
    const indices = [this.index()];
    while (this.cursor.accept(',') && this.cursor.peek() && !this.cursor.at(']')) indices.push(this.index());
    this.cursor.close(']', opened);
    return this.measured({ kind: 'index', operand, indices, span: spanOver(operand.span, this.cursor.last) });
  }

  private index(): Index {
    const first = this.cursor.peek() ?? this.cursor.last;
    if (this.cursor.accept('...')) return { kind: 'ellipsis', span: spanOver(first) };
    if (this.acceptNewAxis()) return { kind: 'new-axis', span: spanOver(first, this.cursor.last) };
    if (this.cursor.at(':')) return this.slice(first, null);
    const value = this.expression();
    return this.cursor.at(':') ? this.slice(first, value) : { kind: 'at', value, span: value.span };
  }

  private acceptNewAxis(): boolean {
    const { cursor } = this;
    const isNone = isWord(cursor.peek(), 'None') && !this.noneIsName && !isSymbol(cursor.peek(1), ':');
    const count = isSymbol(cursor.peek(1), '.') && isWord(cursor.peek(2), 'newaxis') ? 3 : Number(isNone);
    for (let taken = 0; taken < count; taken += 1) cursor.take('None');
    return count > 0;
  }

  private slice(first: Span, from: Expression | null): Index {
    const part = (): Expression | null => {
      if (!this.cursor.accept(':') || !this.cursor.peek()) return null;
      return [':', ',', ']'].some((symbol) => this.cursor.at(symbol)) ? null : this.expression();
    };
    const [to, step] = [part(), part()];
    return { kind: 'slice', from, to, step, span: spanOver(first, this.cursor.last) };
  }

  /** What follows a dot is the function of that name, as NumPy has both. */
  private member(owner: Expression): Expression {
    const name = this.cursor.takeName('a name after the dot');
    const isModule = owner.kind === 'name' && MODULES.has(owner.name);
    if (this.cursor.at('(')) {
      const call = this.call(name);
      // x.reshape(2, 3) is reshape(x, [2, 3]).
      const spread = /^(reshape|transpose)$/.test(call.name) && call.args.length > 1;
      const rest = spread ? [this.listOf(call.args, call.span)] : call.args;
      const args = isModule ? call.args : [owner, ...rest];
      return this.measured(asInNumpy({ ...call, dotted: true, args, span: spanOver(owner.span, call.span) }));
    }
    const span = spanOver(owner.span, name);
    const written = ATTRIBUTES.get(name.text);
    if (isModule && name.text === 'linalg' && this.cursor.accept('.')) return this.member(owner);
    if (written === undefined) return attribute(name, span, isModule);
    const call = { name: written, written, dotted: true, nameSpan: spanOver(name), options: [] };
    return this.measured({ kind: 'call', ...call, args: [owner], span });
  }

  private primary(): Expression {
    const next = this.cursor.peek();
    const starts =
      next &&
      (['number', 'name', 'string', 'row'].includes(next.kind) || isSymbol(next, '(') || isSymbol(next, '['));
    if (!starts) throw this.cursor.unexpected('a value');
    const token = this.cursor.take('a value');
    const span = spanOver(token);
    if (token.kind === 'number') return numberOf(token);
    if (token.kind === 'row') return { kind: 'list', items: itemsOfRow(token.text, span), span };
    if (token.kind === 'string') return { kind: 'string', value: token.text, span };
    if (token.kind === 'name')
      return this.cursor.at('(') ? this.call(token) : { kind: 'name', name: token.text, span };
    return token.text === '[' ? this.list(token, ']', []) : this.bracketed(token);
  }

  private bracketed(opened: Token): Expression {
    if (this.cursor.at(')')) return this.list(opened, ')', []);
    const inner = this.expression();
    if (this.cursor.accept(',')) return this.list(opened, ')', [inner]);
    this.cursor.close(')', opened);
    // The span takes in the brackets, so that an edit around it stays balanced.
    return this.measured({ ...inner, span: spanOver(opened, this.cursor.last) });
  }

  private list(opened: Token, closer: string, items: Expression[]): Expression {
    this.separated(closer, opened, () => {
      if (items.length > 0) this.refuseCommaInNumber();
      if (items.push(this.expression()) > LIMITS.listLength)
        throw this.limit(`has a list of over ${LIMITS.listLength} values`);
    });
    return this.listOf(items, spanOver(opened, this.cursor.last));
  }

  private listOf(items: Expression[], span: Span): Expression {
    return this.measured({ kind: 'list', items, span });
  }

  /** `[1,000]` would quietly read as one and zero. */
  private refuseCommaInNumber(): void {
    const next = this.cursor.peek();
    if (next?.kind !== 'number' || next.start !== this.cursor.last.end || !/^0\d/.test(next.text)) return;
    const message = `",${next.text}" looks like part of a number, but a comma separates values. Write 1000 or 0.05 without one.`;
    throw new Problem('syntax', message, { span: spanOver(next) });
  }

  private call(name: Token): CallExpression {
    const args: Expression[] = [];
    const options: Option[] = [];
    this.separated(')', this.cursor.take('('), () => {
      const named = [':', '='].some((symbol) => isSymbol(this.cursor.peek(1), symbol));
      if (named) options.push(this.option());
      else args.push(this.expression());
    });
    const span = spanOver(name, this.cursor.last);
    return this.measured({
      kind: 'call',
      name: name.text.toLowerCase(),
      written: name.text,
      nameSpan: spanOver(name),
      args,
      options,
      span,
    });
  }

  private option(): Option {
    const name = this.cursor.takeName('the name of an option');
    this.cursor.take(':');
    const value = this.expression();
    return { name: name.text.toLowerCase(), value, span: spanOver(name, value.span) };
  }

  separated(closer: string, opened: Token, item: () => void): void {
    while (this.cursor.peek() && !this.cursor.at(closer)) {
      item();
      if (!this.cursor.accept(',')) break;
    }
    this.cursor.close(closer, opened);
  }

  /** Later passes recurse over the tree, so its height is bounded here. */
  private measured<Kind extends Expression>(expression: Kind): Kind {
    const height = childrenOf(expression).reduce(
      (most, child) => Math.max(most, 1 + (this.heights.get(child) ?? 0)),
      0,
    );
    if (height > LIMITS.operatorChain)
      throw this.limit(`has over ${LIMITS.operatorChain} operators in a row`);
    if (height > 1 || expression.kind === 'binary') this.heights.set(expression, height);
    return expression;
  }

  private limit(what: string): Problem {
    return new Problem('limit', `This line ${what}. Split it over several lines with names.`, {
      span: spanOver(this.cursor.last),
    });
  }
}
