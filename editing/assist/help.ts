import type { SettingName } from '../../compiler/compilation.ts';
import type { ScriptFunction } from '../../compiler/front/functions/entry.ts';
import { functionNames, functions } from '../../compiler/front/functions/index.ts';
import {
  isOperationName,
  type OperandType,
  operationNames,
  operations,
  type OptionName,
} from '../../compiler/operations.ts';
import { printExpression } from '../../compiler/syntax/print.ts';
import type { FunctionDefinition } from '../../compiler/syntax/tree.ts';
import type { Scheme } from '../../formats/parameters/model.ts';
import { DEGREES } from '../../formats/parameters/tables.ts';

export type ParameterType = OperandType | ScriptFunction['operands'][number]['type'];

/** A call or a formula's function, as the editor presents it. */
export interface Callable {
  name: string;
  isCall: boolean;
  /** `fallback` is the text of what a user's function takes where the operand is left out. */
  operands: readonly { name: string; type: ParameterType; fallback?: string; optional?: boolean }[];
  options: readonly OptionName[];
  schemes: readonly Scheme[];
  help: string;
}

export function findCallable(name: string): Callable | null {
  if (isOperationName(name)) return { name, isCall: true, options: [], ...operations[name] };
  const known = functionNames.find((own) => own === name || functions[own].aliases?.includes(name));
  return known ? { name: known, isCall: false, options: [], ...functions[known] } : null;
}

export function callableOf({
  name,
  parameters,
  docstring,
  commentsAbove,
  span,
}: FunctionDefinition): Callable {
  const operands = parameters.map((parameter) => ({
    name: parameter.name,
    type: 'any' as const,
    ...(parameter.fallback && { fallback: printExpression(parameter.fallback) }),
  }));
  const help = docstring ?? (commentsAbove.join(' ') || `Your function, from line ${span.line}.`);
  return { name, isCall: false, operands, options: [], schemes: ['bfv', 'bgv', 'ckks'], help };
}

export const callables: readonly Callable[] = [...operationNames, ...functionNames].flatMap(
  (name) => findCallable(name) ?? [],
);

export const TYPE_HELP: Readonly<Record<ParameterType, string>> = {
  ciphertext: 'A ciphertext.',
  plaintext: 'A plaintext.',
  value: 'A plaintext or a ciphertext.',
  ciphertexts: 'Ciphertexts in square brackets.',
  data: 'A number, or a list such as [1, 2, 3].',
  'data-or-plaintext': 'A number, a list such as [1, 2, 3], or a plaintext.',
  integer: 'A whole number.',
  number: 'A number.',
  file: 'The name of an attached file, in quotes.',
  any: 'A ciphertext, a plaintext or data.',
  matrix: 'A list of rows, such as [[1, 2], [3, 4]].',
  string: 'Text in quotes.',
};

export interface OptionHelp {
  label: string;
  /** What it is where it is left out. */
  usual: string;
  help: string;
  /** Set where its value is text, which a form puts in quotes. */
  quoted?: boolean;
}

export const OPTION_HELP = {
  scale: { label: 'Scale', usual: 'as the script', help: 'CKKS: the scale to encode at, such as 2^30.' },
  level: { label: 'Level', usual: 'the top', help: 'The level in the modulus chain; 0 is the last.' },
  range: {
    label: 'Range',
    usual: 'as the data',
    help: 'A range, such as [0, 100], is what the values may be in real use.',
  },
  samples: {
    label: 'Samples',
    usual: 'none',
    help: 'Example inputs, from which all later ranges are taken.',
  },
  length: { label: 'Length', usual: 'all slots', help: 'How many slots are in use.' },
  holds: {
    label: 'Holds',
    usual: 'list',
    help: 'What was encrypted into the file: "list", "number" or "polynomial".',
    quoted: true,
  },
  decimal: {
    label: 'Decimal mark',
    usual: 'as the file shows',
    help: 'The decimal mark of the cells: "," or ".".',
    quoted: true,
  },
  missing: {
    label: 'Missing cells',
    usual: 'are an error',
    help: '"skip" leaves out the rows that have one.',
    quoted: true,
  },
  categories: {
    label: 'Categories',
    usual: 'the cells are numbers',
    help: 'The texts in the column, such as ["East", "West"]. They are read as 0, 1 and so on.',
  },
  axis: {
    label: 'Axis',
    usual: 'as in NumPy',
    help: 'The axis to work along, counted from 0. Of a table, 0 runs down the rows.',
  },
  keepdims: { label: 'Keep the axis', usual: 'False', help: 'True keeps that axis, with size 1.' },
  stride: { label: 'Stride', usual: 'as in PyTorch', help: 'How far the window moves each time.' },
  padding: { label: 'Padding', usual: '0', help: 'How many zeros are put around the picture.' },
  dilation: { label: 'Dilation', usual: '1', help: "How far apart the kernel's taps lie." },
  groups: { label: 'Groups', usual: '1', help: 'Into how many groups the channels are split.' },
  bias: { label: 'Bias', usual: 'none', help: 'A number to add to each output channel.' },
  output: {
    label: 'Output',
    usual: 'the scores',
    help: "The name of one of the model's outputs.",
    quoted: true,
  },
} satisfies Record<string, OptionHelp>;

export function optionHelp(name: OptionName): OptionHelp {
  return OPTION_HELP[name];
}

export interface SettingHelp {
  help: string;
  /** Values to offer. `file` offers the attached files. */
  values: readonly string[] | 'file';
  schemes?: readonly Scheme[];
}

const INTEGER = ['bfv', 'bgv'] as const;
const CKKS = ['ckks'] as const;

export const SETTING_HELP: Readonly<Record<SettingName, SettingHelp>> = {
  scheme: {
    help: 'BFV and BGV compute exactly on integers; CKKS approximately on reals.',
    values: ['bfv', 'bgv', 'ckks'],
  },
  degree: {
    help: 'The size of the polynomials. Doubling it gives more slots and depth, and costs time and bytes.',
    values: DEGREES.map(String),
  },
  coeff_modulus: {
    help: 'The bit sizes of the primes in the modulus chain. The last prime holds no data.',
    values: ['default', '[36, 36, 37]', '[60, 40, 40, 60]'],
  },
  plain_modulus: {
    help: 'Integers wrap at this number. A larger one leaves less noise budget.',
    values: ['20 bits', '30 bits', '40 bits', '65537'],
    schemes: INTEGER,
  },
  integers: {
    help: 'How results are read. Under modular, wrapping is intended and is no error.',
    values: ['signed', 'unsigned', 'modular'],
    schemes: INTEGER,
  },
  scale: {
    help: 'What reals are multiplied by before rounding.',
    values: ['2^30', '2^40', '2^50'],
    schemes: CKKS,
  },
  precision: {
    help: 'The largest absolute error allowed in an output.',
    values: ['1e-2', '1e-4', '1e-6'],
    schemes: CKKS,
  },
  resolution: {
    help: 'The smallest difference that a comparison must tell apart.',
    values: ['0.1', '1'],
    schemes: CKKS,
  },
  security: {
    help: 'The security level in bits. It limits the size of the modulus.',
    values: ['128', '192', '256', 'none'],
  },
  parameters: { help: 'Take the parameters from a SEAL file.', values: 'file' },
  secret_key: { help: 'Take the secret key from a SEAL file.', values: 'file' },
  public_key: {
    help: 'Take the public key from a SEAL file. With no secret key, nothing can be decrypted.',
    values: 'file',
  },
  relin_keys: { help: 'Take the relinearization keys from a SEAL file.', values: 'file' },
  galois_keys: { help: 'Take the Galois keys, which rotations need, from a SEAL file.', values: 'file' },
};

export const KEYWORD_HELP = {
  output:
    'Decrypt these values and check them: names, parts such as x[0:8], or formulas such as total = sum(x).',
  def: 'Define a function, as in "def f(x):". Its lines are indented, and its names are its own.',
  for: 'Repeat the indented lines, as in "for i in range(3):". The loop is unrolled, so its rounds add up in depth.',
  return: "Give the function's result.",
} as const;

function isSettingName(name: string): name is SettingName {
  return Object.hasOwn(SETTING_HELP, name);
}

export function findSetting(name: string): SettingHelp | null {
  const lower = name.toLowerCase();
  return isSettingName(lower) ? SETTING_HELP[lower] : null;
}

export interface CallSignature {
  label: string;
  /** Each with its place in `label`. */
  parameters: { name: string; place: [start: number, end: number]; help: string }[];
}

export function signatureOf({ name, operands, options }: Callable): CallSignature {
  const parts = [
    ...operands.map(({ name: own, type, fallback, optional }) => ({
      name: own,
      text: fallback ? `${own}=${fallback}` : `${own}${optional ? '?' : ''}`,
      help: TYPE_HELP[type],
    })),
    ...options.map((option) => ({ name: option, text: `${option}: …`, help: optionHelp(option).help })),
  ];
  let start = name.length + 1;
  const parameters = parts.map((part): CallSignature['parameters'][number] => {
    const place: [number, number] = [start, start + part.text.length];
    start += part.text.length + ', '.length;
    return { name: part.name, place, help: part.help };
  });
  return { label: `${name}(${parts.map((part) => part.text).join(', ')})`, parameters };
}

export function describeCallable({ help, schemes, isCall }: Callable): string {
  const only =
    schemes.length < 3 ? ` ${schemes.join(' and ').toUpperCase().replace('AND', 'and')} only.` : '';
  return `${help}${only}${isCall ? ' One SEAL call.' : ''}`;
}
