import { printNumber } from '../../compiler/syntax/print.ts';
import { around, type Code, flat } from '../print/code.ts';
import { OWN_NAMES, TABLE_NAME, TOOL_FIELDS } from '../print/shared.ts';
import { namesIn } from '../print/usage.ts';
import type { Dialect, ValueType } from '../target.ts';
import { calls, declareVariable } from './calls.ts';

const KEYWORDS =
  `arguments as async await break case catch class const continue debugger default delete do else
  enum eval export extends false finally for function if implements import in instanceof interface let new null
  of package private protected public return satisfies static super switch this throw true try typeof undefined using var
  void while with yield`.split(/\s+/);

const RESERVED = new Set([...KEYWORDS, ...OWN_NAMES, 'addMany', 'multiplyMany', 'disposable', 'free']);

const MADE = {
  encryptor: 'new seal.Encryptor(context, publicKey)',
  symmetricEncryptor: 'new seal.Encryptor(context, publicKey, secretKey)',
  decryptor: 'new seal.Decryptor(context, secretKey)',
};

export function typeName({ item, depth }: ValueType): string {
  return (item === 'Bytes' ? 'Uint8Array' : item) + '[]'.repeat(depth);
}

function lookUp(table: string, name: string): string {
  // TypeScript would take `constructor` or `valueOf` for the method that every object has.
  if (name in Object.prototype) return `${table}[String('${name}')]`;
  return /^\w+$/.test(name) ? `${table}.${name}` : `${table}['${name}']`;
}

function list(items: Code[]): Code {
  return {
    open: '[',
    items,
    close: ']',

    dense: items.every((item) => /^-?\d+$/.test(flat(item))),
  };
}

function opening(used: ReadonlySet<string>): Code[] {
  const made = Object.entries(MADE).flatMap(([name, value]) =>
    used.has(name) ? `using ${name} = ${value};` : [],
  );
  const more = namesIn(made, '//');
  const items = TOOL_FIELDS.filter((name) => used.has(name) || more.has(name));
  return [
    ...(items.length > 0 ? [{ open: 'const {', items, close: '} = tools;', padded: true }] : []),
    ...made,
  ];
}

/** What stands between « and » is only for TypeScript. */
export const dialect: Dialect = {
  style: { indent: '  ', continuation: () => '  ', hangs: () => true, fills: true, hugs: true },
  commentMarker: '//',
  seeds: true,
  bigIntegers: true,
  own: (name) => name,
  isReserved: (name) => RESERVED.has(name) || TABLE_NAME.test(name),

  number: (value) => (typeof value === 'bigint' ? `${value}n` : printNumber(value)),
  list,
  lookUp,
  quoted: (name) => `'${name}'`,
  powerOfTwo: (exponent) => `2 ** ${exponent}`,
  slice: (name, from, to) => `${name}.slice(${from}, ${to})`,
  concat: (parts) => list(parts.map(({ code, isList }) => around(isList ? '...' : '', code))),

  calls,
  opening,
  declare: declareVariable,
  borrow: ({ name }, value) => `const ${name} = ${value};`,
  positions: (name, table) => around(`const ${name} = `, table, ';'),
  emptyList: (variable) =>
    variable.item === 'Bytes' || variable.item === 'Numbers'
      ? `const ${variable.name}«: ${typeName(variable)}» = [];`
      : `${variable.scoped ? 'using' : 'const'} ${variable.name} = disposable«<${typeName({ ...variable, depth: variable.depth - 1 })}>»([]);`,
  append: (name, item) => `${name}.push(${item});`,
  keep: (file, value) => around(`files['${file}'] = `, value, ';'),
  loop: (count) => [`for (let tile = 0; tile < ${count}; tile += 1) {`, '}'],
  free: ({ name, depth }) => (depth > 0 ? `free(${name});` : `${name}.delete();`),
  giveBack: (value) => around('return ', value, ';'),
};
