import { around, call, type Code } from '../print/code.ts';
import type { CallPrinter, Dialect, ExtraArguments, SpelledCall } from '../target.ts';

function assign({ target }: SpelledCall, callee: string, ...items: Code[]): Code {
  return around(`${target.name} = `, call(callee, ...items));
}

function evaluate(method: string, extra: ExtraArguments = () => []): CallPrinter {
  return (c) => [
    c.inPlace
      ? call(`evaluator.${method}_inplace`, ...c.operands, ...extra(c))
      : assign(c, `evaluator.${method}`, ...c.operands, ...extra(c)),
  ];
}

function className({ kind }: SpelledCall): string {
  return kind === 'plaintext' ? 'seal.Plaintext' : 'seal.Ciphertext';
}

const level: ExtraArguments = (c) => [c.level];
const turn: ExtraArguments = (c) => [c.argument, 'galois_keys'];

function encode(c: SpelledCall): Code[] {
  if (c.parameters.scheme !== 'ckks') {
    if (c.packing === 'slots') return [assign(c, 'encode', 'encoder', c.data)];
    return [assign(c, c.packing === 'constant' ? 'encode_constant' : 'encode_polynomial', c.data)];
  }
  const descent = c.belowTop ? [call('evaluator.mod_switch_to_inplace', c.target.name, c.level)] : [];
  const plain = assign(
    c,
    c.packing === 'constant' ? 'encode_constant' : 'encode',
    'encoder',
    c.data,
    c.scale,
  );
  return [plain, ...descent];
}

const modReduce: CallPrinter = (c) => [assign(c, 'mod_reduce_to', 'context', ...c.operands, c.level)];

export const calls: Dialect['calls'] = {
  encode,
  polynomial: encode,
  encrypt: (c) => [assign(c, 'encryptor.encrypt', ...c.operands)],
  encrypt_symmetric: (c) => [assign(c, 'symmetric_encryptor.encrypt_symmetric', ...c.operands)],
  encrypt_zero: (c) => [assign(c, 'encryptor.encrypt_zero')],
  load: (c) => [assign(c, 'load', `context.from_${c.kind === 'plaintext' ? 'plain' : 'cipher'}_str`, c.file)],

  add: evaluate('add'),
  sub: evaluate('sub'),
  multiply: evaluate('multiply'),
  negate: evaluate('negate'),
  square: evaluate('square'),
  add_plain: evaluate('add_plain'),
  sub_plain: evaluate('sub_plain'),
  multiply_plain: evaluate('multiply_plain'),
  exponentiate: evaluate('exponentiate', (c) => [c.argument, 'relin_keys']),
  add_many: (c) => [assign(c, 'evaluator.add_many', ...c.operands)],
  multiply_many: (c) => [assign(c, 'evaluator.multiply_many', ...c.operands, 'relin_keys')],

  relinearize: evaluate('relinearize', () => ['relin_keys']),
  rescale_to_next: evaluate('rescale_to_next'),
  rescale_to: evaluate('rescale_to', level),
  mod_switch_to_next: evaluate('mod_switch_to_next'),
  mod_switch_to: evaluate('mod_switch_to', level),
  mod_reduce_to_next: modReduce,
  mod_reduce_to: modReduce,
  set_scale: (c) => [
    ...(c.inPlace ? [] : [assign(c, className(c), ...c.operands)]),
    call(`${c.target.name}.scale`, c.scale),
  ],

  rotate_rows: evaluate('rotate_rows', turn),
  rotate_vector: evaluate('rotate_vector', turn),
  apply_galois: evaluate('apply_galois', turn),
  rotate_columns: evaluate('rotate_columns', () => ['galois_keys']),
  complex_conjugate: evaluate('complex_conjugate', () => ['galois_keys']),

  decrypt: (c) => [assign(c, 'decrypt_value', 'decryptor', ...c.operands)],
  decode: (c) => [
    c.packing === 'slots' ? assign(c, 'decode', 'encoder', c.data) : assign(c, 'decode_polynomial', c.data),
  ],

  transform_to_ntt: evaluate('transform_to_ntt', (c) => (c.kind === 'plaintext' ? [c.level] : [])),
  transform_from_ntt: evaluate('transform_from_ntt'),
};
