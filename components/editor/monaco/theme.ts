import { token } from '../../../state/theme.ts';
import type { Theme } from '../../../state/view.ts';
import { monaco } from './monaco.ts';

type CssToken = `--${string}`;

/** The colours of plaintext, ciphertext and secret are kept for those, so syntax gets the others. */
const SYNTAX: Readonly<Record<string, CssToken>> = {
  '': '--text',
  comment: '--text-muted',
  delimiter: '--text-muted',
  keyword: '--accent',
  tag: '--accent',
  metatag: '--accent',
  call: '--accent',
  setting: '--text-muted',
  'attribute.name': '--warning',
  'attribute.value': '--ok',
  number: '--warning',
  string: '--ok',
  regexp: '--ok',
};

const SURFACES: Readonly<Record<string, CssToken>> = {
  focusBorder: '--accent',
  'editor.background': '--surface',
  'editor.foreground': '--text',
  'editorCursor.foreground': '--accent',
  'editorLineNumber.foreground': '--text-muted',
  'editorLineNumber.activeForeground': '--text',
  'editorGutter.foldingControlForeground': '--text-muted',
  'editorIndentGuide.background1': '--border',
  'editorBracketMatch.background': '--hover',
  'editorBracketMatch.border': '--border-strong',
  'editorError.foreground': '--danger',
  'editorWarning.foreground': '--warning',
  'editorLightBulb.foreground': '--accent',
  'editorLightBulbAutoFix.foreground': '--accent',
  'editorWidget.background': '--surface-raised',
  'editorWidget.foreground': '--text',
  'editorWidget.border': '--border-strong',
  'editorHoverWidget.statusBarBackground': '--surface-sunken',
  'editorHoverWidget.highlightForeground': '--accent',
  'editorSuggestWidget.selectedBackground': '--accent-soft',
  'editorSuggestWidget.selectedForeground': '--text',
  'editorSuggestWidget.selectedIconForeground': '--accent',
  'editorSuggestWidget.highlightForeground': '--accent',
  'editorSuggestWidget.focusHighlightForeground': '--accent',
  'editorActionList.focusBackground': '--accent-soft',
  'editorActionList.focusForeground': '--text',
  'symbolIcon.methodForeground': '--accent',
  'symbolIcon.functionForeground': '--accent',
  'symbolIcon.variableForeground': '--text-muted',
  'list.hoverBackground': '--hover',
  'input.background': '--surface',
  'input.border': '--border-strong',
  'textLink.foreground': '--accent',
  'scrollbarSlider.background': '--border',
  'scrollbarSlider.hoverBackground': '--border-strong',
  'scrollbarSlider.activeBackground': '--border-strong',
};

/** The minifier shortens #ffffff to #fff, which Monaco does not read. */
function colour(name: CssToken): string {
  const value = token(name);
  return value.length > 5 ? value : value.replace(/[\da-f]/gi, '$&$&');
}

export function applyTheme(theme: Theme): void {
  const name = `ringside-${theme}`;
  monaco.editor.defineTheme(name, {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: Object.entries(SYNTAX).map(([kind, tone]) => ({ token: kind, foreground: colour(tone) })),
    colors: {
      ...Object.fromEntries(Object.entries(SURFACES).map(([part, tone]) => [part, colour(tone)])),
      // Monaco colours brackets by their depth, whatever its options say.
      ...Object.fromEntries(
        [1, 2, 3, 4, 5, 6].map((depth) => [
          `editorBracketHighlight.foreground${depth}`,
          colour('--text-muted'),
        ]),
      ),
      'editor.selectionBackground': `${colour('--accent')}38`,
      'editor.inactiveSelectionBackground': `${colour('--accent')}20`,
    },
  });
  monaco.editor.setTheme(name);
}
