import type { Shape } from '../../compiler/graph/model.ts';
import type { Scalar } from '../../formats/common/values.ts';
import type { ProjectFile } from '../project.ts';
import { textFile } from './code.ts';
import { fill, WIDTH } from './text.ts';

/** Many tools round a JSON number to a double, so a larger integer is written as a string. */
function leaf(value: unknown): string {
  if (typeof value !== 'bigint') return JSON.stringify(value);
  return Number.isSafeInteger(Number(value)) ? String(value) : `"${value}"`;
}

function isNested(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** What fits stays on one line, and a long list of numbers fills its lines. */
function layOutJson(value: unknown, indent: string): string {
  if (!isNested(value)) return leaf(value);
  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  const items = isList
    ? value.map((item) => layOutJson(item, inner))
    : Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}: ${layOutJson(item, inner)}`);
  const [open, close] = isList ? '[]' : '{}';
  const line = items.length < WIDTH ? `${open}${items.join(', ')}${close}` : '\n';
  if (indent !== '' && !line.includes('\n') && indent.length + line.length <= WIDTH) return line;
  const words = items.map((item, index) => (index < items.length - 1 ? `${item},` : item));
  const rows = isList && !value.some(isNested) ? fill(words, inner) : words.map((word) => inner + word);
  return [open, ...rows, indent + close].join('\n');
}

export function nested(values: readonly Scalar[], [length, ...rest]: Shape): unknown {
  if (length === undefined) return values[0];
  if (rest.length === 0) return values;
  const size = values.length / length;
  return Array.from({ length }, (_, row) => nested(values.slice(row * size, (row + 1) * size), rest));
}

export function dataFile(path: string, content: object): ProjectFile {
  return textFile(path, 'json', [layOutJson(content, '')]);
}

export function jsonFile(path: string, content: object): ProjectFile {
  return textFile(path, 'json', [JSON.stringify(content, null, 2)]);
}
