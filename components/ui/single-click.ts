import type { MouseEventHandler } from 'react';

/** For a button that starts and stops: the second half of a double click would take back the first. */
export function onSingleClick(action: () => void): MouseEventHandler {
  return (event) => {
    if (event.detail < 2) action();
  };
}
