import type { State } from './state.ts';
import type { Theme } from './view.ts';

const STORAGE_KEY = 'ringside.v1.theme';
const DARK = '(prefers-color-scheme: dark)';

function storedChoice(): Theme | 'system' {
  try {
    const stored = localStorage.getItem(STORAGE_KEY);
    return stored === 'light' || stored === 'dark' ? stored : 'system';
  } catch {
    return 'system';
  }
}

function show(state: State, themeChoice: Theme | 'system'): void {
  const system = matchMedia(DARK).matches ? 'dark' : 'light';
  const theme = themeChoice === 'system' ? system : themeChoice;
  // The document goes first, as canvases read their colours from it when the store changes.
  document.documentElement.dataset.theme = theme;
  state.view.setState({ themeChoice, theme });
}

export function chooseTheme(state: State, choice: Theme | 'system'): void {
  show(state, choice);
  try {
    localStorage.setItem(STORAGE_KEY, choice);
  } catch {
    // Where storage is forbidden, the choice lasts until the page closes.
  }
}

export function startTheme(state: State): void {
  show(state, storedChoice());
  matchMedia(DARK).addEventListener('change', () => show(state, state.view.getState().themeChoice));
  state.view.subscribe(({ large }) => {
    document.documentElement.dataset.large = String(large);
  });
}

/** A token's present value, for what CSS cannot reach: canvases and the editor. */
export function token(name: `--${string}`): string {
  return getComputedStyle(document.documentElement).getPropertyValue(name).trim();
}
