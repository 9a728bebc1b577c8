import { plainLines } from '../../../editing/assist/lines.ts';
import { app, useScript } from '../../../state/app.ts';
import { redo, undo } from '../../../state/script.ts';
import { type Editor, monaco } from '../monaco/monaco.ts';
import { showText } from '../monaco/sync.ts';
import { typeScript } from '../typing.ts';

const { KeyMod, KeyCode } = monaco;

/** The store holds the text and its history. The editor's model is only a view of it. */
export function linkText(editor: Editor): () => void {
  let following = false;
  let lastChange: monaco.Position | null = null;

  const unsubscribe = useScript.subscribe(({ text }, before) => {
    if (text === before.text) return;
    following = true;
    try {
      lastChange = showText(editor, plainLines(text));
    } finally {
      following = false;
    }
  });
  editor.onDidChangeModelContent(() => {
    if (!following) typeScript(editor.getValue());
  });

  const travel = (id: string, keybindings: number[], move: () => void): monaco.IDisposable =>
    editor.addAction({
      id: `ringside.${id}`,
      label: id,
      keybindings,
      keybindingContext: 'editorTextFocus',
      run() {
        lastChange = null;
        move();
        if (!lastChange) return;
        editor.setPosition(lastChange);
        editor.revealPositionInCenterIfOutsideViewport(lastChange);
      },
    });
  const actions = [
    travel('undo', [KeyMod.CtrlCmd | KeyCode.KeyZ], () => undo(app)),
    travel('redo', [KeyMod.CtrlCmd | KeyMod.Shift | KeyCode.KeyZ, KeyMod.CtrlCmd | KeyCode.KeyY], () =>
      redo(app),
    ),
    // Unbound here, the key reaches the page, which runs the script.
    monaco.editor.addKeybindingRule({
      keybinding: KeyMod.CtrlCmd | KeyCode.Enter,
      command: '-editor.action.insertLineAfter',
    }),
  ];

  return () => {
    unsubscribe();
    for (const action of actions) action.dispose();
  };
}
