import { useEffect, useEffectEvent } from 'react';
import { app } from '../../state/app.ts';
import { setPresenting } from '../../state/course/presenting.ts';
import { usePresenting } from './stores.ts';

/** Controls whose keys are their own. */
const TAKES_KEYS =
  'input, textarea, select, [contenteditable], [role=textbox], [role=dialog], [role=menu], [role=listbox]';

/** The arrow keys, and the page keys that a remote clicker sends, step through the lesson. */
export function usePresenterKeys(forward: () => void, back: () => void): void {
  const presenting = usePresenting((state) => state.presenting);

  const press = useEffectEvent((event: KeyboardEvent): void => {
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.target instanceof Element && event.target.closest(TAKES_KEYS)) return;
    if (['ArrowRight', 'PageDown'].includes(event.key)) forward();
    else if (['ArrowLeft', 'PageUp'].includes(event.key)) back();
    else if (event.key === 'Escape' && !document.querySelector('[role=tooltip]')) setPresenting(app, false);
    else return;
    event.preventDefault();
  });

  useEffect(() => {
    if (!presenting) return undefined;
    const listener = (event: KeyboardEvent): void => press(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, [presenting]);
}
