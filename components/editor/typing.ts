import { lineBreakOf } from '../../compiler/syntax/setting-edits.ts';
import { statementAt } from '../../editing/assist/subject.ts';
import { app, useScript, useSelection } from '../../state/app.ts';
import { setScript } from '../../state/script.ts';
import { selectLine } from '../../state/selection.ts';

/** Takes the text as an editor holds it, and keeps the script's own kind of line break. */
export function typeScript(shown: string): void {
  setScript(app, shown.replaceAll('\n', lineBreakOf(useScript.getState().text)), { group: 'typing' });
}

/** On a setting, a comment or a blank line, the selection stays as it is. */
export function selectAt(offset: number): void {
  const statement = statementAt(useScript.getState().script, offset);
  if (statement?.kind === 'binding' && statement.span.line !== useSelection.getState().line)
    selectLine(app, statement.span.line);
}

export interface EditorHandle {
  /** Puts the focus and the cursor at an offset of the script. */
  goTo(offset: number): void;
}
