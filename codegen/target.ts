import type { OperationName } from '../compiler/operations.ts';
import type { Scalar } from '../formats/common/values.ts';
import type { KeyKind, Parameters, ValueKind } from '../formats/parameters/model.ts';
import type { InputRule } from './plan/model.ts';
import type { Code, Line, Style } from './print/code.ts';
import type { ProjectFile } from './project.ts';

export type Role = 'whole' | 'client' | 'server';

export type KeyType = 'SecretKey' | 'PublicKey' | 'RelinKeys' | 'GaloisKeys';
export type RecordName = 'Inputs' | 'Outputs' | 'Results';

/** The types that generated code deals in. Each dialect has its own spelling of them. */
export type TypeName =
  | KeyType
  | RecordName
  | 'Context'
  | 'Ciphertext'
  | 'SeededCiphertext'
  | 'Plaintext'
  | 'Numbers'
  /** Lists of numbers by name, as a JSON file holds them. */
  | 'Tables'
  | 'Path'
  | 'Text';

export interface Variable {
  name: string;
  type: TypeName;
}

export interface RecordType {
  name: RecordName;
  fields: Variable[];
}

/** A field of a record and its value. `borrowed`: the value belongs to the caller. */
export interface Member extends Variable {
  value: Code;
  borrowed: boolean;
}

/** One SEAL call, with its parts already spelled in the target's language. */
export interface Call {
  parameters: Parameters;
  /** The variable that holds the result. */
  target: string;
  kind: ValueKind;
  /** The target is the first operand, which nothing reads again. */
  inPlace: boolean;
  /** The result lives to the end of the function, and is not returned. */
  scoped: boolean;
  /** The result is only saved, and can be in seeded form. */
  seeded: boolean;
  operands: string[];
  /** The rotation, exponent or Galois element. */
  argument: number;
  /** A variable with the `parms_id` of the result's level. */
  level: string;
  belowTop: boolean;
  scale: string;
  /** What `encode` and `polynomial` pack. */
  data: string;
  /** How `encode` packs and `decode` reads. */
  packing: 'slots' | 'constant' | 'coefficients';
  /** What `load` reads. */
  file: Code[];
}

/** How a language says things. Names that are passed to it have been through `own` or `isReserved`. */
export interface Dialect {
  style: Style;
  commentMarker: string;
  /** Whether its binding can save keys and ciphertexts in seeded form. */
  seeds: boolean;
  /** Its spelling of one of the program's own names, which are given in camel case. */
  own: (name: string) => string;
  /** Keywords, and every name that generated functions use. */
  isReserved: (name: string) => boolean;

  number: (value: Scalar) => string;
  list: (items: string[]) => string;
  /** For the program's own texts and the user's names, which never need escapes. */
  text: (text: string) => string;
  lookUp: (tables: string, name: string) => string;
  powerOfTwo: (exponent: number) => string;
  /** The arguments that name a file to a helper. */
  path: (folder: string, file: string) => Code[];

  calls: Readonly<Record<OperationName, (call: Call) => Code[]>>;
  /** The evaluator, encoder, encryptors and decryptor, as statements that make them. */
  tools: (parameters: Parameters) => Record<string, Code>;
  level: (name: string, level: number) => Code;
  free: (names: string[]) => Code[];

  declare: (variable: Variable, value: Code) => Code;
  statement: (code: Code) => Code;
  /** Calls a helper or a generated function. `reads` is set where the latter reads files. */
  invoke: (callee: string, items: Code[], reads?: boolean) => Code;
  record: (type: RecordName, members: Member[]) => Code;
  giveBack: (value: Code) => Code;
  load: (type: TypeName, file: Code[]) => Code;
  keyGenerator: (fromSecretKey: boolean) => Code;
  createKey: (kind: KeyKind, name: string, seeded: boolean) => Code[];
}

export interface PrintedFunction {
  name: string;
  /** One sentence. */
  summary: string;
  parameters: Variable[];
  returns: RecordName | null;
  readsFiles: boolean;
  body: Line[];
}

/** One program, in its language but not yet in files: all of the export, or its client or server. */
export interface Side {
  role: Role;
  name: string;
  parameters: Parameters;
  galoisSteps: number[];
  protocol: string;
  inputs: InputRule[];
  /** The user's description, as comment lines. */
  description: string[];
  /** What the parameters can hold, as comment lines. */
  capacity: string[];
  records: RecordType[];
  functions: PrintedFunction[];
  /** What the entry point calls, with `inputsFile` and `exchange` as arguments where they are needed. */
  commands: Partial<Record<'run' | 'encrypt' | 'decrypt' | 'serve', Code>>;
}

export interface Target {
  title: string;
  dialect: Dialect;
  /** The sources and configuration of one program. The file with its functions comes first. */
  files: (side: Side) => ProjectFile[];
  /** What it needs and how to run it, as Markdown for its README. */
  usage: (side: Side) => string;
}
