import type { Fix } from '../../formats/common/diagnostic.ts';
import { isSymbol, type Token } from './lexer.ts';

// Fixes for what people bring along from mathematics and from other languages.

type Slip = (tokens: readonly Token[], before: Token | undefined, found: Token) => Fix | null;

const impliedProduct: Slip = (_, before, found) => {
  const endsValue = before?.kind === 'number' || isSymbol(before, ')');
  if (!endsValue || before?.end !== found.start || (found.kind !== 'name' && !isSymbol(found, '(')))
    return null;
  return { title: 'Insert "*"', edits: [{ start: found.start, end: found.start, text: '*' }] };
};

/** Not where a space may group thousands, or a minus may subtract: those would be guesses about data. */
const missingCommas: Slip = (tokens, before, found) => {
  if (before?.kind !== 'number' || found.kind !== 'number') return null;
  const gaps = tokens.flatMap((token, index) => {
    const last = tokens[index - 1];
    return last?.kind === 'number' ? [{ at: last.end, token }] : [];
  });
  if (gaps.some(({ token }) => isSymbol(token, '-') || isSymbol(token, '+') || /^\d{3}\b/.test(token.text)))
    return null;
  const edits = gaps
    .filter(({ token }) => token.kind === 'number')
    .map(({ at }) => ({ start: at, end: at, text: ',' }));
  return { title: 'Put commas between the numbers', edits };
};

const slashComment: Slip = ([first, second]) => {
  // Only at the start of a line: after a value, two slashes may as well be Python's division.
  if (!first || !second || !isSymbol(first, '/') || !isSymbol(second, '/')) return null;
  return { title: 'Start the comment with "#"', edits: [{ start: first.start, end: second.end, text: '#' }] };
};

/** For a statement whose token at `position` was not expected. */
export function slipFixes(tokens: readonly Token[], position: number): Fix[] {
  const found = tokens[position];
  const slips = [impliedProduct, missingCommas, slashComment];
  return found ? slips.flatMap((slip) => slip(tokens, tokens[position - 1], found) ?? []) : [];
}
