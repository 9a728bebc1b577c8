/** Every target's formatter is set to this width. */
export const WIDTH = 100;

const WIDE =
  /[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\u{20000}-\u{3ffff}]/gu;

/** In columns, as formatters count them. */
export function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  return Array.from(text.replace(/\p{Mn}/gu, '').replace(WIDE, '  ')).length;
}

/** As many words to a line as fit. A word that is wider than a line stays whole. */
export function fill(words: readonly string[], indent: string, width = WIDTH): string[] {
  const lines: string[] = [];
  let used = Infinity;
  for (const word of words) {
    used += 1 + widthOf(word);
    if (used <= width) lines[lines.length - 1] += ` ${word}`;
    else {
      lines.push(indent + word);
      used = indent.length + widthOf(word);
    }
  }
  return lines;
}

function wrap(text: string, width: number): string[] {
  return widthOf(text) <= width ? [text] : fill(text.split(/ +/), '', width);
}

/** What would end a comment in some language, or make it read differently from how it runs. */
const UNSEEN = /[\p{Cc}\p{Zl}\p{Zp}\p{Zs}\p{Bidi_Control}\ufeff]/gu;

/** A line that a compiler, checker or formatter would obey, or that C++ would join to the next. */
const ACTIVE =
  /^\s*(?:[@#!/]|(?:type|fmt|ruff|mypy|pyright|pylint|isort|yapf|flake8)\s*:|noqa|prettier-|eslint|oxlint|clang-format|NOLINT)|(?:\\|\?\?\/)$/i;

/** Any text, as line comments that can be nothing but comments. */
export function commentLines(marker: string, text: string, indent = ''): string[] {
  const clean = text.toWellFormed().replace(UNSEEN, ' ').trim();
  return wrap(clean, WIDTH - indent.length - marker.length - 1).map((line) =>
    `${indent}${marker} ${ACTIVE.test(line) ? `"${line}"` : line}`.trimEnd(),
  );
}
