import { printNumber } from '../../compiler/syntax/print.ts';
import type { Scalar } from '../../formats/common/values.ts';
import type { KeyKind, Parameters } from '../../formats/parameters/model.ts';
import type { ProjectFile } from '../project.ts';
import type { Role, Side } from '../target.ts';
import { type SourceLine, textFile, textOf } from './code.ts';
import type { Definition } from './usage.ts';

/** The names that common code gives to variables and functions, in camel case. No value may take one. */
export const OWN_NAMES: readonly string[] = `seal tools context evaluator encoder encryptor symmetricEncryptor
  decryptor secretKey publicKey relinKeys galoisKeys levels weights files inputs outputs slots tile compute
  encryptInputs decryptOutputs encode encodeConstant encodePolynomial decode decodePolynomial encryptSeeded decryptValue
  load save saveAll saveReply pick babySteps rescaledBabySteps linearMap weightedSum rotateAndAdd
  evaluatePolynomial sumOfProducts runStages rotateByRoute listOf Tools Numbers
  Bytes Ciphertext Plaintext SCALE`.split(/\s+/);

export const TABLE_NAME = /^(positions|steps)\d+$/;

/** What a function may take from `tools`. */
export const TOOL_FIELDS: readonly string[] =
  'context evaluator encoder levels weights files publicKey secretKey relinKeys galoisKeys'.split(' ');

export const KEY_TYPES = {
  secret: 'SecretKey',
  public: 'PublicKey',
  relin: 'RelinKeys',
  galois: 'GaloisKeys',
} as const satisfies Record<KeyKind, string>;

/** A key's field in `tools`, in camel case. */
export function keyField(kind: KeyKind): string {
  return KEY_TYPES[kind].replace(/^./, (letter) => letter.toLowerCase());
}

/** The first line of each main file. */
export const TITLES: Record<Role, string> = {
  whole: 'A computation on encrypted data, exported from Ringside.',
  client: 'The client: it makes the keys, encrypts the inputs and decrypts the results.',
  server: 'The server: it computes on ciphertexts that it cannot read.',
};

/** What generated programs say, so that they say it alike in every language. */
export const MESSAGES = {
  stages: 'Each stage in the manifest is a sum of products. The sums that no later one frees are left.',
  routes: 'Few steps have a key of their own. The manifest has the route to each of the others.',
  lists: 'Steps or positions that are too many to stand in the code.',
  galoisSteps: 'The rotations that get a key. Step 0 is the column swap or conjugation.',
  otherProgram: 'the message is damaged, or for another program',
  otherShape: 'lacks the size or dimensions of this program',
  otherInputShape: 'Give lists of that shape or one flat list, or export again for the other shape',
  tooLong: 'the message goes on after its last part',
  tooLarge: "the body is larger than this program's keys and request",
  noAddress: 'an address must start with http:// or https://',
  missingInput: 'is missing: give each by name, as inputs.json does',
  otherKeys: 'the request was made with other keys',
  foreignReply: 'the reply is for other keys, and would decrypt to noise',
  staleReply: 'the reply answers another request: run the server again',
  noNoiseBudget: 'a result is only noise: its budget is spent, or its keys differ',
  needsInputs: "decrypting this program's reply takes the request's inputs",
  noSecretKey: 'secret_key.seal is missing: export again with it',
  keysExist: 'there are keys already, and only --force replaces them',
  keysWritten: 'Wrote the keys.',
  requestWritten: 'Wrote the request. Now run the server.',
  replyWritten: 'Wrote the reply. Now let the client decrypt it.',
  keepPrivate: 'Keep these results from the server: a forged reply can reveal your secret key.',
  clientUsage: 'say keygen, encrypt FOLDER [INPUTS], decrypt FOLDER',
} as const;

/** Where a client keeps its keys. Uploaded ones are there from the start. */
export function keyFolder({ keySources }: Pick<Side, 'keySources'>): string {
  return keySources.secret === 'generated' ? 'private' : 'keys';
}

/** The keys but the secret one that a client makes where it lacks them. */
export function derivedKeys({ keys, keySources }: Side): KeyKind[] {
  return keys.filter((kind) => kind !== 'secret' && keySources[kind] === 'generated');
}

/** For a template: the text only where the condition holds. */
export function when(condition: boolean, text: string): string {
  return condition ? text : '';
}

/** What ends a stage, in order, of that which some stage does. */
export function stageEndings({ stagesDo }: Side, sources: Record<keyof Side['stagesDo'], string>): string {
  return (['relinearize', 'turn', 'swap', 'rescale'] as const)
    .map((step) => when(stagesDo[step], sources[step]))
    .join('');
}

/** The entries of a table of sources that the client's graphs name. */
export function usedOf(
  { clearOperations }: Side,
  prefix: string,
  table: Readonly<Record<string, string>>,
): [string, string][] {
  return Object.entries(table).filter(([name]) => clearOperations.has(prefix + name));
}

export function gitIgnore({ role }: Side, ...patterns: string[]): ProjectFile {
  const secrets = role === 'server' ? [] : ['private/', 'requests/', '.keys-*/', 'keys/secret_key.seal'];
  return textFile('.gitignore', 'plaintext', [...patterns, ...secrets]);
}

/** For languages that tell a float from an integer by how it is written. */
export function typedNumber(value: Scalar): string {
  const text = printNumber(value);
  return typeof value === 'number' && /^-?\d+$/.test(text) ? `${text}.0` : text;
}

/** SEAL has no default modulus without a security level, so its primes are then written out. */
export function primeSource({ primesFrom, security }: Parameters): Parameters['primesFrom'] {
  return primesFrom === 'default' && security === 'none' ? 'values' : primesFrom;
}

/** The member of SEAL's `sec_level_type`. */
export function securityLevel({ security }: Parameters): string {
  return security === 'none' ? 'none' : `tc${security}`;
}

/** A file's definitions. One-line constants stay together; `gap` blank lines stand around a function or class. */
export function spaced(definitions: readonly Definition[], gap = 1): SourceLine[] {
  const texts = definitions.map(({ lines }) => lines.map(textOf).join('\n'));
  const isConstant = (text = ''): boolean => /^[^\n]*\b[A-Z_]{4,} = [^\n]*$/.test(text);
  const isBlock = (text = ''): boolean => /^(def|class) /m.test(text);
  return definitions.flatMap(({ lines }, index) => {
    const [before, text] = [texts[index - 1], texts[index]];
    if (before === undefined || (isConstant(text) && isConstant(before))) return lines;
    return [...Array.from({ length: isBlock(text) || isBlock(before) ? gap : 1 }, () => ''), ...lines];
  });
}
