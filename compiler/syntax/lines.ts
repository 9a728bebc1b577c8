import type { Span } from '../../formats/common/diagnostic.ts';
import { isSymbol, isWord, spanOver, type Token } from './lexer.ts';
import type { Comment, StatementBase } from './tree.ts';

/** The tokens of one statement, which goes on while a bracket is open. */
export interface StatementLine extends StatementBase {
  tokens: Token[];
  /** Tabs and spaces. Other blanks count as spaces, and what has no width as nothing. */
  indent: string;
}

interface Gathered {
  tokens: Token[];
  comments: Comment[];
}

export function isOutputWord(token: Token | undefined): boolean {
  return token?.kind === 'name' && token.text.toLowerCase() === 'output';
}

export function bracketChange(token: Token): number {
  if (token.kind !== 'symbol') return 0;
  return Number('(['.includes(token.text)) - Number(')]'.includes(token.text));
}

function neverClosed(tokens: readonly Token[]): Set<Token> {
  const open: Token[] = [];
  for (const token of tokens) {
    const change = bracketChange(token);
    if (change > 0) open.push(token);
    else if (change < 0) open.pop();
  }
  return new Set(open);
}

/** After a bracket that is never closed, the next line that is plainly a statement starts afresh. */
function startsStatement(first: Token | undefined, second: Token | undefined): boolean {
  if (isOutputWord(first) || ['def', 'for', 'return'].some((word) => isWord(first, word)))
    return second?.kind === 'name';
  return (
    first?.kind === 'name' && isSymbol(second, '=') && !/^(range|level|scale|length|axis)$/.test(first.text)
  );
}

function gather(tokens: readonly Token[]): Gathered[] {
  const unclosed = neverClosed(tokens);
  let line: Gathered = { tokens: [], comments: [] };
  const lines = [line];
  let [open, lost] = [0, false];
  const endsAt = (index: number): boolean =>
    open <= 0 || (lost && startsStatement(tokens[index + 1], tokens[index + 2]));
  for (const [index, token] of tokens.entries()) {
    if (token.kind === 'comment') {
      const ownLine = line.tokens.at(-1)?.line !== token.line;
      line.comments.push({ text: token.text, span: spanOver(token), ownLine });
    } else if (token.kind !== 'newline') {
      line.tokens.push(token);
      open += bracketChange(token);
      lost ||= unclosed.has(token);
    } else if (line.tokens.length > 0 && endsAt(index)) {
      line = { tokens: [], comments: [] };
      lines.push(line);
      [open, lost] = [0, false];
    }
  }
  return lines;
}

/** Above the first statement, a blank line parts the script's description from the statement's own comment. */
function adjoining(comments: Comment[], span: Span): Comment[] {
  return comments.filter((comment, index) => comment.span.line + comments.length - index >= span.line);
}

function commentsOf(
  line: Gathered,
  span: Span,
  isFirst: boolean,
): Pick<StatementLine, 'comment' | 'commentsAbove'> {
  const above = line.comments.filter((comment) => comment.span.start < span.start);
  const within = line.comments.slice(above.length).map((comment) => comment.text);
  return {
    commentsAbove: (isFirst ? adjoining(above, span) : above).map((comment) => comment.text),
    comment: within.length > 0 ? within.join('; ') : null,
  };
}

export function splitLines(
  text: string,
  tokens: readonly Token[],
): { lines: StatementLine[]; comments: Comment[] } {
  const gathered = gather(tokens);
  const lines = gathered.flatMap((line, index): StatementLine[] => {
    const [first] = line.tokens;
    if (!first) return [];
    const span = spanOver(first, line.tokens.at(-1));
    const blanks = text.slice(first.start - first.column + 1, first.start);
    const indent = blanks.replace(/\p{Cf}/gu, '').replace(/[^\t]/g, ' ');
    return [{ tokens: line.tokens, indent, span, ...commentsOf(line, span, index === 0) }];
  });
  return { lines, comments: gathered.flatMap((line) => line.comments) };
}

/** Whether the line starts with a word of the language, and does not just give that name a value. */
export function startsWith([first, second]: readonly Token[], ...words: string[]): boolean {
  const assigns = second?.kind === 'symbol' && /^[-+*/@^]?=$/.test(second.text);
  return !assigns && words.some((word) => isWord(first, word));
}

/** The name that a line gives a value, as far as its first tokens tell. */
export function boundName([first, second]: readonly Token[]): string | null {
  return first?.kind === 'name' && isSymbol(second, '=') ? first.text : null;
}
