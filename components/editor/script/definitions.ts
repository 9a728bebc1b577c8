import { libraryText } from '../../../editing/assist/library.ts';
import { subjectAt } from '../../../editing/assist/subject.ts';
import { app, useScript } from '../../../state/app.ts';
import { openDialog } from '../../../state/setup-dialogs.ts';
import { type Editor, monaco } from '../monaco/monaco.ts';
import { offsetAt, rangeOf } from './places.ts';

function goToDefinition(editor: Editor, position: monaco.Position | null): void {
  const subject = position && subjectAt(useScript.getState().script, offsetAt(position));
  if (!subject || subject.kind === 'word') return;
  if (!subject.definition) {
    if (subject.kind === 'function' && libraryText(subject.callable.name))
      openDialog(app, { kind: 'library', name: subject.callable.name });
    return;
  }
  const range = rangeOf(subject.definition.span);
  editor.setSelection(range);
  editor.revealRangeInCenterIfOutsideViewport(range);
}

/** F12, or a click with Ctrl. Monaco's own feature would bring a peek view that the page has no use for. */
export function linkDefinitions(editor: Editor): () => void {
  editor.onMouseUp(({ event, target }) => {
    if (event.leftButton && (event.ctrlKey || event.metaKey)) goToDefinition(editor, target.position);
  });
  const action = editor.addAction({
    id: 'ringside.goToDefinition',
    label: 'Go to definition',
    keybindings: [monaco.KeyCode.F12],
    run: () => goToDefinition(editor, editor.getPosition()),
  });
  return () => action.dispose();
}
