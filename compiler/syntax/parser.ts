import { type Diagnostic, Problem, type Span, START } from '../../formats/common/diagnostic.ts';
import { LIMITS } from '../../formats/common/limits.ts';
import { BlockParser } from './blocks.ts';
import { tokenize } from './lexer.ts';
import { splitLines } from './lines.ts';
import type { Script } from './tree.ts';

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
  const { lines, comments } = splitLines(text, tokenize(text, true));
  const firstTooMany = lines[LIMITS.statements];
  if (firstTooMany)
    return refused(text, `The script has more than ${LIMITS.statements} statements.`, firstTooMany.span);
  const parser = new BlockParser(text, lines);
  const statements = parser.statements(lines, []);
  return { script: { text, statements, comments }, diagnostics: parser.diagnostics };
}
