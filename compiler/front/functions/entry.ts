import type { Scheme } from '../../../formats/parameters/model.ts';
import type { OptionName } from '../../operations.ts';
import type { Options } from '../options.ts';
import type { Argument, Site, Value } from '../scope.ts';

export interface FunctionOperand {
  name: string;
  /** `any`: a ciphertext, a plaintext or data. */
  type: 'any' | 'data' | 'matrix' | 'integer' | 'number' | 'file' | 'string';
  optional?: boolean;
}

/** A function of the language: all that the palette, the manual and the compiler know of it. */
export interface ScriptFunction {
  group:
    | 'Data'
    | 'Totals'
    | 'Vectors'
    | 'Arrays'
    | 'Pictures'
    | 'Curves'
    | 'Comparisons'
    | 'Client'
    | 'Library'
    | 'Models';
  operands: readonly FunctionOperand[];
  /** They may also follow the operands without their names, in this order. */
  options?: readonly OptionName[];
  /** Those in which it takes secrets. On data, and on the client, every function works. */
  schemes: readonly Scheme[];
  help: string;
  /** NumPy's and PyTorch's names for it. */
  aliases?: readonly string[];
  /** Adds it to the graph. Left out by those that the library's text defines. */
  apply?: (site: Site, args: Argument[], options: Options) => Value;
  /** For one that the library's text defines: does what that text cannot, once it has run. */
  review?: (args: readonly Argument[], result: Value) => void;
}

export type Family = Readonly<Record<string, ScriptFunction>>;

export const ALL = ['bfv', 'bgv', 'ckks'] as const;
export const CKKS = ['ckks'] as const;
export const x = { name: 'x', type: 'any' } as const;
export const y = { name: 'y', type: 'any' } as const;
export const file = { name: 'file', type: 'file' } as const;
export const count = { name: 'count', type: 'integer' } as const;
