import type { Span } from '../../formats/common/diagnostic.ts';
import { endOfRow } from './rows.ts';

export type TokenKind =
  'number' | 'name' | 'string' | 'symbol' | 'power' | 'comment' | 'newline' | 'invalid' | 'row';

export interface Token extends Span {
  kind: TokenKind;
  /** In its plain form: a true minus is `-`, a string has lost its quotes. */
  text: string;
}

const NAME = String.raw`[\p{ID_Start}_]\p{ID_Continue}*`;
const WHOLE_NAME = new RegExp(`^${NAME}$`, 'u');
const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

/** What slides, mail and other keyboards put in place of our symbols. */
const LOOKALIKES: Readonly<Record<string, string>> = {
  '−': '-',
  '–': '-',
  '—': '-',
  '‐': '-',
  '‑': '-',
  '‒': '-',
  '×': '*',
  '·': '*',
  '⋅': '*',
  '∗': '*',
  '✕': '*',
  '÷': '/',
  '∕': '/',
  '⁄': '/',
  '**': '^',
  '**=': '^=',
  ˆ: '^',
};

const RULES: readonly (readonly [TokenKind | 'space', RegExp])[] = [
  ['newline', /\r\n|[\n\r\v\f\u0085\u2028\u2029]/y],
  ['space', /[\t\p{Zs}\p{Cf}]+|\\[ \t]*(?:\r\n|[\n\r])/uy],
  ['number', /0x[\da-f]+|(?:\d+(?:_\d+)*(?:\.\d*)?|\.\d+)(?:e[-+−]?\d+)?/iy],
  ['symbol', /\*\*=?|\.\.\.|[-+*/@^<>!=]=|[-+*/@%.^<>=()[\],:;−–—‐‑‒×·⋅∗✕÷∕⁄ˆ（）［］，：＝＋－＊]/y],
  ['comment', /#[^\n\r\v\f\u0085\u2028\u2029]*/y],
  // The middle dot may continue a name in Unicode, but here it multiplies.
  ['name', /[\p{ID_Start}_](?:(?!·)\p{ID_Continue})*/uy],
  ['power', /[⁰¹²³⁴⁵⁶⁷⁸⁹]+/y],
  ['string', /"""[^]*?"""|'''[^]*?'''/y],
  ['string', /"(?:[^"\\\n\r]|\\.)*"|'(?:[^'\\\n\r]|\\.)*'|["“”„«][^“”"»\n\r]*[“”"»]|[‘’‚][^‘’'\n\r]*[‘’']/y],
  ['invalid', /[^]/uy],
];

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', '"': '"', "'": "'", '\\': '\\' };

/** Any other backslash stays, so that a Windows path mostly reads as typed. */
function unquote(raw: string): string {
  if (/^("""|''')/.test(raw)) return raw.slice(3, -3);
  return raw.slice(1, -1).replace(/\\(.)/g, (whole, letter: string) => ESCAPES[letter] ?? whole);
}

function plainForm(kind: TokenKind, raw: string): string {
  switch (kind) {
    case 'symbol':
      return raw < '\u0080' && !raw.startsWith('**') ? raw : (LOOKALIKES[raw] ?? raw.normalize('NFKC'));
    case 'number':
      return raw.replaceAll('_', '').replace('−', '-');
    case 'name':
      return raw.replace(/\p{Cf}/gu, '').normalize('NFC');
    case 'string':
      return unquote(raw);
    case 'comment':
      return raw.slice(1).trim();
    case 'power':
      return Array.from(raw, (digit) => SUPERSCRIPTS.indexOf(digit)).join('');
    default:
      return raw;
  }
}

function matchAt(text: string, start: number): [TokenKind | 'space', number] {
  for (const [kind, pattern] of RULES) {
    pattern.lastIndex = start;
    if (pattern.test(text)) return [kind, pattern.lastIndex];
  }
  return ['invalid', start + 1];
}

/** After these a bracket opens a list, and no index. */
function awaitsValue(last: Token | undefined): boolean {
  return last?.kind === 'symbol' && '=([,'.includes(last.text);
}

/** With `rows`, a long list of plain numbers is one token. */
export function tokenize(text: string, rows = false): Token[] {
  const tokens: Token[] = [];
  let line = 1;
  let lineStart = text.startsWith('\uFEFF') ? 1 : 0;
  for (let start = 0; start < text.length;) {
    const rowEnd = rows && text[start] === '[' && awaitsValue(tokens.at(-1)) && endOfRow(text, start);
    const [kind, end] = rowEnd ? (['row', rowEnd] as const) : matchAt(text, start);
    if (kind !== 'space') {
      const plain = plainForm(kind, text.slice(start, end));
      tokens.push({ kind, text: plain, start, end, line, column: start - lineStart + 1 });
    }
    if (kind === 'newline') {
      line += 1;
      lineStart = end;
    } else if (kind === 'string' || text[start] === '\\') {
      for (const found of text.slice(start, end).matchAll(/\r\n|[\n\r]/g)) {
        line += 1;
        lineStart = start + found.index + found[0].length;
      }
    }
    start = end;
  }
  return tokens;
}

export function isName(text: string): boolean {
  return WHOLE_NAME.test(text) && !text.includes('·') && text !== 'output';
}

export function isSymbol(token: Token | undefined, text: string): boolean {
  return token?.kind === 'symbol' && token.text === text;
}

/** The language's words are ordinary names, which only their place tells apart. */
export function isWord(token: Token | undefined, text: string): boolean {
  return token?.kind === 'name' && token.text === text;
}

export function spanOver(first: Span, last: Span = first): Span {
  return { start: first.start, end: last.end, line: first.line, column: first.column };
}
