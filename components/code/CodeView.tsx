import 'monaco-editor/languages/definitions/cpp/register.js';
import 'monaco-editor/languages/definitions/css/register.js';
import 'monaco-editor/languages/definitions/html/register.js';
import 'monaco-editor/languages/definitions/javascript/register.js';
import 'monaco-editor/languages/definitions/markdown/register.js';
import 'monaco-editor/languages/definitions/python/register.js';
import 'monaco-editor/languages/definitions/typescript/register.js';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import type { LineRange } from '../../codegen/project.ts';
import { createEditor, markLines } from '../editor/monaco/create.ts';
import { type Editor, monaco } from '../editor/monaco/monaco.ts';
import { showText } from '../editor/monaco/sync.ts';
import styles from './CodePanel.module.css';

interface CodeViewProps {
  path: string;
  language: string;
  text: string;
  marked: readonly LineRange[];
  /** The line that the file opens at. */
  opening: number;
  onPick: (line: number) => void;
}

/** Monaco's JSON support is a whole language server, and it has none for CMake. These read them well enough. */
const STAND_INS: Readonly<Record<string, string>> = { json: 'javascript', cmake: 'python' };

/** Monaco draws only the lines in view, so a program of any length is quick. */
export function CodeView({ path, language, text, marked, opening, onPick }: CodeViewProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const mounted = useRef<Editor>(null);
  const pick = useEffectEvent(onPick);

  useEffect(() => {
    if (!host.current) return undefined;
    const editor = createEditor(host.current, STAND_INS[language] ?? language, '', {
      ariaLabel: `${path}, read only`,
      readOnly: true,
      renderFinalNewline: 'off',
      domReadOnly: true,
      readOnlyMessage: { value: 'This code follows the script. Edit the script, or download the project.' },
      lineDecorationsWidth: 10,
    });
    editor.onMouseUp(({ target }) => {
      if (target.position && editor.getSelection()?.isEmpty()) pick(target.position.lineNumber);
    });
    mounted.current = editor;
    return () => editor.dispose();
  }, [path, language]);

  useEffect(() => {
    const editor = mounted.current;
    if (!editor) return undefined;
    if (editor.getModel()?.getValueLength() === 0) {
      editor.setValue(text);
      editor.setScrollTop(editor.getTopForLineNumber(opening));
    } else showText(editor, text);
    const marks = editor.createDecorationsCollection(
      marked.map(([first, last]) => markLines(new monaco.Range(first, 1, last, 1))),
    );
    const [first] = marked;
    if (first && !editor.hasTextFocus()) editor.revealLinesInCenterIfOutsideViewport(...first);
    return () => marks.clear();
  }, [path, language, text, marked, opening]);

  return <div ref={host} className={styles.monaco} />;
}
