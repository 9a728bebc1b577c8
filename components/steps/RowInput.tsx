import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { isBlock } from '../../compiler/syntax/tree.ts';
import { renamedName } from '../../editing/edits/steps-names.ts';
import { bindingOf, type ScriptRow, titleOf } from '../../editing/edits/steps-rows.ts';
import { sourceOf } from '../../editing/edits/steps.ts';
import { app, useStepList } from '../../state/app.ts';
import { finishTyping, presentRows } from '../../state/step-editing.ts';
import { indentNewLine } from '../editor/new-line.ts';
import { TextArea } from '../ui/fields.tsx';
import styles from './StepRow.module.css';

function hintOf({ statement }: ScriptRow, part: 'name' | 'source'): string {
  if (part === 'name') return 'Every use follows the new name. ';
  return isBlock(statement) ? 'Shift+Enter starts a line. ' : '';
}

/** Types a row's name or its expression in place. Enter or leaving keeps it, and Escape does not. */
export function RowInput({ row, part }: { row: ScriptRow; part: 'name' | 'source' }): ReactNode {
  const name = renamedName(row);
  const [typed, setTyped] = useState(() =>
    part === 'name' ? (name ?? '') : sourceOf(presentRows(app), row),
  );
  const [problem, setProblem] = useState<string | null>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  const ended = useRef(false);

  useEffect(() => {
    // A menu that started this still holds the focus, until it has closed.
    const frame = requestAnimationFrame(() => {
      field.current?.focus();
      field.current?.setSelectionRange(
        part === 'name' ? 0 : field.current.value.length,
        field.current.value.length,
      );
    });
    return () => cancelAnimationFrame(frame);
  }, [part]);

  function finish(): void {
    if (ended.current) return;
    const refusal = finishTyping(app, row, part, typed);
    ended.current = refusal === null;
    setProblem(refusal);
  }

  function handleKey(event: KeyboardEvent): void {
    if (event.key === 'Escape') {
      ended.current = true;
      useStepList.setState({ typing: null });
    } else if (event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing) {
      event.preventDefault();
      finish();
    }
    if (ended.current) useStepList.setState({ focusLine: row.statement.span.line });
  }

  return (
    <div className={styles.typing}>
      {part === 'source' && bindingOf(row) && <span className="mono">{name} =</span>}
      <TextArea
        ref={field}
        mono
        rows={Math.min(8, Math.max(typed.split('\n').length, Math.ceil(typed.length / 60)))}
        aria-label={part === 'name' ? `New name for ${name}` : `Text of ${titleOf(row)}`}
        aria-invalid={problem !== null}
        value={typed}
        onChange={(event) => {
          indentNewLine(event);
          setTyped(event.target.value);
        }}
        onKeyDown={handleKey}
        onBlur={finish}
      />
      <p role={problem ? 'alert' : undefined}>
        {problem ?? `${hintOf(row, part)}Enter keeps it, Escape does not.`}
      </p>
    </div>
  );
}
