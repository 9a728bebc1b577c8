import type { Scheme, ValueKind } from '../formats/parameters/model.ts';
import * as ranges from './clear/call-ranges.ts';
import * as clear from './clear/calls.ts';

export type OperandType =
  | 'ciphertext'
  | 'plaintext'
  /** A plaintext or a ciphertext. */
  | 'value'
  /** A list of ciphertexts. */
  | 'ciphertexts'
  | 'data'
  | 'data-or-plaintext'
  | 'integer'
  | 'number'
  | 'file';

export type OptionName =
  | 'scale'
  | 'level'
  | 'range'
  | 'samples'
  | 'length'
  | 'holds'
  | 'decimal'
  | 'missing'
  | 'categories'
  | 'axis'
  | 'keepdims'
  | 'stride'
  | 'padding'
  | 'dilation'
  | 'groups'
  | 'bias'
  | 'output';

export interface Operation {
  group: 'Inputs' | 'Arithmetic' | 'Levels and scales' | 'Rotations' | 'Reading' | 'Representation';
  operands: readonly { name: string; type: OperandType }[];
  options?: readonly OptionName[];
  /** `operand`: whatever its first operand is. `file`: whatever the file holds. */
  result: ValueKind | 'operand' | 'file';
  schemes: readonly Scheme[];
  help: string;
  /** What it does to cleartext. */
  clear: clear.ClearRule;
  /** Where its results lie. Left out by an operation that keeps its operand's values, or only moves them. */
  range?: ranges.RangeRule;
}

const ALL = ['bfv', 'bgv', 'ckks'] as const;
const INTEGER = ['bfv', 'bgv'] as const;
const CKKS = ['ckks'] as const;
const c = { name: 'c', type: 'ciphertext' } as const;
const p = { name: 'p', type: 'plaintext' } as const;
const v = { name: 'v', type: 'value' } as const;
const a = { name: 'a', type: 'ciphertext' } as const;
const b = { name: 'b', type: 'ciphertext' } as const;
const many = { name: 'list', type: 'ciphertexts' } as const;
const level = { name: 'level', type: 'integer' } as const;
const steps = { name: 'steps', type: 'integer' } as const;
const secret = { name: 'data', type: 'data-or-plaintext' } as const;
const INPUT_OPTIONS = ['scale', 'level', 'range'] as const;

const table = {
  encrypt: {
    group: 'Inputs',
    operands: [secret],
    options: [...INPUT_OPTIONS, 'samples'],
    result: 'ciphertext',
    schemes: ALL,
    clear: clear.same,
    help: 'Encrypt numbers or a plaintext with the public key.',
  },
  encode: {
    group: 'Inputs',
    operands: [{ name: 'data', type: 'data' }],
    options: INPUT_OPTIONS,
    result: 'plaintext',
    schemes: ALL,
    clear: clear.same,
    help: 'Pack numbers into a plaintext, which is not secret.',
  },
  encrypt_symmetric: {
    group: 'Inputs',
    operands: [secret],
    options: [...INPUT_OPTIONS, 'samples'],
    result: 'ciphertext',
    schemes: ALL,
    clear: clear.same,
    help: 'Encrypt with the secret key. The result can be saved at half the size.',
  },
  encrypt_zero: {
    group: 'Inputs',
    operands: [],
    options: ['scale', 'level'],
    result: 'ciphertext',
    schemes: ALL,
    clear: clear.zero,
    help: 'A fresh encryption of zero in every slot.',
  },
  polynomial: {
    group: 'Inputs',
    operands: [{ name: 'coefficients', type: 'data' }],
    options: ['range'],
    result: 'plaintext',
    schemes: INTEGER,
    clear: clear.same,
    help: 'A plaintext from its coefficients, lowest first. It needs no batching.',
  },
  load: {
    group: 'Inputs',
    operands: [{ name: 'file', type: 'file' }],
    options: ['length', 'range', 'holds', 'samples'],
    result: 'file',
    schemes: ALL,
    clear: clear.unknown,
    help: 'A plaintext or ciphertext from a SEAL file.',
  },

  add: {
    group: 'Arithmetic',
    operands: [a, b],
    result: 'ciphertext',
    schemes: ALL,
    clear: clear.sum,
    range: ranges.sum,
    help: 'Add two ciphertexts, slot by slot.',
  },
  multiply: {
    group: 'Arithmetic',
    operands: [a, b],
    result: 'ciphertext',
    schemes: ALL,
    clear: clear.product,
    range: ranges.product,
    help: 'Multiply two ciphertexts, slot by slot. The result has three parts.',
  },
  sub: {
    group: 'Arithmetic',
    operands: [a, b],
    result: 'ciphertext',
    schemes: ALL,
    clear: clear.difference,
    range: ranges.difference,
    help: 'Subtract the second ciphertext from the first.',
  },
  negate: {
    group: 'Arithmetic',
    operands: [c],
    result: 'ciphertext',
    schemes: ALL,
    clear: clear.negation,
    range: ranges.negation,
    help: 'Change the sign of every slot.',
  },
  square: {
    group: 'Arithmetic',
    operands: [c],
    result: 'ciphertext',
    schemes: ALL,
    clear: clear.square,
    range: ranges.square,
    help: 'Multiply a ciphertext by itself, a little faster than multiply.',
  },
  add_plain: {
    group: 'Arithmetic',
    operands: [c, p],
    result: 'ciphertext',
    schemes: ALL,
    clear: clear.sum,
    range: ranges.sum,
    help: 'Add a plaintext to a ciphertext.',
  },
  sub_plain: {
    group: 'Arithmetic',
    operands: [c, p],
    result: 'ciphertext',
    schemes: ALL,
    clear: clear.difference,
    range: ranges.difference,
    help: 'Subtract a plaintext from a ciphertext.',
  },
  multiply_plain: {
    group: 'Arithmetic',
    operands: [c, p],
    result: 'ciphertext',
    schemes: ALL,
    clear: clear.product,
    range: ranges.product,
    help: 'Multiply a ciphertext by a plaintext. It needs no relinearization.',
  },
  exponentiate: {
    group: 'Arithmetic',
    operands: [c, { name: 'power', type: 'integer' }],
    result: 'ciphertext',
    schemes: INTEGER,
    clear: clear.power,
    range: ranges.power,
    help: 'Raise to a whole power, relinearizing after each product.',
  },
  add_many: {
    group: 'Arithmetic',
    operands: [many],
    result: 'ciphertext',
    schemes: ALL,
    clear: clear.sum,
    range: ranges.sum,
    help: 'Add a list of ciphertexts.',
  },
  multiply_many: {
    group: 'Arithmetic',
    operands: [many],
    result: 'ciphertext',
    schemes: INTEGER,
    clear: clear.product,
    range: ranges.product,
    help: 'Multiply a list of ciphertexts in pairs, relinearizing after each product.',
  },

  relinearize: {
    group: 'Levels and scales',
    operands: [c],
    result: 'ciphertext',
    schemes: ALL,
    clear: clear.same,
    help: 'Shrink a product from three parts back to two.',
  },
  rescale_to_next: {
    group: 'Levels and scales',
    operands: [c],
    result: 'ciphertext',
    schemes: CKKS,
    clear: clear.same,
    help: 'Divide the scale by the last prime of the level, and go one level down.',
  },
  rescale_to: {
    group: 'Levels and scales',
    operands: [c, level],
    result: 'ciphertext',
    schemes: CKKS,
    clear: clear.same,
    help: 'Rescale again and again, down to a level.',
  },
  mod_switch_to_next: {
    group: 'Levels and scales',
    operands: [v],
    result: 'operand',
    schemes: ALL,
    clear: clear.same,
    help: 'Go one level down. Under BGV this shrinks the noise; under CKKS it keeps the scale.',
  },
  mod_switch_to: {
    group: 'Levels and scales',
    operands: [v, level],
    result: 'operand',
    schemes: ALL,
    clear: clear.same,
    help: 'Switch the modulus down to a level.',
  },
  mod_reduce_to_next: {
    group: 'Levels and scales',
    operands: [c],
    result: 'ciphertext',
    schemes: ALL,
    clear: clear.same,
    help: 'Drop the last prime without dividing by it. This ruins a BFV ciphertext.',
  },
  mod_reduce_to: {
    group: 'Levels and scales',
    operands: [c, level],
    result: 'ciphertext',
    schemes: ALL,
    clear: clear.same,
    help: 'Drop primes down to a level, without dividing by them.',
  },
  set_scale: {
    group: 'Levels and scales',
    operands: [v, { name: 'scale', type: 'number' }],
    result: 'operand',
    schemes: CKKS,
    clear: clear.same,
    help: 'Overwrite the recorded scale. The value changes by the ratio of the two scales.',
  },

  rotate_rows: {
    group: 'Rotations',
    operands: [c, steps],
    result: 'ciphertext',
    schemes: INTEGER,
    clear: clear.automorphism,
    help: 'Turn both rows of slots to the left; negative steps turn right.',
  },
  rotate_columns: {
    group: 'Rotations',
    operands: [c],
    result: 'ciphertext',
    schemes: INTEGER,
    clear: clear.automorphism,
    help: 'Swap the two rows of slots.',
  },
  rotate_vector: {
    group: 'Rotations',
    operands: [c, steps],
    result: 'ciphertext',
    schemes: CKKS,
    clear: clear.automorphism,
    help: 'Turn all slots to the left; negative steps turn right.',
  },
  complex_conjugate: {
    group: 'Rotations',
    operands: [c],
    result: 'ciphertext',
    schemes: CKKS,
    clear: clear.automorphism,
    help: 'Conjugate every slot. Real values stay as they are.',
  },
  apply_galois: {
    group: 'Rotations',
    operands: [c, { name: 'element', type: 'integer' }],
    result: 'ciphertext',
    schemes: ALL,
    clear: clear.automorphism,
    help: 'Replace x by x to an odd power: the map behind every rotation.',
  },

  decrypt: {
    group: 'Reading',
    operands: [c],
    result: 'plaintext',
    schemes: ALL,
    clear: clear.same,
    help: 'Turn a ciphertext back into a plaintext, with the secret key.',
  },
  decode: {
    group: 'Reading',
    operands: [p],
    result: 'cleartext',
    schemes: ALL,
    clear: clear.same,
    help: 'Read the numbers out of a plaintext.',
  },

  transform_to_ntt: {
    group: 'Representation',
    operands: [v],
    options: ['level'],
    result: 'operand',
    schemes: ALL,
    clear: clear.same,
    help: 'Move to NTT form, where multiplying by a plaintext is quick.',
  },
  transform_from_ntt: {
    group: 'Representation',
    operands: [c],
    result: 'ciphertext',
    schemes: ALL,
    clear: clear.same,
    help: 'Move from NTT form back to coefficients.',
  },
} as const satisfies Record<string, Operation>;

export type OperationName = keyof typeof table;

/** Every SEAL call of the language. */
export const operations: Readonly<Record<OperationName, Operation>> = table;

export function isOperationName(name: string): name is OperationName {
  return Object.hasOwn(table, name);
}

export const operationNames: readonly OperationName[] = Object.keys(table).filter(isOperationName);
