import { type Lines, linesOf } from '../../../editing/assist/lines.ts';
import { useScript } from '../../../state/app.ts';
import { monaco } from '../monaco/monaco.ts';

let known = { text: '', lines: linesOf('') };

/** Monaco's own offsets will not do: its model has one kind of line break, and the script may have any. */
function lines(): Lines {
  const { text } = useScript.getState();
  if (known.text !== text) known = { text, lines: linesOf(text) };
  return known.lines;
}

export function offsetAt({ lineNumber, column }: monaco.IPosition): number {
  return lines().offsetOf({ line: lineNumber, column });
}

export function rangeOf({ start, end }: { start: number; end: number }): monaco.Range {
  const [from, to] = [lines().placeOf(start), lines().placeOf(end)];
  return new monaco.Range(from.line, from.column, to.line, to.column);
}
