import type { RunEvent } from '../engine/report.ts';
import { formatCount } from '../formats/common/words.ts';
import { printable } from './text.ts';

/** A run that ends sooner shows nothing. */
const QUIET_MS = 500;
const REDRAW_MS = 100;
const PHASES = { keys: 'Making keys', steps: 'Computing', checks: 'Checking' } as const;
const ERASE_LINE = '\r\u001B[K';

type Terminal = Pick<NodeJS.WriteStream, 'isTTY' | 'columns'> & { write(text: string): unknown };

/** Shows how far the work is on one line, which is erased at the end. A file or a pipe gets nothing. */
export async function withProgress<T>(
  work: (listen: (event: RunEvent) => void) => Promise<T>,
  terminal: Terminal = process.stderr,
): Promise<T> {
  let due = performance.now() + QUIET_MS;
  let isDrawn = false;
  try {
    return await work((event) => {
      if (!terminal.isTTY || event.kind !== 'progress' || performance.now() < due) return;
      const line = `${PHASES[event.phase]} ${formatCount(event.done + 1)} of ${formatCount(event.total)}: ${event.what}`;
      terminal.write(ERASE_LINE + printable(line).slice(0, (terminal.columns || 80) - 1));
      [due, isDrawn] = [performance.now() + REDRAW_MS, true];
    });
  } finally {
    if (isDrawn) terminal.write(ERASE_LINE);
  }
}
