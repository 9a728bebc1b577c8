import { allStatements, type Binding } from '../../../compiler/syntax/tree.ts';
import type { Report } from '../../../engine/report.ts';
import type { Diagnostic } from '../../../formats/common/diagnostic.ts';
import { useRun, useScript } from '../../../state/app.ts';
import { hashOfCode } from '../../../state/manual.ts';
import { currentDiagnostics, currentReport } from '../current.ts';
import { type Editor, monaco } from '../monaco/monaco.ts';
import { type Note, notesOf } from '../notes.ts';
import { LANGUAGE } from './grammar.ts';
import { manualTarget } from './manual-links.ts';
import { rangeOf } from './places.ts';

type Decoration = monaco.editor.IModelDeltaDecoration;

export function markerOf({ span, severity, message, seal, code }: Diagnostic): monaco.editor.IMarkerData {
  const { startLineNumber, startColumn, endLineNumber, endColumn } = rangeOf(span);
  return {
    startLineNumber,
    startColumn,
    endLineNumber,
    endColumn,
    code: { value: code, target: manualTarget(hashOfCode(code)) },
    severity: severity === 'error' ? monaco.MarkerSeverity.Error : monaco.MarkerSeverity.Warning,
    message: seal ? `${message}\nSEAL: "${seal}"` : message,
  };
}

function decorate(
  model: monaco.editor.ITextModel,
  binding: Binding,
  { kind, tone, brief }: Note,
): Decoration[] {
  const name = { range: rangeOf(binding.nameSpan), options: { inlineClassName: `name-${kind}` } };
  if (!brief) return [name];
  const line = rangeOf(binding.span).endLineNumber;
  // Over the whole line, so that the note stays at its end as the user types there.
  const range = new monaco.Range(line, 1, line, model.getLineMaxColumn(line));
  const after = (content: string, inlineClassName?: string): Decoration => ({
    range,
    options: { after: { content, inlineClassName, cursorStops: monaco.editor.InjectedTextCursorStops.None } },
  });
  return [name, after('  '), after(` ${brief} `.replaceAll(' ', '\u00a0'), `line-note line-note-${tone}`)];
}

function decorations(model: monaco.editor.ITextModel, report: Report): Decoration[] {
  const notes = notesOf(report);
  return [...allStatements(useScript.getState().script.statements)].flatMap((statement) => {
    const note = notes.get(statement.span.line);
    return note && statement.kind === 'binding' ? decorate(model, statement, note) : [];
  });
}

/**
 * Error markers, and each line's value. While the compiler or the engine lags behind the text the old ones stay,
 * and Monaco moves them with the edits: clearing them would make the lines jump at every key.
 */
export function linkMarks(editor: Editor): () => void {
  const notes = editor.createDecorationsCollection();
  let shown: { diagnostics: Diagnostic[] | null; report: Report | null } = {
    diagnostics: null,
    report: null,
  };

  function update(): void {
    const model = editor.getModel();
    if (!model) return;
    const [diagnostics, report] = [currentDiagnostics(), currentReport()];
    const { stale, status } = useRun.getState();
    if (diagnostics && diagnostics !== shown.diagnostics)
      monaco.editor.setModelMarkers(model, LANGUAGE, diagnostics.map(markerOf));
    if (report && report !== shown.report) notes.set(decorations(model, report));
    // No run is coming to replace them.
    if (!report && status !== 'compiling' && status !== 'running') notes.clear();
    editor.getContainerDomNode().dataset.stale = String(!report || stale);
    shown = { diagnostics, report };
  }

  // The runner hears of a new text before the model has it, so this waits until both have.
  const updateSoon = (): void => queueMicrotask(update);
  update();
  const stops = [useRun.subscribe(updateSoon), useScript.subscribe(updateSoon)];
  return () => stops.forEach((stop) => stop());
}
