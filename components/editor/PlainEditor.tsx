import { type KeyboardEvent, type ReactNode, type Ref, useImperativeHandle, useMemo, useRef } from 'react';
import { linesOf, plainLines } from '../../editing/assist/lines.ts';
import { app, useScript } from '../../state/app.ts';
import { redo, undo } from '../../state/script.ts';
import { indentNewLine } from './new-line.ts';
import styles from './ScriptEditor.module.css';
import { type EditorHandle, selectAt, typeScript } from './typing.ts';

function sameSpot(from: string, to: string, offset: number): number {
  return from === to ? offset : linesOf(to).offsetOf(linesOf(from).placeOf(offset));
}

function travel(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
  event.preventDefault();
  if (key === 'y' || event.shiftKey) redo(app);
  else undo(app);
}

/** The browser's own text field. Monaco has no touch selection, and a phone cannot paste into it. */
export function PlainEditor({ ref }: { ref: Ref<EditorHandle> }): ReactNode {
  const text = useScript((state) => state.text);
  const shown = useMemo(() => plainLines(text), [text]);
  const field = useRef<HTMLTextAreaElement>(null);

  useImperativeHandle(ref, () => ({
    goTo(offset) {
      const spot = sameSpot(text, shown, offset);
      field.current?.setSelectionRange(spot, spot);
      field.current?.focus();
    },
  }));

  return (
    <textarea
      ref={field}
      aria-label="Script"
      className={styles.plain}
      placeholder={'x = encrypt([1, 2, 3])\ny = x^2 + 1\noutput y'}
      spellCheck={false}
      autoCapitalize="off"
      autoComplete="off"
      autoCorrect="off"
      value={shown}
      onChange={(event) => {
        indentNewLine(event);
        typeScript(event.target.value);
      }}
      onSelect={({ currentTarget }) =>
        selectAt(sameSpot(currentTarget.value, useScript.getState().text, currentTarget.selectionStart))
      }
      onKeyDown={travel}
    />
  );
}
