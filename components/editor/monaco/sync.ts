import { difference } from '../../../editing/assist/difference.ts';
import { type Editor, monaco } from './monaco.ts';

/** Changes only what differs, so that the cursor, the scroll and the marks stay. Gives the end of the first change. */
export function showText(editor: Editor, text: string): monaco.Position | null {
  const model = editor.getModel();
  const edits = model ? difference(model.getValue(), text) : [];
  const [first] = edits;
  if (!model || !first) return null;
  model.applyEdits(
    edits.map(({ start, end, text: inserted }) => ({
      range: monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end)),
      text: inserted,
    })),
  );
  return model.getPositionAt(first.start + first.text.length);
}
