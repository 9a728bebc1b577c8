import { printNumber } from '../../compiler/syntax/print.ts';
import type { Scalar } from '../../formats/common/values.ts';
import type { Parameters } from '../../formats/parameters/model.ts';
import type { ProjectFile } from '../project.ts';
import type { Role, Side } from '../target.ts';
import { textFile } from './code.ts';

/** The names that common code gives to variables and functions, in camel case. No value may take one. */
export const OWN_NAMES: readonly string[] = [
  ...'seal context evaluator encoder encryptor symmetricEncryptor decryptor keyGenerator'.split(' '),
  ...'secretKey publicKey relinKeys galoisKeys values constants inputs outputs results'.split(' '),
  ...'Inputs Outputs Results Numbers Tables SCALE PROJECT'.split(' '),
];

export const LEVEL_NAME = /^level\d+$/;

/** The first line of each main file. */
export const TITLES: Record<Role, string> = {
  whole: 'A computation on encrypted data, exported from Ringside.',
  client: 'The client: it makes the keys, encrypts the inputs and decrypts the results.',
  server: 'The server: it computes on ciphertexts that it cannot read.',
};

/** What generated programs say, so that they say it alike in every language. */
export const MESSAGES = {
  inputs: 'The lengths and ranges that the parameters were made for.',
  protocol: 'A client and a server fit each other where this is the same in both.',
  galoisSteps: 'The rotations that get a key. Step 0 is the column swap or conjugation.',
  otherProgram: 'the request was made by the client of another program',
  staleReply: 'the reply answers another request: run the server again',
  noSecretKey: 'is missing: export again with the secret key',
  requestWritten: 'Wrote the request. Now run the server.',
  replyWritten: 'Wrote the reply. Now let the client decrypt it.',
} as const;

export function gitIgnore({ role }: Side, ...patterns: string[]): ProjectFile {
  const secrets = role === 'server' ? [] : ['private/', 'keys/secret_key.seal'];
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

/** A file's definitions. One-line constants stay together; `gap` blank lines part the others. */
export function spaced(texts: readonly string[], gap = 1): string[] {
  const isConstant = (text = ''): boolean => /^[^\n]*\b[A-Z_]{4,} = [^\n]*$/.test(text);
  const isBlock = (text = ''): boolean => /^(def|class) /m.test(text);
  return texts.flatMap((text, index) => {
    const before = texts[index - 1];
    if (before === undefined || (isConstant(text) && isConstant(before))) return [text];
    return [...Array.from({ length: isBlock(text) || isBlock(before) ? gap : 1 }, () => ''), text];
  });
}
