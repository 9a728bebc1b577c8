import { around, call, type Code, flat } from '../print/code.ts';
import type { CallPrinter, Dialect, ExtraArguments, SpelledCall } from '../target.ts';

function typeOf({ kind }: SpelledCall): string {
  if (kind === 'cleartext') return 'Numbers';
  return kind === 'plaintext' ? 'seal::Plaintext' : 'seal::Ciphertext';
}

function statement(callee: string, ...items: Code[]): Code {
  return around('', call(callee, ...items), ';');
}

function initialize(c: SpelledCall, value: Code, type = typeOf(c)): Code {
  return around(`${type} ${c.target.name} = `, value, ';');
}

/** SEAL writes a result into an object that the caller brings. */
function into(callee: string, items: ExtraArguments = (c) => c.operands): CallPrinter {
  return (c) => [`${typeOf(c)} ${c.target.name};`, statement(callee, ...items(c), c.target.name)];
}

function evaluate(method: string, extra: ExtraArguments = () => []): CallPrinter {
  const items: ExtraArguments = (c) => [...c.operands, ...extra(c)];
  return (c) =>
    c.inPlace
      ? [statement(`evaluator.${method}_inplace`, ...items(c))]
      : into(`evaluator.${method}`, items)(c);
}

const level: ExtraArguments = (c) => [c.level];
const turn: ExtraArguments = (c) => [c.argument, 'galois_keys'];

function encode(c: SpelledCall): Code[] {
  if (c.parameters.scheme === 'ckks') {
    const data = around(flat(c.data).startsWith('{') ? 'Numbers' : '', c.data);
    return into('encoder.encode', () => [data, ...(c.belowTop ? [c.level] : []), c.scale])(c);
  }
  if (c.packing === 'slots') return [initialize(c, call('encode', 'encoder', c.data))];
  return [initialize(c, call(c.packing === 'constant' ? 'encode_constant' : 'encode_polynomial', c.data))];
}

export const calls: Dialect['calls'] = {
  encode,
  polynomial: encode,
  encrypt: into('encryptor.encrypt'),
  encrypt_symmetric: into('symmetric_encryptor.encrypt_symmetric'),
  encrypt_zero: into('encryptor.encrypt_zero'),
  load: (c) => [initialize(c, call(`load<${typeOf(c)}>`, 'context', c.file), 'auto')],

  add: evaluate('add'),
  sub: evaluate('sub'),
  multiply: evaluate('multiply'),
  negate: evaluate('negate'),
  square: evaluate('square'),
  add_plain: evaluate('add_plain'),
  sub_plain: evaluate('sub_plain'),
  multiply_plain: evaluate('multiply_plain'),
  exponentiate: evaluate('exponentiate', (c) => [c.argument, 'relin_keys']),
  add_many: into('evaluator.add_many'),
  multiply_many: into('evaluator.multiply_many', (c) => [...c.operands, 'relin_keys']),

  relinearize: evaluate('relinearize', () => ['relin_keys']),
  rescale_to_next: evaluate('rescale_to_next'),
  rescale_to: evaluate('rescale_to', level),
  mod_switch_to_next: evaluate('mod_switch_to_next'),
  mod_switch_to: evaluate('mod_switch_to', level),
  mod_reduce_to_next: evaluate('mod_reduce_to_next'),
  mod_reduce_to: evaluate('mod_reduce_to', level),
  set_scale: (c) => [
    ...(c.inPlace ? [] : [initialize(c, c.operands[0] ?? '')]),
    `${c.target.name}.scale() = ${c.scale};`,
  ],

  rotate_rows: evaluate('rotate_rows', turn),
  rotate_vector: evaluate('rotate_vector', turn),
  apply_galois: evaluate('apply_galois', turn),
  rotate_columns: evaluate('rotate_columns', () => ['galois_keys']),
  complex_conjugate: evaluate('complex_conjugate', () => ['galois_keys']),

  decrypt: (c) => [initialize(c, call('decrypt_value', 'decryptor', ...c.operands))],
  decode: (c) => [
    initialize(
      c,
      c.packing === 'slots' ? call('decode', 'encoder', c.data) : call('decode_polynomial', c.data),
    ),
  ],

  transform_to_ntt: evaluate('transform_to_ntt', (c) => (c.kind === 'plaintext' ? [c.level] : [])),
  transform_from_ntt: evaluate('transform_from_ntt'),
};
