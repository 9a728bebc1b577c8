import { lineBreakOf } from '../../compiler/syntax/setting-edits.ts';
import { statementAt } from '../../editing/assist/subject.ts';
import { setScript, useScript } from '../../state/script.ts';
import { selectLine, useSelection } from '../../state/selection.ts';

/** Takes the text as an editor holds it, and keeps the script's own kind of line break. */
export function typeScript(shown: string): void {
  setScript(shown.replaceAll('\n', lineBreakOf(useScript.getState().text)), { group: 'typing' });
}

/** On a setting, a comment or a blank line, the selection stays as it is. */
export function selectAt(offset: number): void {
  const statement = statementAt(useScript.getState().script, offset);
  if (statement?.kind === 'binding' && statement.span.line !== useSelection.getState().line)
    selectLine(statement.span.line);
}

export interface EditorHandle {
  /** Puts the focus and the cursor at an offset of the script. */
  goTo(offset: number): void;
}
