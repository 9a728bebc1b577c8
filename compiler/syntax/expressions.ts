import { Problem } from '../../formats/common/diagnostic.ts';
import { LIMITS } from '../../formats/common/limits.ts';
import type { Cursor } from './cursor.ts';
import { isSymbol, spanOver, type Token } from './lexer.ts';
import { type BinaryOperator, childrenOf, type Expression, type Option, POWERS } from './tree.ts';

const SIGN_POWER = 4;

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

/** A Pratt parser for the expressions of one statement. */
export class ExpressionParser {
  private readonly cursor: Cursor;
  private readonly heights = new Map<Expression, number>();
  private nesting = 0;

  constructor(cursor: Cursor) {
    this.cursor = cursor;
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
    if (token?.kind !== 'symbol') return null;
    if (/^[<>!]=$/.test(token.text)) {
      const message = `There is no "${token.text}": the comparisons are <, > and ==. Subtract one from 1 to turn it round.`;
      throw new Problem('syntax', message, { span: spanOver(token) });
    }
    return isOperator(token.text) ? token.text : null;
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
    while (this.cursor.at('[')) {
      const opened = this.cursor.take('[');
      const index = this.expression();
      if (this.cursor.at(':')) {
        throw new Problem('syntax', 'A slice can only stand in an output line, as in "output x[0:8]".', {
          span: spanOver(opened),
        });
      }
      this.cursor.close(']', opened);
      operand = this.measured({
        kind: 'index',
        operand,
        index,
        span: spanOver(operand.span, this.cursor.last),
      });
    }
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

  private primary(): Expression {
    const next = this.cursor.peek();
    const starts =
      next &&
      (['number', 'name', 'string'].includes(next.kind) || isSymbol(next, '(') || isSymbol(next, '['));
    if (!starts) throw this.cursor.unexpected('a value');
    const token = this.cursor.take('a value');
    const span = spanOver(token);
    if (token.kind === 'number') return numberOf(token);
    if (token.kind === 'string') return { kind: 'string', value: token.text, span };
    if (token.kind === 'name')
      return this.cursor.at('(') ? this.call(token) : { kind: 'name', name: token.text, span };
    if (token.text === '[') return this.list(token);
    const inner = this.expression();
    this.cursor.close(')', token);
    // The span takes in the brackets, so that an edit around it stays balanced.
    return this.measured({ ...inner, span: spanOver(token, this.cursor.last) });
  }

  private list(opened: Token): Expression {
    const items: Expression[] = [];
    this.separated(']', opened, () => {
      if (items.length > 0) this.refuseCommaInNumber();
      if (items.push(this.expression()) > LIMITS.listLength)
        throw this.limit(`has a list of over ${LIMITS.listLength} values`);
    });
    return this.measured({ kind: 'list', items, span: spanOver(opened, this.cursor.last) });
  }

  /** `[1,000]` would quietly read as one and zero. */
  private refuseCommaInNumber(): void {
    const next = this.cursor.peek();
    if (next?.kind !== 'number' || next.start !== this.cursor.last.end || !/^0\d/.test(next.text)) return;
    const message = `",${next.text}" looks like part of a number, but a comma separates values. Write 1000 or 0.05 without one.`;
    throw new Problem('syntax', message, { span: spanOver(next) });
  }

  private call(name: Token): Expression {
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

  private separated(closer: string, opened: Token, item: () => void): void {
    while (this.cursor.peek() && !this.cursor.at(closer)) {
      item();
      if (!this.cursor.accept(',')) break;
    }
    this.cursor.close(closer, opened);
  }

  /** Later passes recurse over the tree, so its height is bounded here. */
  private measured(expression: Expression): Expression {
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
