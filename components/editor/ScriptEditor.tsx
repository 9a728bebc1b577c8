import { lazy, type ReactNode, useRef } from 'react';
import { create } from 'zustand';
import { Boundary } from '../ui/Boundary.tsx';
import { Checkbox } from '../ui/fields.tsx';
import { PlainEditor } from './PlainEditor.tsx';
import { ProblemBar } from './ProblemBar.tsx';
import styles from './ScriptEditor.module.css';
import { SelectedNote } from './SelectedNote.tsx';
import type { EditorHandle } from './typing.ts';

const RichEditor = lazy(async () => ({ default: (await import('./RichEditor.tsx')).RichEditor }));

const useMode = create(() => ({ plain: matchMedia('(pointer: coarse)').matches }));

export function ScriptEditor(): ReactNode {
  const plain = useMode((mode) => mode.plain);
  const editor = useRef<EditorHandle>(null);
  return (
    <div className={styles.editor}>
      <div className={styles.text}>
        {plain ? (
          <PlainEditor ref={editor} />
        ) : (
          <Boundary name="The editor">
            <RichEditor ref={editor} />
          </Boundary>
        )}
      </div>
      <ProblemBar goTo={(offset) => editor.current?.goTo(offset)} />
      <div className={styles.foot}>
        <p>{plain ? <SelectedNote /> : 'Ctrl+Space suggests · Ctrl+. fixes · F12 goes to a definition'}</p>
        <Checkbox checked={plain} onChange={(checked) => useMode.setState({ plain: checked })}>
          Plain text
        </Checkbox>
      </div>
    </div>
  );
}
