// Long rows of plain numbers, as in pasted weights. One token and one loop read them several times as fast as the parser.
import type { Span } from '../../formats/common/diagnostic.ts';
import { LIMITS } from '../../formats/common/limits.ts';
import type { Expression } from './tree.ts';

const LEAST_CHARACTERS = 400;
const CANDIDATE = /\[[-\d., ]+\]/y;
/** Short enough to be exact as a float. */
const PLAIN = / ?-?(?:0|[1-9]\d{0,14})(?:\.\d{1,20})?[,\]]/y;

/** Where the row that starts here ends. Null for anything that the parser should see, such as a slip. */
export function endOfRow(text: string, start: number): number | null {
  CANDIDATE.lastIndex = start;
  const end = CANDIDATE.test(text) ? CANDIDATE.lastIndex : start;
  if (end - start < LEAST_CHARACTERS || end - start > 2 * LIMITS.listLength) return null;
  for (PLAIN.lastIndex = start + 1; PLAIN.lastIndex < end;) if (!PLAIN.test(text)) return null;
  return end;
}

export function itemsOfRow(text: string, row: Span): Expression[] {
  let next = 1;
  return text
    .slice(1, -1)
    .split(',')
    .map((written) => {
      const [from, to] = [next + Number(written.startsWith(' ')), next + written.length];
      const span = {
        start: row.start + from,
        end: row.start + to,
        line: row.line,
        column: row.column + from,
      };
      const value = Number(written);
      next = to + 1;
      const isWhole = Number.isInteger(value) && !/\.\d*[1-9]/.test(written);
      return written.includes('.')
        ? { kind: 'number', value: isWhole && value !== 0 ? BigInt(value) : value, real: true, span }
        : { kind: 'number', value: BigInt(value), span };
    });
}
