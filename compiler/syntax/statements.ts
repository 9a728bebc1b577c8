import { Problem, type Span } from '../../formats/common/diagnostic.ts';
import type { Cursor } from './cursor.ts';
import { ExpressionParser } from './expressions.ts';
import { isSymbol, isWord, spanOver, type Token } from './lexer.ts';
import { isOutputWord, startsWith } from './lines.ts';
import { recipeFor } from './numpy.ts';
import type { OutputNames } from './output-names.ts';
import type {
  BinaryOperator,
  Block,
  Expression,
  OutputItem,
  Parameter,
  Statement,
  StatementBase,
} from './tree.ts';

const UPDATES: readonly BinaryOperator[] = ['+', '-', '*', '/', '@', '^'];

/** What one line needs to know of the whole script. */
export interface ScriptNames {
  noneIsName: boolean;
  outputs: OutputNames;
}

/** Parses one line. A block comes back with its head alone. */
export class StatementParser {
  private readonly cursor: Cursor;
  private readonly names: ScriptNames;
  private readonly expressions: ExpressionParser;

  constructor(cursor: Cursor, names: ScriptNames) {
    this.cursor = cursor;
    this.names = names;
    this.expressions = new ExpressionParser(cursor, names.noneIsName);
  }

  simple(base: StatementBase): Statement {
    const statement = this.worded(base) ?? this.named(base);
    if (this.cursor.accept(';') && this.cursor.peek())
      throw this.cursor.unexpected('a new line, as each statement has its own');
    if (this.cursor.peek()) throw this.cursor.unexpected('an operator such as "*", or the end of the line');
    return statement;
  }

  head(base: StatementBase): Block {
    const word = this.cursor.take('"def" or "for"');
    const isLoop = word.text === 'for';
    const name = this.cursor.takeName(
      isLoop ? 'a name, as in "for i in range(3):"' : 'a name, as in "def f(x):"',
    );
    const own = isLoop
      ? { kind: 'loop' as const, over: this.over(name) }
      : { kind: 'function' as const, parameters: this.parameters(name), docstring: null };
    this.colon();
    const headSpan = spanOver(word, this.cursor.last);
    return { ...base, ...own, name: name.text, nameSpan: spanOver(name), headSpan, body: [] };
  }

  private colon(): void {
    if (this.cursor.accept(':')) return;
    if (this.cursor.peek()) throw this.cursor.unexpected('a colon');
    const { end } = this.cursor.last;
    throw new Problem('syntax', 'The first line of a function or a loop ends with a colon.', {
      span: spanOver(this.cursor.last),
      fixes: [{ title: 'Add ":"', edits: [{ start: end, end, text: ':' }] }],
    });
  }

  private over({ text }: Token): Expression {
    if (this.cursor.at(',')) throw new Problem('syntax', `A loop has one name. ${recipeFor('enumerate')}.`);
    if (!isWord(this.cursor.peek(), 'in'))
      throw this.cursor.unexpected(`"in", as in "for ${text} in range(3):"`);
    this.cursor.take('in');
    return this.expressions.expression();
  }

  private parameters({ text }: Token): Parameter[] {
    if (!this.cursor.at('(')) throw this.cursor.unexpected(`"(", as in "def ${text}(x):"`);
    const parameters = new Map<string, Parameter>();
    this.expressions.separated(')', this.cursor.take('('), () => {
      const name = this.cursor.takeName('the name of a parameter');
      const span = spanOver(name);
      if (parameters.has(name.text))
        throw new Problem('syntax', `${text} has two parameters called ${name.text}.`, { span });
      if (this.cursor.accept(':')) this.skipType();
      const fallback = this.cursor.accept('=') ? this.expressions.expression() : null;
      parameters.set(name.text, { name: name.text, span, fallback });
    });
    if (this.cursor.accept('-') && this.cursor.accept('>')) this.skipType();
    return [...parameters.values()];
  }

  /** Python's type hints, such as `float` and `np.ndarray`, mean nothing there either. */
  private skipType(): void {
    do this.cursor.takeName('a type (a default is written with "=")');
    while (this.cursor.accept('.'));
    if (this.cursor.at('[')) this.expressions.expression();
  }

  private worded(base: StatementBase): Statement | null {
    const start = [this.cursor.peek(), this.cursor.peek(1)].filter((token) => token !== undefined);
    if (startsWith(start, 'import', 'from')) return this.imported(base);
    if (!startsWith(start, 'return')) return null;
    this.cursor.take('return');
    return { ...base, kind: 'return', value: this.expressions.expression() };
  }

  private imported(base: StatementBase): Statement {
    const words: string[] = [];
    while (this.cursor.peek() && !this.cursor.at(';')) words.push(this.cursor.take('a name').text);
    if (/^import (numpy( as np)?|math)( , (numpy( as np)?|math))?$/.test(words.join(' ')))
      return { ...base, kind: 'import' };
    const message =
      'A script needs no imports: its functions are built in, and may be written sum(x), np.sum(x) or x.sum(). Only "import numpy as np" and "import math" are accepted.';
    const { start, end } = base.span;
    throw new Problem('syntax', message, {
      fixes: [{ title: 'Remove the import', edits: [{ start, end, text: '' }] }],
    });
  }

  private named(base: StatementBase): Statement {
    const name = this.cursor.takeName('a setting, "name = …" or "output …"');
    const value = this.assigned(name);
    if (value) return { ...base, kind: 'binding', name: name.text, nameSpan: spanOver(name), value };
    const colon = this.cursor.accept(':');
    if (isOutputWord(name)) return { ...base, kind: 'output', items: this.outputItems() };
    if (colon) return this.setting(base, name);
    throw this.cursor.unexpected(`"=" after ${name.text} (every result gets a name) or ":" (for a setting)`);
  }

  /** The value of `x += y` spans the whole line, and so starts where the name does. */
  private assigned(name: Token): Expression | null {
    if (this.cursor.accept('=')) return this.expressions.expression();
    const operator = UPDATES.find((symbol) => this.cursor.accept(`${symbol}=`));
    if (!operator) return null;
    const left: Expression = { kind: 'name', name: name.text, span: spanOver(name) };
    const right = this.expressions.expression();
    return { kind: 'binary', operator, left, right, span: spanOver(name, right.span) };
  }

  private setting(base: StatementBase, name: Token): Statement {
    const value = this.expressions.expression();
    const unit = this.cursor.peek()?.kind === 'name' ? this.cursor.take('a unit').text.toLowerCase() : null;
    const valueSpan = spanOver(value.span, this.cursor.last);
    return { ...base, kind: 'setting', name: name.text.toLowerCase(), value, unit, valueSpan };
  }

  private outputItems(): OutputItem[] {
    const items = [this.outputItem()];
    while (this.cursor.accept(',') && this.cursor.peek()) items.push(this.outputItem());
    if (this.cursor.peek() && !this.cursor.at(';')) throw this.cursor.unexpected('a comma');
    return items;
  }

  private outputItem(): OutputItem {
    if (isSymbol(this.cursor.peek(1), '=')) {
      const name = this.cursor.takeName('a name');
      this.cursor.take('=');
      const value = this.expressions.expression();
      return {
        name: name.text,
        nameSpan: spanOver(name),
        value,
        binds: true,
        span: spanOver(name, value.span),
      };
    }
    const value = this.expressions.expression();
    const whole = value.kind === 'index' ? value.operand : value;
    const [name, nameSpan]: [string, Span] =
      whole.kind === 'name' ? [whole.name, whole.span] : [this.names.outputs.make(value.span), value.span];
    return { name, nameSpan, value, binds: false, span: value.span };
  }
}
