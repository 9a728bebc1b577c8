import { subjectAt } from '../../../editing/assist/subject.ts';
import { useScript } from '../../../state/app.ts';
import { type Editor, monaco } from '../monaco/monaco.ts';
import { offsetAt, rangeOf } from './places.ts';

function goToDefinition(editor: Editor, position: monaco.Position | null): void {
  const subject = position && subjectAt(useScript.getState().script, offsetAt(position));
  if (!subject || subject.kind === 'word') return;
  if (!subject.definition) return;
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
