import { type Diagnostic, Problem, type Span, START } from '../../formats/common/diagnostic.ts';
import { LIMITS } from '../../formats/common/limits.ts';
import { Cursor } from './cursor.ts';
import { ExpressionParser } from './expressions.ts';
import { isSymbol, spanOver, type Token, tokenize } from './lexer.ts';
import type { Comment, OutputItem, Script, Statement } from './tree.ts';

interface Line {
  tokens: Token[];
  comments: Comment[];
}

type Base = Pick<Statement, 'span' | 'commentsAbove' | 'comment'>;

function isOutputWord(token: Token | undefined): boolean {
  return token?.kind === 'name' && token.text.toLowerCase() === 'output';
}

/** After a bracket that was never closed, the next line that is plainly a statement starts afresh. */
function startsStatement(tokens: readonly Token[], index: number): boolean {
  const [first, second] = [tokens[index], tokens[index + 1]];
  if (isOutputWord(first)) return second?.kind === 'name';
  return (
    first?.kind === 'name' &&
    isSymbol(second, '=') &&
    !['range', 'level', 'scale', 'length'].includes(first.text)
  );
}

function bracketChange(token: Token): number {
  if (token.kind !== 'symbol') return 0;
  return Number('(['.includes(token.text)) - Number(')]'.includes(token.text));
}

function splitLines(tokens: readonly Token[]): Line[] {
  let line: Line = { tokens: [], comments: [] };
  const lines = [line];
  let open = 0;
  for (const [index, token] of tokens.entries()) {
    if (token.kind === 'comment') {
      line.comments.push({
        text: token.text,
        span: spanOver(token),
        ownLine: line.tokens.at(-1)?.line !== token.line,
      });
    } else if (token.kind !== 'newline') {
      line.tokens.push(token);
      open += bracketChange(token);
    } else if (line.tokens.length > 0 && (open <= 0 || startsStatement(tokens, index + 1))) {
      line = { tokens: [], comments: [] };
      lines.push(line);
      open = 0;
    }
  }
  return lines;
}

function outputItem(cursor: Cursor, parser: ExpressionParser): OutputItem {
  const name = cursor.takeName('the name of a value');
  const item = { name: name.text, nameSpan: spanOver(name) };
  if (!cursor.at('[')) return { ...item, slice: null, span: item.nameSpan };
  const opened = cursor.take('[');
  const from = cursor.at(':') ? null : parser.expression();
  const single = !cursor.accept(':');
  const to = single || cursor.at(']') ? null : parser.expression();
  cursor.close(']', opened);
  return { ...item, slice: { from, to, single }, span: spanOver(name, cursor.last) };
}

function outputItems(cursor: Cursor, parser: ExpressionParser): OutputItem[] {
  const items = [outputItem(cursor, parser)];
  while (cursor.accept(',') && cursor.peek()) items.push(outputItem(cursor, parser));
  if (cursor.peek() && !cursor.at(';'))
    throw cursor.unexpected('a comma (an output line lists names, so give a formula a name first)');
  return items;
}

function statementBody(cursor: Cursor, base: Base): Statement {
  const parser = new ExpressionParser(cursor);
  const name = cursor.takeName('a setting, "name = …" or "output …"');
  if (cursor.accept('='))
    return {
      ...base,
      kind: 'binding',
      name: name.text,
      nameSpan: spanOver(name),
      value: parser.expression(),
    };
  const colon = cursor.accept(':');
  if (isOutputWord(name)) return { ...base, kind: 'output', items: outputItems(cursor, parser) };
  if (!colon)
    throw cursor.unexpected(`"=" after ${name.text} (every result gets a name) or ":" (for a setting)`);
  const value = parser.expression();
  const unit = cursor.peek()?.kind === 'name' ? cursor.take('a unit').text.toLowerCase() : null;
  return {
    ...base,
    kind: 'setting',
    name: name.text.toLowerCase(),
    value,
    unit,
    valueSpan: spanOver(value.span, cursor.last),
  };
}

function parseStatement(tokens: Token[], base: Base, diagnostics: Diagnostic[]): Statement {
  const cursor = new Cursor(tokens, base.span);
  try {
    const statement = statementBody(cursor, base);
    cursor.accept(';');
    if (cursor.peek()) throw cursor.unexpected('an operator such as "*", or the end of the line');
    return statement;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    diagnostics.push(error.at(base.span));
    const [first, second] = tokens;
    return {
      ...base,
      kind: 'broken',
      name: first?.kind === 'name' && isSymbol(second, '=') ? first.text : null,
    };
  }
}

/** Above the first statement, a blank line parts the script's description from the statement's own comment. */
function adjoining(comments: Comment[], span: Span): Comment[] {
  return comments.filter((comment, index) => comment.span.line + comments.length - index >= span.line);
}

function commentsOf(line: Line, span: Span, isFirst: boolean): Pick<Base, 'comment' | 'commentsAbove'> {
  const above = line.comments.filter((comment) => comment.span.start < span.start);
  const within = line.comments.slice(above.length).map((comment) => comment.text);
  return {
    commentsAbove: (isFirst ? adjoining(above, span) : above).map((comment) => comment.text),
    comment: within.length > 0 ? within.join('; ') : null,
  };
}

function refused(text: string, message: string, span: Span): { script: Script; diagnostics: Diagnostic[] } {
  return {
    script: { text, statements: [], comments: [] },
    diagnostics: [new Problem('limit', message).at(span)],
  };
}

/** A statement that does not parse becomes a `broken` one, and the others stand. */
export function parse(text: string): { script: Script; diagnostics: Diagnostic[] } {
  if (text.length > LIMITS.scriptCharacters) {
    const message = `The script has ${text.length} characters, and the limit is ${LIMITS.scriptCharacters}. Move long lists to a file and read them with column().`;
    return refused(text, message, START);
  }
  const lines = splitLines(tokenize(text));
  const firstTooMany = lines[LIMITS.statements]?.tokens[0];
  if (firstTooMany)
    return refused(text, `The script has more than ${LIMITS.statements} statements.`, spanOver(firstTooMany));
  const statements: Statement[] = [];
  const diagnostics: Diagnostic[] = [];
  for (const line of lines) {
    const [first] = line.tokens;
    if (!first) continue;
    const span = spanOver(first, line.tokens.at(-1));
    statements.push(
      parseStatement(line.tokens, { span, ...commentsOf(line, span, statements.length === 0) }, diagnostics),
    );
  }
  return { script: { text, statements, comments: lines.flatMap((line) => line.comments) }, diagnostics };
}
