import type { Scheme } from '../formats/parameters/model.ts';

export interface ScriptFunction {
  group: 'Data' | 'Totals' | 'Vectors' | 'Curves' | 'Comparisons';
  /** `any`: a ciphertext, a plaintext or data. */
  operands: readonly {
    name: string;
    type: 'any' | 'data' | 'matrix' | 'integer' | 'number' | 'file' | 'string';
  }[];
  options?: readonly ('range' | 'decimal' | 'missing')[];
  schemes: readonly Scheme[];
  help: string;
}

const ALL = ['bfv', 'bgv', 'ckks'] as const;
const CKKS = ['ckks'] as const;
const x = { name: 'x', type: 'any' } as const;
const y = { name: 'y', type: 'any' } as const;
const file = { name: 'file', type: 'file' } as const;
const count = { name: 'count', type: 'integer' } as const;

function curve(help: string): ScriptFunction {
  return { group: 'Curves', operands: [x], schemes: CKKS, help };
}

const table = {
  linspace: {
    group: 'Data',
    operands: [{ name: 'from', type: 'number' }, { name: 'to', type: 'number' }, count],
    schemes: ALL,
    help: 'Evenly spaced numbers, both ends included.',
  },
  fill: {
    group: 'Data',
    operands: [{ name: 'value', type: 'number' }, count],
    schemes: ALL,
    help: 'A list of one number, repeated.',
  },
  residue: {
    group: 'Data',
    operands: [{ name: 'data', type: 'data' }],
    schemes: ['bfv', 'bgv'],
    help: 'Data modulo the plain modulus: what is computed from it is meant to wrap.',
  },
  column: {
    group: 'Data',
    operands: [file, { name: 'header', type: 'string' }],
    options: ['decimal', 'missing'],
    schemes: ALL,
    help: 'A column of a CSV, TSV or xlsx file.',
  },
  text: {
    group: 'Data',
    operands: [{ name: 'text', type: 'string' }],
    schemes: ALL,
    help: 'The Unicode number of each character.',
  },
  image: {
    group: 'Data',
    operands: [file],
    schemes: ALL,
    help: 'The grey levels of a PNG file, 0 to 255, row by row.',
  },

  sum: { group: 'Totals', operands: [x], schemes: ALL, help: 'The total of the values.' },
  dot: { group: 'Totals', operands: [x, y], schemes: ALL, help: 'The total of the products.' },
  mean: { group: 'Totals', operands: [x], schemes: CKKS, help: 'The average of the values.' },
  variance: {
    group: 'Totals',
    operands: [x],
    schemes: CKKS,
    help: 'The mean squared distance from the mean.',
  },

  rotate: {
    group: 'Vectors',
    operands: [x, { name: 'steps', type: 'integer' }],
    schemes: ALL,
    help: 'Turn to the left, within the length of x.',
  },
  matvec: {
    group: 'Vectors',
    operands: [{ name: 'matrix', type: 'matrix' }, x],
    schemes: ALL,
    help: 'A cleartext matrix times a vector.',
  },
  polyval: {
    group: 'Vectors',
    operands: [{ name: 'coefficients', type: 'data' }, x],
    schemes: ALL,
    help: 'A polynomial at x, lowest coefficient first.',
  },
  assume: {
    group: 'Vectors',
    operands: [x],
    options: ['range'],
    schemes: ALL,
    help: 'Promise a narrower range for x. It is checked on the data.',
  },

  sigmoid: curve('1 / (1 + e^-x), as a polynomial over the range of x.'),
  tanh: curve('The hyperbolic tangent, as a polynomial over the range of x.'),
  exp: curve('e^x, as a polynomial over the range of x.'),
  log: curve('The natural logarithm, as a polynomial over a range above zero.'),
  sqrt: curve('The square root, as a polynomial over a range from zero up.'),
  sin: curve('The sine, as a polynomial over the range of x.'),
  cos: curve('The cosine, as a polynomial over the range of x.'),

  abs: { group: 'Comparisons', operands: [x], schemes: CKKS, help: 'The magnitude, to the precision asked.' },
  relu: { group: 'Comparisons', operands: [x], schemes: CKKS, help: 'x where it is positive, else zero.' },
  max: {
    group: 'Comparisons',
    operands: [x, y],
    schemes: CKKS,
    help: 'The larger of two values, slot by slot.',
  },
  min: {
    group: 'Comparisons',
    operands: [x, y],
    schemes: CKKS,
    help: 'The smaller of two values, slot by slot.',
  },
  sign: {
    group: 'Comparisons',
    operands: [x],
    schemes: CKKS,
    help: '-1 or 1. It blurs within the resolution of zero.',
  },
} as const satisfies Record<string, ScriptFunction>;

export type FunctionName = keyof typeof table;

/** The functions that make data, and those of formulas. */
export const functions: Readonly<Record<FunctionName, ScriptFunction>> = table;

export function isFunctionName(name: string): name is FunctionName {
  return Object.hasOwn(table, name);
}

export const functionNames: readonly FunctionName[] = Object.keys(table).filter(isFunctionName);
