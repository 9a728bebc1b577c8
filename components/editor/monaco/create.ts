import { token } from '../../../state/theme.ts';
import './marks.css';
import { type Editor, monaco } from './monaco.ts';
import { applyTheme } from './theme.ts';
import { useView } from '../../../state/app.ts';

type EditorOptions = monaco.editor.IStandaloneEditorConstructionOptions;

const CALM: EditorOptions = {
  automaticLayout: true,
  // Tab leaves the editor as it leaves any other field. The script's editor makes an exception for indents.
  tabFocusMode: true,
  fixedOverflowWidgets: true,
  minimap: { enabled: false },
  guides: { indentation: false },
  folding: false,
  wordWrap: 'on',
  wrappingIndent: 'indent',
  lineNumbersMinChars: 4,
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  renderLineHighlight: 'none',
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 9, horizontalScrollbarSize: 9, useShadows: false },
  padding: { top: 10, bottom: 24 },
  unusualLineTerminators: 'off',
  wordBasedSuggestions: 'off',
};

/** Monaco takes pixels, and the page's type is in rem. */
function typeOptions(): EditorOptions {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const fontSize = rem * parseFloat(token('--text-sm'));
  return { fontFamily: token('--font-mono'), fontSize, lineHeight: Math.round(fontSize * 1.7) };
}

/** An editor that follows the page's theme and type size. Disposing of it disposes of its model too. */
export function createEditor(
  host: HTMLElement,
  language: string,
  value: string,
  options: EditorOptions,
): Editor {
  applyTheme(useView.getState().theme);
  const model = monaco.editor.createModel(value, language);
  model.setEOL(monaco.editor.EndOfLineSequence.LF);
  const editor = monaco.editor.create(host, { ...CALM, ...typeOptions(), ...options, model });

  const unsubscribe = useView.subscribe((view, before) => {
    if (view.theme !== before.theme) applyTheme(view.theme);
  });
  const resize = (): void => editor.updateOptions(typeOptions());
  const presenting = new MutationObserver(resize);
  presenting.observe(document.documentElement, { attributes: true });
  const listening = new AbortController();
  window.addEventListener('resize', resize, { signal: listening.signal });
  document.fonts.addEventListener('loadingdone', () => monaco.editor.remeasureFonts(), {
    signal: listening.signal,
  });

  editor.onDidDispose(() => {
    unsubscribe();
    presenting.disconnect();
    listening.abort();
    model.dispose();
  });
  return editor;
}

/** The look of what is selected, as in the step list. */
export function markLines(range: monaco.Range): monaco.editor.IModelDeltaDecoration {
  return {
    range,
    options: { isWholeLine: true, className: 'selected-lines', marginClassName: 'selected-margin' },
  };
}
