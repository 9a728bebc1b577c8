import { app, useView } from '../state/app.ts';
import { redo, undo } from '../state/script.ts';

/** Text fields have an undo of their own, and a dialog's keys are the dialog's. */
const KEEPS_UNDO = 'input:not([type=checkbox], [type=radio]), textarea, [role=textbox], [contenteditable]';

export function handleShortcut(event: KeyboardEvent): void {
  const { target } = event;
  if (event.defaultPrevented || event.altKey || !(event.ctrlKey || event.metaKey)) return;
  if (
    !(target instanceof Element) ||
    target.closest('[role=dialog]') ||
    ['benchmark', 'manual', 'digit'].includes(useView.getState().route)
  )
    return;
  const key = event.key.toLowerCase();
  if (key === 'enter') void app.runner.run();
  else if (target.closest(KEEPS_UNDO) || !['y', 'z'].includes(key)) return;
  else if (key === 'y' || event.shiftKey) redo(app);
  else undo(app);
  event.preventDefault();
}
