import { type ReactNode, type Ref, useEffect, useImperativeHandle, useRef } from 'react';
import { plainLines } from '../../editing/assist/lines.ts';
import { useScript } from '../../state/app.ts';
import { createEditor } from './monaco/create.ts';
import type { Editor, monaco } from './monaco/monaco.ts';
import { linkIndentation } from './script/blocks.ts';
import { linkDefinitions } from './script/definitions.ts';
import { LANGUAGE, registerGrammar } from './script/grammar.ts';
import { linkMarks } from './script/marks.ts';
import { rangeOf } from './script/places.ts';
import { registerProviders } from './script/providers.ts';
import { linkSelection } from './script/selection.ts';
import { linkText } from './script/text.ts';
import styles from './ScriptEditor.module.css';
import type { EditorHandle } from './typing.ts';

registerGrammar();
registerProviders();

/** The cursor and the scroll outlast a visit to another tab. */
let lastView: monaco.editor.ICodeEditorViewState | null = null;

export function RichEditor({ ref }: { ref: Ref<EditorHandle> }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const mounted = useRef<Editor>(null);

  useEffect(() => {
    if (!host.current) return undefined;
    const editor = createEditor(host.current, LANGUAGE, plainLines(useScript.getState().text), {
      ariaLabel: 'Script',
      // Not at commas, so that a line's value stays in one piece.
      wordWrapBreakAfterCharacters: ' \t',
      wordWrapBreakBeforeCharacters: '',
      lineDecorationsWidth: 10,
      folding: true,
      foldingHighlight: false,
      showFoldingControls: 'always',
      guides: { indentation: true, highlightActiveIndentation: false },
      acceptSuggestionOnEnter: 'smart',
      suggest: { showWords: false, matchOnWordStartOnly: true },
    });
    editor.restoreViewState(lastView);
    const stops = [
      linkText(editor),
      linkMarks(editor),
      linkSelection(editor),
      linkIndentation(editor),
      linkDefinitions(editor),
    ];
    mounted.current = editor;
    return () => {
      lastView = editor.saveViewState();
      for (const stop of stops) stop();
      editor.dispose();
    };
  }, []);

  useImperativeHandle(ref, () => ({
    goTo(offset) {
      const position = rangeOf({ start: offset, end: offset }).getStartPosition();
      mounted.current?.focus();
      mounted.current?.setPosition(position);
      mounted.current?.revealPositionInCenterIfOutsideViewport(position);
    },
  }));

  return <div ref={host} className={styles.rich} />;
}
