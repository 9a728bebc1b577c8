import type { TextEdit } from '../../formats/common/diagnostic.ts';

/** Aligning lines takes their number squared. Past this, one edit replaces the whole changed stretch. */
const MAX_CELLS = 250_000;

function splitsPair(text: string, offset: number): boolean {
  return /[\uD800-\uDBFF][\uDC00-\uDFFF]|\r\n/.test(text.slice(Math.max(0, offset - 1), offset + 1));
}

/** One edit, without what both texts begin and end with. */
function trimmed(before: string, after: string, offset: number): TextEdit {
  const most = Math.min(before.length, after.length);
  let head = 0;
  while (head < most && before[head] === after[head]) head += 1;
  if (splitsPair(before, head) || splitsPair(after, head)) head -= 1;
  let tail = 0;
  while (tail < most - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail += 1;
  if (tail > 0 && (splitsPair(before, before.length - tail) || splitsPair(after, after.length - tail)))
    tail -= 1;
  return {
    start: offset + head,
    end: offset + before.length - tail,
    text: after.slice(head, after.length - tail),
  };
}

/** For each pair of positions, how many lines the two remainders have in common. */
function commonLines(before: readonly string[], after: readonly string[]): (i: number, j: number) => number {
  const width = after.length + 1;
  const cells = new Uint32Array((before.length + 1) * width);
  const at = (i: number, j: number): number => cells[i * width + j] ?? 0;
  for (let i = before.length - 1; i >= 0; i -= 1) {
    for (let j = after.length - 1; j >= 0; j -= 1) {
      cells[i * width + j] =
        before[i] === after[j] ? at(i + 1, j + 1) + 1 : Math.max(at(i + 1, j), at(i, j + 1));
    }
  }
  return at;
}

/** Small edits that turn one text into another, so that a cursor on a line in between stays where it is. */
export function difference(before: string, after: string): TextEdit[] {
  if (before === after) return [];
  const whole = trimmed(before, after, 0);
  const old = before.slice(whole.start, whole.end).split(/(?<=\n)/);
  const fresh = whole.text.split(/(?<=\n)/);
  if (old.length * fresh.length > MAX_CELLS) return [whole];

  const common = commonLines(old, fresh);
  const edits: TextEdit[] = [];
  for (let i = 0, j = 0, offset = whole.start; i < old.length || j < fresh.length; i += 1, j += 1) {
    let [removed, added] = ['', ''];
    while (old[i] !== fresh[j]) {
      if (j >= fresh.length || (i < old.length && common(i + 1, j) >= common(i, j + 1))) removed += old[i++];
      else added += fresh[j++];
    }
    if (removed !== added) edits.push(trimmed(removed, added, offset));
    offset += removed.length + (old[i]?.length ?? 0);
  }
  return edits;
}
