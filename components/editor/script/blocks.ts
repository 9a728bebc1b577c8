import { allStatements, isBlock } from '../../../compiler/syntax/tree.ts';
import { canIndent, indentOf } from '../../../editing/assist/indentation.ts';
import { useScript } from '../../../state/app.ts';
import { type Editor, monaco } from '../monaco/monaco.ts';
import { rangeOf } from './places.ts';

const { KeyMod, KeyCode } = monaco;
const NO_WIDGET = 'editorTextFocus && !suggestWidgetVisible && !inSnippetMode';

/** Blocks fold, and so does a list that runs over many lines. */
export function provideFoldingRanges(): monaco.languages.FoldingRange[] {
  return allStatements(useScript.getState().script.statements)
    .map((statement) => ({ range: rangeOf(statement.span), least: isBlock(statement) ? 1 : 3 }))
    .filter(({ range, least }) => range.endLineNumber - range.startLineNumber >= least)
    .map(({ range }) => ({ start: range.startLineNumber, end: range.endLineNumber }))
    .toArray();
}

function lineAbove(model: monaco.editor.ITextModel, lineNumber: number): string {
  let above = lineNumber - 1;
  while (above > 0 && model.getLineContent(above).trim() === '') above -= 1;
  return above > 0 ? model.getLineContent(above) : '';
}

/** Tab indents only as deep as a block allows, and otherwise leaves the editor, so it is no trap for the keyboard. */
export function linkIndentation(editor: Editor): () => void {
  const indents = editor.createContextKey<boolean>('ringsideIndents', false);
  const outdents = editor.createContextKey<boolean>('ringsideOutdents', false);

  function update(): void {
    const [model, selection] = [editor.getModel(), editor.getSelection()];
    if (!model || !selection) return;
    const { startLineNumber, startColumn, endLineNumber } = selection;
    const line = model.getLineContent(startLineNumber);
    const atStart = startColumn <= indentOf(line).length + 1 || endLineNumber > startLineNumber;
    indents.set(atStart && canIndent(line, lineAbove(model, startLineNumber)));
    outdents.set(atStart && indentOf(line) !== '');
  }

  // Monaco skips its rules for Enter while a line above waits to be coloured, as it does on a busy machine.
  editor.onKeyDown(({ keyCode }) => {
    const [model, above] = [editor.getModel(), (editor.getPosition()?.lineNumber ?? 1) - 1];
    if (keyCode === KeyCode.Enter && model && above > 0) monaco.editor.colorizeModelLine(model, above);
  });
  editor.onDidChangeCursorSelection(update);
  editor.onDidChangeModelContent(update);
  const rules = monaco.editor.addKeybindingRules([
    {
      keybinding: KeyCode.Tab,
      command: 'tab',
      when: `ringsideIndents && ${NO_WIDGET}`,
    },
    {
      keybinding: KeyMod.Shift | KeyCode.Tab,
      command: 'editor.action.outdentLines',
      when: `ringsideOutdents && ${NO_WIDGET}`,
    },
  ]);
  return () => rules.dispose();
}
