import { MODULES } from '../../compiler/syntax/expressions.ts';
import { isSymbol, isWord, type Token, tokenize } from '../../compiler/syntax/lexer.ts';
import { bracketChange, startsWith } from '../../compiler/syntax/lines.ts';
import { lineStart } from '../../compiler/syntax/setting-edits.ts';
import { OPTION_HELP } from './help.ts';

export interface OpenCall {
  name: string;
  /** Which operand the cursor is in. */
  argument: number;
  /** The named option that the cursor is in. */
  option: string | null;
  /** The options written before the cursor. */
  given: string[];
  /** Written after a dot, so it is none of the user's. */
  dotted: boolean;
}

/** What may be typed at a place in a script that need not parse. */
export interface CursorContext {
  /** `naming`: where a new name is made up, as after `def`. `member`: after a dot. */
  kind: 'comment' | 'string' | 'statement' | 'setting' | 'naming' | 'member' | 'expression';
  /** The name before the colon, on a setting's line. */
  setting: string | null;
  call: OpenCall | null;
  /** True right after a call's bracket or one of its commas, where an option may begin. */
  atArgument: boolean;
  /** Where the word, the string or the setting's value under the cursor begins. */
  start: number;
  statementStart: number;
}

/** A statement may be a table of a million numbers, and this runs at every key. */
const LOOK_BACK = 50_000;

function beginsStatement(token: Token | undefined, next: Token | undefined): boolean {
  if (token?.kind !== 'name') return false;
  return isSymbol(next, '=')
    ? !Object.hasOwn(OPTION_HELP, token.text)
    : /^(output|def|for|return)$/.test(token.text);
}

/** Like the parser, this takes `name =` for a new statement even where a bracket was left open above it. */
function lastStatement(tokens: readonly Token[]): Token[] {
  let first = 0;
  let depth = 0;
  for (const [index, token] of tokens.entries()) {
    depth += bracketChange(token);
    if (token.kind === 'newline' && (depth <= 0 || beginsStatement(tokens[index + 1], tokens[index + 2]))) {
      first = index + 1;
      depth = 0;
    }
  }
  return tokens.slice(first).filter((token) => token.kind !== 'newline' && token.kind !== 'comment');
}

function advance(call: OpenCall, token: Token, before: Token | undefined): void {
  if (isSymbol(token, ',')) {
    call.argument += 1;
    call.option = null;
  } else if ((isSymbol(token, ':') || isSymbol(token, '=')) && before?.kind === 'name') {
    call.option = before.text;
    call.given.push(before.text);
  }
}

/** In `x.sum(`, x is the first operand already. */
function openCall(name: string, dot: Token | undefined, owner: Token | undefined): OpenCall {
  const dotted = isSymbol(dot, '.');
  return {
    name,
    argument: Number(dotted && !MODULES.has(owner?.text ?? '')),
    option: null,
    given: [],
    dotted,
  };
}

/** The open brackets, outermost first. One that belongs to no call is null. */
function openBrackets(tokens: readonly Token[]): (OpenCall | null)[] {
  const open: (OpenCall | null)[] = [];
  for (const [index, token] of tokens.entries()) {
    const before = tokens[index - 1];
    const innermost = open.at(-1);
    const change = bracketChange(token);
    if (change > 0) {
      const isCall = token.text === '(' && before?.kind === 'name';
      open.push(isCall ? openCall(before.text, tokens[index - 2], tokens[index - 3]) : null);
    } else if (change < 0) open.pop();
    else if (innermost) advance(innermost, token, before);
  }
  return open;
}

function isNaming(tokens: readonly Token[]): boolean {
  if (startsWith(tokens, 'for')) return !tokens.some((token) => isWord(token, 'in'));
  if (startsWith(tokens, 'def')) return !tokens.some((token) => isSymbol(token, ')'));
  return startsWith(tokens, 'import');
}

function kindOf(tokens: readonly Token[]): CursorContext['kind'] {
  const [first, second] = tokens;
  if (!first) return 'statement';
  if (isNaming(tokens)) return 'naming';
  if (isSymbol(tokens.at(-1), '.')) return 'member';
  return isSymbol(second, ':') && first.text !== 'output' ? 'setting' : 'expression';
}

/** The tokens of the statement up to the cursor, apart from the one that is being typed. */
function split(tokens: readonly Token[], cursor: number): { before: Token[]; typing: Token | undefined } {
  const statement = lastStatement(tokens);
  const quote = statement.findLastIndex((token) => token.kind === 'invalid' && `"'`.includes(token.text));
  const last = statement.at(-1);
  const inWord = last?.end === cursor && (last.kind === 'name' || last.kind === 'number');
  const count = quote >= 0 ? quote : statement.length - Number(inWord);
  return { before: statement.slice(0, count), typing: statement[count] };
}

export function contextAt(text: string, offset: number): CursorContext {
  const from = Math.max(lineStart(text, Math.max(0, offset - LOOK_BACK)), offset - 2 * LOOK_BACK);
  const tokens = tokenize(text.slice(from, offset));
  const cursor = offset - from;
  const { before, typing } = split(tokens, cursor);
  const open = openBrackets(before);
  const kind = kindOf(before);
  const place = (token: Token | undefined): number => from + (token?.start ?? cursor);
  const context: CursorContext = {
    kind,
    setting: kind === 'setting' ? (before[0]?.text ?? null) : null,
    call: open.findLast((call) => call !== null) ?? null,
    atArgument: Boolean(open.at(-1)) && ['(', ','].some((symbol) => isSymbol(before.at(-1), symbol)),
    start: place(kind === 'setting' ? (before[2] ?? typing) : typing),
    statementStart: place(before[0] ?? typing),
  };
  if (typing?.kind === 'invalid') return { ...context, kind: 'string', start: place(typing) + 1 };
  return tokens.at(-1)?.kind === 'comment' ? { ...context, kind: 'comment' } : context;
}
