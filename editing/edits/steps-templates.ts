import type { ScriptFunction } from '../../compiler/front/functions/entry.ts';
import { functionNames, functions } from '../../compiler/front/functions/index.ts';
import { type OperandType, operationNames, operations, type OptionName } from '../../compiler/operations.ts';
import type { BinaryOperator } from '../../compiler/syntax/tree.ts';
import type { Scheme } from '../../formats/parameters/model.ts';

export type FieldType =
  | OperandType
  | ScriptFunction['operands'][number]['type']
  | 'formula'
  | 'indices'
  | 'values'
  | 'headers'
  | 'sizes';

/** One kind of step, as a form. */
export interface Template {
  id: string;
  /** `bare` is its one operand and nothing else. */
  shape: 'call' | 'function' | 'operator' | 'index' | 'bare';
  title: string;
  group: string;
  help: string;
  schemes: readonly Scheme[];
  operands: readonly { name: string; type: FieldType; optional?: boolean }[];
  options: readonly OptionName[];
  /** Names to offer for its result. */
  names: readonly string[];
}

const ALL = ['bfv', 'bgv', 'ckks'] as const;
const INPUT_NAMES = ['x', 'y', 'z', 'input'];
const RESULT_NAMES: Readonly<Record<string, readonly string[]>> = {
  encrypt: INPUT_NAMES,
  encrypt_symmetric: INPUT_NAMES,
  load: INPUT_NAMES,
  encrypt_zero: ['zero'],
  encode: ['p', 'q', 'plain'],
  polynomial: ['p', 'q', 'plain'],
  add: ['total'],
  sub: ['difference'],
  multiply: ['product'],
  negate: ['negated'],
  square: ['squared'],
  exponentiate: ['power'],
  relinearize: ['relinearized'],
  rescale: ['rescaled'],
  mod: ['lowered'],
  rotate: ['rotated'],
  decrypt: ['decrypted'],
  decode: ['decoded'],
  sum: ['total'],
  mean: ['average'],
};

function namesFor(id: string): readonly string[] {
  return RESULT_NAMES[id] ?? RESULT_NAMES[id.split('_')[0] ?? ''] ?? ['result'];
}

function operator(
  id: BinaryOperator,
  name: string,
  help: string,
  schemes: readonly Scheme[] = ALL,
): Template {
  const second =
    id === '^' ? ({ name: 'k', type: 'integer' } as const) : ({ name: 'b', type: 'any' } as const);
  return {
    id,
    shape: 'operator',
    title: `a ${id} ${second.name}`,
    group: 'Formulas',
    help,
    schemes,
    operands: [{ name: 'a', type: 'any' }, second],
    options: [],
    names: [name],
  };
}

function bare(id: string, group: string, type: FieldType, name: string, help: string): Template {
  return {
    id,
    shape: 'bare',
    title: id,
    group,
    help,
    schemes: ALL,
    operands: [{ name: id, type }],
    options: [],
    names: [name],
  };
}

export const FORMULA = bare(
  'formula',
  'Formulas',
  'formula',
  'result',
  'Any mathematics, such as 3*x^2 + 1. The SEAL calls are worked out for you.',
);
const NUMBERS = bare(
  'numbers',
  'Data',
  'data',
  'data',
  'A number or a list in the clear, to use in later steps.',
);

const calls = operationNames.map((id): Template => {
  const { group, help, schemes, operands, options = [] } = operations[id];
  return { id, shape: 'call', title: id, group, help, schemes, operands, options, names: namesFor(id) };
});

/** Operands that are lists of something else than values to compute on. */
const OWN_FIELDS: Readonly<Record<string, FieldType>> = {
  arrays: 'values',
  ciphertexts: 'ciphertexts',
  columns: 'headers',
  shape: 'sizes',
  axes: 'sizes',
};

const formulaFunctions = functionNames.map((id): Template => {
  const { group, help, schemes, operands, options = [] } = functions[id];
  return {
    id,
    shape: 'function',
    title: id,
    group,
    help,
    schemes,
    operands: operands.map((operand) => ({ ...operand, type: OWN_FIELDS[operand.name] ?? operand.type })),
    options,
    names: group === 'Data' ? ['data'] : namesFor(id),
  };
});

const formulas: Template[] = [
  FORMULA,
  operator('+', 'total', 'Add any two values, with the bookkeeping done for you.'),
  operator('-', 'difference', 'Subtract any two values.'),
  operator('*', 'product', 'Multiply any two values, then relinearize and rescale as needed.'),
  operator('/', 'quotient', 'Divide. Dividing by a ciphertext takes a polynomial approximation.', ['ckks']),
  operator('^', 'power', 'Raise to a whole power, at the least depth.'),
  operator('@', 'product', 'The matrix product. Either side, or both, may be encrypted.'),
  operator('<', 'less', '1 where a is less than b, else 0.'),
  operator('>', 'greater', '1 where a is greater than b, else 0.'),
  operator('<=', 'at_most', '1 where a is at most b, else 0.'),
  operator('>=', 'at_least', '1 where a is at least b, else 0.'),
  operator('!=', 'differs', '1 where a differs from b, else 0.', ['bfv', 'bgv']),
  operator('==', 'equal', '1 where a equals b, else 0.', ['bfv', 'bgv']),
  {
    ...FORMULA,
    id: '[]',
    shape: 'index',
    title: 'x[i]',
    help: 'An element, a slice such as 2:5, or a column such as :, 0. Indices start at 0.',
    names: ['element'],
    operands: [
      { name: 'x', type: 'any' },
      { name: 'i', type: 'indices' },
    ],
  },
];

const FIRST_GROUPS = [
  'Inputs',
  'Arithmetic',
  'Formulas',
  'Totals',
  'Vectors',
  'Arrays',
  'Pictures',
  'Models',
  'Library',
  'Curves',
  'Comparisons',
  'Client',
  'Data',
];

function rank({ group }: Template): number {
  return FIRST_GROUPS.includes(group) ? FIRST_GROUPS.indexOf(group) : FIRST_GROUPS.length;
}

export const templates: readonly Template[] = [...calls, ...formulas, NUMBERS, ...formulaFunctions].toSorted(
  (a, b) => rank(a) - rank(b),
);

export function findTemplate(id: string): Template | undefined {
  return templates.find((template) => template.id === id);
}

/** Those that match every word; a match in the name comes before one in the help. */
export function searchTemplates(query: string): readonly Template[] {
  const words = query
    .toLowerCase()
    .split(/[\s_]+/)
    .filter(Boolean);
  if (words.length === 0) return templates;
  const matches = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const score = ({ id, title }: Template): number =>
    Number(id === words.join('_')) + Number(title.startsWith(words.join('_'))) + Number(matches(title));
  return templates
    .filter(({ title, help, group }) => matches(`${title} ${help} ${group}`))
    .toSorted((a, b) => score(b) - score(a));
}
