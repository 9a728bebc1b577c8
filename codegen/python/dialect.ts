import { around, type Code } from '../print/code.ts';
import { snakeCase } from '../print/names.ts';
import { OWN_NAMES, TABLE_NAME, TOOL_FIELDS, typedNumber } from '../print/shared.ts';
import { namesIn } from '../print/usage.ts';
import type { Dialect, ValueType } from '../target.ts';
import { calls } from './calls.ts';

const KEYWORDS =
  `False None True and as assert async await break class continue def del elif else except finally
  for from global if import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/);

const RESERVED = new Set([
  ...KEYWORDS,
  ...OWN_NAMES.map(snakeCase),
  'mod_reduce_to',
  'list',
  'range',
  'bytes',
]);

const MADE = {
  encryptor: 'seal.Encryptor(context, public_key)',
  symmetric_encryptor: 'seal.Encryptor(context, secret_key)',
  decryptor: 'seal.Decryptor(context, secret_key)',
};

const ITEMS = {
  Ciphertext: 'seal.Ciphertext',
  Plaintext: 'seal.Plaintext',
  Numbers: 'Numbers',
  Bytes: 'bytes',
};

export function typeName({ item, depth }: ValueType): string {
  return 'list['.repeat(depth) + ITEMS[item] + ']'.repeat(depth);
}

function assign(name: string, value: Code): Code {
  return around(`${name} = `, value);
}

function list(items: Code[]): Code {
  return { open: '[', items, close: ']' };
}

function opening(used: ReadonlySet<string>): Code[] {
  const made = Object.entries(MADE).flatMap(([name, value]) => (used.has(name) ? `${name} = ${value}` : []));
  const more = namesIn(made, '#');
  const fields = TOOL_FIELDS.map(snakeCase).filter((name) => used.has(name) || more.has(name));
  return [...fields.map((name) => `${name} = tools.${name}`), ...made];
}

/** The formatter treats the colon of a slice as an operator between sums. */
function slice(name: string, from: string, to: string): string {
  return /\s/.test(from + to) ? `${name}[${from} : ${to}]` : `${name}[${from}:${to}]`;
}

export const dialect: Dialect = {
  // A comma after the last item tells the formatter to keep one item a line.
  style: { indent: '    ', continuation: () => '    ', hangs: () => true, fills: false },
  commentMarker: '#',
  seeds: false,
  bigIntegers: true,
  own: snakeCase,
  isReserved: (name) => RESERVED.has(name) || TABLE_NAME.test(name),

  number: typedNumber,
  list,
  lookUp: (table, name) => `${table}["${name}"]`,
  quoted: (name) => `"${name}"`,
  powerOfTwo: (exponent) => `2.0**${exponent}`,
  slice,
  concat: (parts) => list(parts.map(({ code, isList }) => around(isList ? '*' : '', code))),

  calls,
  opening,
  declare: ({ name }, value) => assign(name, value),
  borrow: ({ name }, value) => assign(name, value),
  positions: assign,
  emptyList: ({ name }) => `${name} = []`,
  append: (name, item) => `${name}.append(${item})`,
  keep: (file, value) => assign(`files["${file}"]`, value),
  loop: (count) => [`for tile in range(${count}):`],
  free: ({ name }) => `del ${name}`,
  giveBack: (value) => around('return ', value),
};
