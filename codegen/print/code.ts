import type { LineRange, ProjectFile } from '../project.ts';
import { fill, WIDTH, widthOf } from './text.ts';

/** An expression or statement: text, or a list in brackets that may have to be broken over lines. */
export type Code = string | Brackets;

export interface Brackets {
  open: string;
  items: Code[];
  close: string;
  /** A space inside the brackets while it is on one line. */
  padded?: boolean;
  broken?: boolean;
  /** Short numbers, which go many to a line where the formatter lets them. */
  dense?: boolean;
}

/** How a language's formatter breaks a list that is too long. */
export interface Style {
  indent: string;
  /** What the items of a broken list are indented by. */
  continuation: (list: Brackets) => string;
  /** True where the last item has a comma and the closing bracket its own line. */
  hangs: (list: Brackets) => boolean;
  fills: boolean;
  /** Whether a list that is the last argument opens on the line of its call. */
  hugs?: boolean;
}

/** Text that may hold several lines, and the steps that it stands for. */
export type SourceLine = string | { text: string; steps: readonly number[] };

export function call(callee: string, ...items: Code[]): Brackets {
  return { open: `${callee}(`, items, close: ')' };
}

export function around(prefix: string, code: Code, suffix = ''): Code {
  if (typeof code === 'string') return prefix + code + suffix;
  return { ...code, open: prefix + code.open, close: code.close + suffix };
}

export function flat(code: Code): string {
  if (typeof code === 'string') return code;
  const pad = code.padded && code.items.length > 0 ? ' ' : '';
  return code.open + pad + code.items.map(flat).join(', ') + pad + code.close;
}

/** A call as its last argument, if that is a list which can open on the call's own line. */
function hugged({ open, items, close }: Brackets, indent: string): Code | null {
  const last = items.at(-1) ?? '';
  if (!open.endsWith('(') || typeof last === 'string' || last.open !== '[' || last.dense) return null;
  const before =
    open +
    items
      .slice(0, -1)
      .map((item) => `${flat(item)}, `)
      .join('');
  return widthOf(indent + before) < WIDTH ? around(before, { ...last, broken: true }, close) : null;
}

export function layOut(code: Code, style: Style, indent = ''): string[] {
  const line = indent + flat(code);
  if (typeof code === 'string' || code.items.length === 0) return [line];
  if (!code.broken && widthOf(line) <= WIDTH) return [line];
  const hugging = style.hugs ? hugged(code, indent) : null;
  if (hugging) return layOut(hugging, style, indent);
  const hangs = style.hangs(code);
  const inner = indent + style.continuation(code);
  const items = code.items.flatMap((item, index) => {
    const ends = !hangs && index === code.items.length - 1;
    return layOut(around('', item, ends ? code.close : ','), style, inner);
  });
  const rows =
    code.dense && style.fills
      ? fill(
          items.map((item) => item.trimStart()),
          inner,
        )
      : items;
  return [indent + code.open, ...rows, ...(hangs ? [indent + code.close] : [])];
}

export function textOf(line: SourceLine): string {
  return typeof line === 'string' ? line : line.text;
}

/** Joins the parts that are not empty, with blank lines between them. */
export function paragraphs(parts: readonly (readonly SourceLine[])[], gap = 1): SourceLine[] {
  const blank = Array.from({ length: gap }, () => '');
  return parts
    .filter((part) => part.length > 0)
    .flatMap((part, index) => (index > 0 ? [...blank, ...part] : part));
}

export function textFile(path: string, language: string, lines: readonly SourceLine[]): ProjectFile {
  const steps: Record<number, LineRange[]> = {};
  let count = 0;
  for (const line of lines) {
    const first = count + 1;
    count += textOf(line).split('\n').length;
    if (typeof line === 'string') continue;
    for (const step of line.steps) {
      const ranges = (steps[step] ??= []);
      const last = ranges.at(-1);
      if (last && last[1] >= first - 1) last[1] = count;
      else ranges.push([first, count]);
    }
  }
  return { path, language, content: `${lines.map(textOf).join('\n')}\n`, steps, secret: false };
}

export function binaryFile(path: string, content: Uint8Array, secret = false): ProjectFile {
  return { path, content, language: 'plaintext', steps: {}, secret };
}
