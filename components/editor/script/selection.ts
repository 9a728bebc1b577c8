import { allStatements } from '../../../compiler/syntax/tree.ts';
import { useScript, useSelection } from '../../../state/app.ts';
import { markLines } from '../monaco/create.ts';
import type { Editor, monaco } from '../monaco/monaco.ts';
import { selectAt } from '../typing.ts';
import { offsetAt, rangeOf } from './places.ts';

function selectedRange(): monaco.Range | null {
  const { line } = useSelection.getState();
  const statement = allStatements(useScript.getState().script.statements).find(
    ({ span }) => span.line === line,
  );
  return statement ? rangeOf(statement.span) : null;
}

/** The cursor selects its statement in every view, and a selection made elsewhere brings the cursor to it. */
export function linkSelection(editor: Editor): () => void {
  const mark = editor.createDecorationsCollection();

  function show(): void {
    const range = editor.getModel() && selectedRange();
    mark.set(range ? [markLines(range)] : []);
    const cursor = editor.getPosition();
    if (!range || editor.hasTextFocus() || (cursor && range.containsPosition(cursor))) return;
    editor.setPosition(range.getEndPosition());
    editor.revealLineInCenterIfOutsideViewport(range.startLineNumber);
  }

  editor.onDidChangeCursorPosition(() =>
    // By then the store has the text that the cursor stands in.
    queueMicrotask(() => {
      const cursor = editor.getPosition();
      if (cursor && editor.hasTextFocus()) selectAt(offsetAt(cursor));
    }),
  );
  show();
  return useSelection.subscribe(() => queueMicrotask(show));
}
