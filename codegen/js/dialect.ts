import { printNumber } from '../../compiler/syntax/print.ts';
import { around, call, type Code, flat } from '../print/code.ts';
import { KEY_TYPES } from '../print/routine.ts';
import { LEVEL_NAME, OWN_NAMES } from '../print/shared.ts';
import type { Dialect, Member, TypeName } from '../target.ts';
import { calls } from './calls.ts';

const KEYWORDS =
  `arguments as async await break case catch class const continue debugger default delete do else
  enum eval export extends false finally for function if implements import in instanceof interface let new null
  of package private protected public return satisfies static super switch this throw true try typeof undefined using var
  void while with yield`.split(/\s+/);

const CALLED = `encode encodeConstant encodePolynomial decode decodePolynomial addMany multiplyMany parmsIdAt
  load disposable`.split(/\s+/);

const RESERVED = new Set([...KEYWORDS, ...CALLED, ...OWN_NAMES]);

const ASYNCHRONOUS = new Set(
  `readInputs readConstants requireSecretKey save savePrivate saveParameters saveOutput writeText acceptRequest
  checkReply`.split(/\s+/),
);

/** JavaScript collects these by itself. All else lives in WebAssembly's memory, and must be freed. */
const COLLECTED: ReadonlySet<TypeName> = new Set(['Numbers', 'Tables', 'Text']);

function member({ name, value, borrowed }: Member): Code {
  if (borrowed) return `${name}: ${flat(value)}.copy()`;
  return value === name ? name : around(`${name}: `, value);
}

function lookUp(tables: string, name: string): string {
  // TypeScript would take `constructor` or `valueOf` for the method that every object has.
  if (name in Object.prototype) return `${tables}[String('${name}')]`;
  return /^\w+$/.test(name) ? `${tables}.${name}` : `${tables}['${name}']`;
}

function using(name: string, value: Code): Code {
  return around(`using ${name} = `, value, ';');
}

export const dialect: Dialect = {
  style: { indent: '  ', continuation: () => '  ', hangs: () => true, fills: true },
  commentMarker: '//',
  seeds: true,
  own: (name) => name,
  isReserved: (name) => RESERVED.has(name) || LEVEL_NAME.test(name),

  number: (value) => (typeof value === 'bigint' ? `${value}n` : printNumber(value)),
  list: (items) => `[${items.join(', ')}]`,
  text: (text) => `'${text}'`,
  lookUp,
  powerOfTwo: (exponent) => `2 ** ${exponent}`,
  path: (folder, file) => [folder, `'${file}'`],

  calls,
  tools: ({ scheme }) => ({
    encoder: using('encoder', `new seal.${scheme === 'ckks' ? 'CKKS' : 'Batch'}Encoder(context)`),
    encryptor: using('encryptor', 'new seal.Encryptor(context, publicKey)'),
    symmetricEncryptor: using('symmetricEncryptor', 'new seal.Encryptor(context, publicKey, secretKey)'),
    evaluator: using('evaluator', 'new seal.Evaluator(context)'),
    decryptor: using('decryptor', 'new seal.Decryptor(context, secretKey)'),
  }),
  level: (name, level) => using(name, `parmsIdAt(context, ${level})`),
  free: (names) => names.map((name) => `${name}.delete();`),

  declare: ({ name, type }, value) =>
    COLLECTED.has(type) ? around(`const ${name} = `, value, ';') : using(name, value),
  statement: (code) => around('', code, ';'),
  invoke: (callee, items, reads) =>
    call(reads || ASYNCHRONOUS.has(callee) ? `await ${callee}` : callee, ...items),
  record: (_, members) => ({ open: 'disposable({', items: members.map(member), close: '})', padded: true }),
  giveBack: (value) => around('return ', value, ';'),
  load: (type, file) => call('await load', `new seal.${type}()`, 'context', ...file),
  keyGenerator: (fromSecretKey) =>
    using('keyGenerator', `new seal.KeyGenerator(context${fromSecretKey ? ', secretKey' : ''})`),
  createKey: (kind, name, seeded) => {
    if (kind === 'secret') return [using(name, 'keyGenerator.secretKey()')];
    const method = `keyGenerator.create${KEY_TYPES[kind]}${seeded ? 'Serializable' : ''}`;
    return [using(name, kind === 'galois' ? `${method}WithSteps(GALOIS_STEPS)` : `${method}()`)];
  },
};
