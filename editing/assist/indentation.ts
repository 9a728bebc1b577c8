import { isSymbol, tokenize } from '../../compiler/syntax/lexer.ts';
import { startsWith } from '../../compiler/syntax/lines.ts';

export const INDENT = '    ';

export function indentOf(line: string): string {
  return /^[ \t]*/.exec(line)?.[0] ?? '';
}

/** The indent that a new line starts with: deeper under a block's first line, and less deep after a `return`. */
export function indentAfter(line: string): string {
  const indent = indentOf(line);
  const level = indent.includes('\t') ? '\t' : INDENT;
  const tokens = tokenize(line).filter(({ kind }) => kind !== 'comment');
  if (startsWith(tokens, 'def', 'for') && isSymbol(tokens.at(-1), ':')) return indent + level;
  const isOpen = [',', '(', '['].some((symbol) => isSymbol(tokens.at(-1), symbol));
  return startsWith(tokens, 'return') && !isOpen ? indent.slice(0, -level.length) : indent;
}

/** Whether a line could stand deeper than it does, under the line of code above it. */
export function canIndent(line: string, above: string): boolean {
  return indentOf(line).length < Math.max(indentOf(above).length, indentAfter(above).length);
}
