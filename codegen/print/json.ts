import { printNumber } from '../../compiler/syntax/print.ts';
import type { Scalar } from '../../formats/common/values.ts';
import type { ProjectFile } from '../project.ts';
import { textFile } from './code.ts';
import { fill, WIDTH, widthOf } from './text.ts';

const INDENT = '    ';

/** Many tools round a JSON number to a double, so a larger integer is written as a string. */
function jsonNumber(value: Scalar): string {
  const exact = typeof value === 'number' || Number.isSafeInteger(Number(value));
  return exact ? printNumber(value) : `"${value}"`;
}

function member(name: string, value: Scalar | Scalar[], comma: string): string {
  const key = `  ${JSON.stringify(name)}: `;
  if (!Array.isArray(value)) return key + jsonNumber(value) + comma;
  const items = value.map(jsonNumber);
  const line = `${key}[${items.join(', ')}]${comma}`;
  if (items.length < WIDTH && widthOf(line) <= WIDTH) return line;
  const words = items.map((item, index) => (index < items.length - 1 ? `${item},` : item));
  const hasStrings = items.some((item) => item.startsWith('"'));
  const rows = hasStrings ? words.map((word) => INDENT + word) : fill(words, INDENT);
  return `${key}[\n${rows.join('\n')}\n  ]${comma}`;
}

export interface Table {
  name: string;
  value: Scalar | Scalar[];
  step: number | null;
}

/** Named numbers and lists, laid out as Prettier would. */
export function dataFile(path: string, tables: readonly Table[]): ProjectFile {
  const members = tables.map(({ name, value, step }, index) => {
    const text = member(name, value, index < tables.length - 1 ? ',' : '');
    return step === null ? text : { text, step };
  });
  return textFile(path, 'json', ['{', ...members, '}']);
}

export function jsonFile(path: string, content: object): ProjectFile {
  return textFile(path, 'json', [JSON.stringify(content, null, 2)]);
}
