import { type Fix, Problem, type Span } from '../../formats/common/diagnostic.ts';
import { isSymbol, spanOver, type Token } from './lexer.ts';
import { slipFixes } from './slips.ts';

function describe(token: Token): string {
  if (token.kind === 'string') return 'text in quotes';
  if (token.kind !== 'invalid') return `"${token.text.slice(0, 30)}"`;
  if (`"'“”„‘’`.includes(token.text)) return 'a quote that is not closed on this line';
  const number = (token.text.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  return /\p{C}/u.test(token.text) ? `the invisible character U+${number}` : `"${token.text}"`;
}

/** Walks the tokens of one statement. */
export class Cursor {
  private readonly tokens: readonly Token[];
  private position = 0;
  /** The token that was taken last. */
  last: Span;

  constructor(tokens: readonly Token[], start: Span) {
    this.tokens = tokens;
    this.last = start;
  }

  peek(ahead = 0): Token | undefined {
    return this.tokens[this.position + ahead];
  }

  at(symbol: string): boolean {
    return isSymbol(this.peek(), symbol);
  }

  take(wanted: string): Token {
    const token = this.peek();
    if (!token) throw this.unexpected(wanted);
    this.position += 1;
    this.last = token;
    return token;
  }

  accept(symbol: string): boolean {
    if (!this.at(symbol)) return false;
    this.take(symbol);
    return true;
  }

  takeName(wanted: string): Token {
    if (this.peek()?.kind !== 'name') throw this.unexpected(wanted);
    return this.take(wanted);
  }

  close(symbol: string, opened: Token): void {
    if (this.accept(symbol)) return;
    if (this.peek()) throw this.unexpected(`a comma or "${symbol}"`);
    const fix: Fix = {
      title: `Add "${symbol}"`,
      edits: [{ start: this.last.end, end: this.last.end, text: symbol }],
    };
    throw new Problem('syntax', `This "${opened.text}" is never closed.`, {
      span: spanOver(opened),
      fixes: [fix],
    });
  }

  unexpected(wanted: string): Problem {
    const token = this.peek();
    const found = token ? `found ${describe(token)}` : 'the line ends';
    return new Problem('syntax', `Expected ${wanted}, but ${found}.`, {
      span: spanOver(token ?? this.last),
      fixes: slipFixes(this.tokens, this.position),
    });
  }
}
