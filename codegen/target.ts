import type { OperationName } from '../compiler/operations.ts';
import type { Scalar } from '../formats/common/values.ts';
import type { KeyKind, Parameters, ValueKind } from '../formats/parameters/model.ts';
import type { KeySource, Packing } from './plan/model.ts';
import type { Code, SourceLine, Style } from './print/code.ts';
import type { ProjectFile } from './project.ts';

export type Role = 'whole' | 'client' | 'server';

/** The type of a variable: an item, inside `depth` lists. Each dialect has its own spelling of it. */
export interface ValueType {
  item: 'Ciphertext' | 'Plaintext' | 'Numbers' | 'Bytes';
  depth: number;
}

export interface Variable extends ValueType {
  name: string;
  /** It lives to the end of its block, and is not handed on. */
  scoped: boolean;
}

/** One SEAL call, with its parts already spelled in the target's language. */
export interface SpelledCall {
  parameters: Parameters;
  target: Variable;
  kind: ValueKind;
  /** The target is the first operand, which nothing reads again. */
  inPlace: boolean;
  /** `add_many` and `multiply_many` have one, which is a list. */
  operands: Code[];
  /** The rotation, exponent or Galois element. */
  argument: string;
  /** The `parms_id` of the result's level. */
  level: string;
  belowTop: boolean;
  scale: string;
  /** What `encode` and `polynomial` pack, and `decode` reads. */
  data: Code;
  packing: Packing;
  /** The bytes that `load` reads. */
  file: string;
}

export type CallPrinter = (call: SpelledCall) => Code[];

/** What follows the operands. */
export type ExtraArguments = (call: SpelledCall) => Code[];

/** A piece of a list that is being put together: one item, or a list of them. */
export interface ListPart {
  code: Code;
  isList: boolean;
}

export interface PrintedFunction {
  name: string;
  /** One sentence. */
  summary: string;
  /** They follow `tools`. */
  parameters: Variable[];
  returns: ValueType;
  body: SourceLine[];
  /** The names of its parameters and variables. */
  locals: string[];
}

/** How a language says things. Names that are passed to it have been through `own` or `isReserved`. */
export interface Dialect {
  style: Style;
  commentMarker: '//' | '#';
  /** Whether its binding can save keys and ciphertexts in seeded form. */
  seeds: boolean;
  /** Whether its cleartext integers are exact at any size. */
  bigIntegers: boolean;
  /** Its spelling of one of the program's own names, which are given in camel case. */
  own: (name: string) => string;
  /** Keywords, and every name that generated functions use. */
  isReserved: (name: string) => boolean;

  number: (value: Scalar) => string;
  list: (items: Code[]) => Code;
  /** An entry of `weights` or `files`. Its name never needs escapes. */
  lookUp: (table: string, name: string) => string;
  /** A name as a string. It never needs escapes. */
  quoted: (name: string) => string;
  powerOfTwo: (exponent: number) => string;
  slice: (list: string, from: string, to: string) => string;
  concat: (parts: ListPart[], item: ValueType['item']) => Code;

  calls: Readonly<Record<OperationName, CallPrinter>>;
  /** Statements that take from `tools` what a function's body names, and make its encryptors and decryptor. */
  opening: (used: ReadonlySet<string>) => Code[];

  /** A variable that owns its value. */
  declare: (variable: Variable, value: Code) => Code;
  /** A variable that names what the caller owns. */
  borrow: (variable: Variable, value: string) => Code;
  /** A list of positions or steps. */
  positions: (name: string, table: Code) => Code;
  emptyList: (variable: Variable) => Code;
  append: (list: string, item: string) => Code;
  /** Stores a value in `files`. */
  keep: (file: string, value: Code) => Code;
  /** The first line of a loop whose counter is `tile`, and its last if it has one. */
  loop: (count: number) => [string, ...string[]];
  /** Frees a variable before the end of its block. */
  free: (variable: Variable) => Code;
  giveBack: (value: Code) => Code;
}

/** One folder, before it is put into files: all of the export, or its client or server. */
export interface Side {
  role: Role;
  name: string;
  parameters: Parameters;
  galoisSteps: number[];
  /** The keys that its functions take or that it sends, and where the client gets each. */
  keys: KeyKind[];
  keySources: Record<KeyKind, KeySource>;
  hasInputs: boolean;
  /** Whether it has files that `load` reads, or may keep an output as one. */
  hasFiles: boolean;
  /** Whether it rotates by steps that have no key of their own. */
  hasRoutes: boolean;
  /** Which of these some stage in the manifest does. */
  stagesDo: Record<'relinearize' | 'turn' | 'swap' | 'rescale', boolean>;
  /** Whether a reply's unshown slots get random values. */
  hides: boolean;
  /** The operations of the client's two graphs. For `map` and `total`, also each of their names. */
  clearOperations: ReadonlySet<string>;
  /** The user's description, as comment lines. */
  description: string[];
  /** What the parameters can hold, as comment lines. */
  capacity: string[];
  /** `compute`, and `encryptInputs` and `decryptOutputs`. Each is followed by the functions that it calls. */
  functions: Record<'server' | 'client', PrintedFunction[]>;
}

export interface Target {
  title: string;
  dialect: Dialect;
  /** The sources and configuration of one folder. The file with its functions comes first. */
  files: (side: Side) => ProjectFile[];
  /** What it needs and how to use it, as Markdown for its README. */
  usage: (side: Side) => string;
}
