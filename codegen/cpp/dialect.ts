import { around, type Brackets, type Code } from '../print/code.ts';
import { snakeCase } from '../print/names.ts';
import { OWN_NAMES, TABLE_NAME, TOOL_FIELDS, typedNumber } from '../print/shared.ts';
import { namesIn } from '../print/usage.ts';
import type { Dialect, ValueType } from '../target.ts';
import { calls } from './calls.ts';

const KEYWORDS = `alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
  char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue
  decltype default delete do double dynamic_cast else enum explicit export extern false final float for friend goto
  if import inline int long module mutable namespace new noexcept not not_eq nullptr operator or or_eq override
  private protected public register reinterpret_cast requires restrict return short signed sizeof static
  static_assert static_cast struct switch template this thread_local throw true try typedef typeid typename typeof
  union unsigned using virtual void volatile wchar_t while xor xor_eq`.split(/\s+/);

/** Macros in lower case that compilers and system headers define, and words that clang-format takes for Qt's. */
const MACROS =
  `assert errno stdin stdout stderr linux unix i386 math_errhandling sched_priority offsetof setjmp
  signals slots emit foreach forever interface`.split(/\s+/);

/** The shape of nearly every other macro: `EOF`, `M_PI`, `PRId64`. None ends in an underscore. */
const MACRO_SHAPE = /^[A-Z][A-Z0-9]*[A-Z_]\w*(?<!_)$/;

const RESERVED = new Set([...KEYWORDS, ...MACROS, ...OWN_NAMES.map(snakeCase), 'std', 'slice', 'concat']);

const MADE = {
  encryptor: 'const seal::Encryptor encryptor(context, public_key);',
  symmetric_encryptor: 'const seal::Encryptor symmetric_encryptor(context, secret_key);',
  decryptor: 'seal::Decryptor decryptor(context, secret_key);',
};

/** The fields that all copies of `tools` share. */
const SHARED = new Set(['evaluator', 'encoder', 'weights', 'files']);

export function typeName({ item, depth }: ValueType): string {
  return 'std::vector<'.repeat(depth) + (item.endsWith('text') ? `seal::${item}` : item) + '>'.repeat(depth);
}

function list(items: Code[]): Code {
  return { open: '{', items, close: '}' };
}

function opening(used: ReadonlySet<string>): Code[] {
  const made = Object.entries(MADE).flatMap(([name, statement]) => (used.has(name) ? statement : []));
  const more = namesIn(made, '//');
  const fields = TOOL_FIELDS.map(snakeCase).filter((name) => used.has(name) || more.has(name));
  return [...fields.map((name) => `auto& ${name} = ${SHARED.has(name) ? '*' : ''}tools.${name};`), ...made];
}

function isBraced({ open }: Brackets): boolean {
  return open.endsWith('{');
}

export const dialect: Dialect = {
  style: { indent: '  ', continuation: () => '    ', hangs: isBraced, fills: false },
  commentMarker: '//',
  seeds: true,
  bigIntegers: false,
  own: snakeCase,
  isReserved: (name) => RESERVED.has(name) || TABLE_NAME.test(name) || MACRO_SHAPE.test(name),

  number: typedNumber,
  list,
  lookUp: (table, name) => `${table}.at("${name}")`,
  quoted: (name) => `"${name}"`,
  powerOfTwo: (exponent) => `std::ldexp(1.0, ${exponent})`,
  slice: (name, from, to) => `slice(${name}, ${from}, ${to})`,
  concat: (parts, item) =>
    around(
      `concat<${typeName({ item, depth: 0 })}>(`,
      list(parts.map(({ code, isList }) => (isList ? code : around('{', code, '}')))),
      ')',
    ),

  calls,
  opening,
  declare: (variable, value) => around(`${typeName(variable)} ${variable.name} = `, value, ';'),
  borrow: ({ name }, value) => `const auto& ${name} = ${value};`,
  positions: (name, table) => around(`const std::vector<int> ${name} = `, table, ';'),
  emptyList: (variable) => `${typeName(variable)} ${variable.name};`,
  append: (name, item) => `${name}.push_back(std::move(${item}));`,
  keep: (file, value) => around(`files["${file}"] = `, value, ';'),
  loop: (count) => [`for (int tile = 0; tile < ${count}; ++tile) {`, '}'],
  free: ({ name, depth }) => `${name}.${depth > 0 ? 'clear' : 'release'}();`,
  giveBack: (value) => around('return ', value, ';'),
};
