/** Counted from 1. */
export interface TextPlace {
  line: number;
  column: number;
}

export interface Lines {
  placeOf(offset: number): TextPlace;
  offsetOf(place: TextPlace): number;
}

/** Whatever ends a line for the lexer. */
const LINE_BREAK = /\r\n|[\n\r\v\f\u0085\u2028\u2029]/g;

/** The text as an editor shows it: the same lines and columns, with one kind of line break and no BOM. */
export function plainLines(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(LINE_BREAK, '\n');
}

export function linesOf(text: string): Lines {
  const starts = [text.startsWith('\uFEFF') ? 1 : 0];
  for (const match of text.matchAll(LINE_BREAK)) starts.push(match.index + match[0].length);
  return {
    offsetOf: ({ line, column }) => Math.min(text.length, (starts[line - 1] ?? text.length) + column - 1),
    placeOf(offset) {
      let [low, high] = [0, starts.length - 1];
      while (low < high) {
        const middle = Math.ceil((low + high) / 2);
        if ((starts[middle] ?? 0) <= offset) low = middle;
        else high = middle - 1;
      }
      return { line: low + 1, column: Math.max(1, offset - (starts[low] ?? 0) + 1) };
    },
  };
}
