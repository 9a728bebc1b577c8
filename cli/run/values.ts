import { byClient } from '../../engine/output-words.ts';
import type { OutputReport } from '../../engine/report.ts';

/** `y`, `y[2:5]`, or with two axes or more `y (2 x 3)`. */
export function outputLabel({ name, from, values, shape }: OutputReport): string {
  if (shape.length > 1) return `${name} (${shape.join(' x ')})`;
  return from > 0 && values ? `${name}[${from}:${from + values.length}]` : name;
}

/** Nested as the shape says, up to the `most`th value. */
export function nestedList(
  shape: readonly number[],
  count: number,
  most: number,
  show: (index: number) => string,
): string {
  const spans = shape
    .slice(1)
    .map((_, axis) => shape.slice(axis + 1).reduce((size, length) => size * length));
  const edges = (index: number): number => spans.filter((span) => index % span === 0).length;
  const shown = Array.from(
    { length: Math.min(count, most) },
    (_, index) => '['.repeat(edges(index)) + show(index) + ']'.repeat(edges(index + 1)),
  );
  const more = count > most ? `, ... ${count - most} more${']'.repeat(spans.length - edges(most))}` : '';
  return `[${shown.join(', ')}${more}]`;
}

export function clientLines({ revealed }: OutputReport): string[] {
  return revealed.length > 0 ? [`  computed ${byClient(revealed)}`] : [];
}
