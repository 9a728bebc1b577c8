import { around, call, type Code } from '../print/code.ts';
import type { CallPrinter, Dialect, ExtraArguments, SpelledCall, Variable } from '../target.ts';

/** `using` frees a handle as its block ends. The others are handed on, or deleted after their last use. */
export function declareVariable({ name, scoped, item }: Variable, value: Code): Code {
  const isHandle = item === 'Ciphertext' || item === 'Plaintext';
  return around(`${scoped && isHandle ? 'using' : 'const'} ${name} = `, value, ';');
}

function declare({ target }: SpelledCall, value: Code): Code {
  return declareVariable(target, value);
}

function statement(callee: string, ...items: Code[]): Code {
  return around('', call(callee, ...items), ';');
}

function emptyResult({ kind }: SpelledCall): string {
  return kind === 'plaintext' ? 'new seal.Plaintext()' : 'new seal.Ciphertext()';
}

/** node-seal writes a result into an object that the caller brings. */
function into(callee: string, extra: ExtraArguments = () => []): CallPrinter {
  return (c) => [declare(c, emptyResult(c)), statement(callee, ...c.operands, ...extra(c), c.target.name)];
}

function evaluate(method: string, extra: ExtraArguments = () => []): CallPrinter {
  return (c) =>
    c.inPlace
      ? [statement(`evaluator.${method}Inplace`, ...c.operands, ...extra(c))]
      : into(`evaluator.${method}`, extra)(c);
}

/** node-seal has no overloads: the method's name says what it works on. */
function evaluateEither(method: string, extra?: ExtraArguments): CallPrinter {
  return (c) => evaluate(`${c.kind === 'plaintext' ? 'plain' : 'cipher'}${method}`, extra)(c);
}

const level: ExtraArguments = (c) => [c.level];
const turn: ExtraArguments = (c) => [c.argument, 'galoisKeys'];

function encode(c: SpelledCall): Code[] {
  if (c.parameters.scheme !== 'ckks') {
    if (c.packing === 'slots') return [declare(c, call('encode', 'encoder', c.data))];
    return [
      declare(c, call(c.packing === 'constant' ? 'encodeConstant' : 'encodePolynomial', 'context', c.data)),
    ];
  }
  const helper = c.packing === 'constant' ? 'encodeConstant' : 'encode';
  const descent = c.belowTop ? [statement('evaluator.plainModSwitchToInplace', c.target.name, c.level)] : [];
  return [declare(c, call(helper, 'encoder', c.data, c.scale)), ...descent];
}

export const calls: Dialect['calls'] = {
  encode,
  polynomial: encode,
  encrypt: into('encryptor.encrypt'),
  encrypt_symmetric: into('symmetricEncryptor.encryptSymmetric'),
  encrypt_zero: into('encryptor.encryptZero'),
  load: (c) => [declare(c, call('load', emptyResult(c), 'context', c.file))],

  add: evaluate('add'),
  sub: evaluate('sub'),
  multiply: evaluate('multiply'),
  negate: evaluate('negate'),
  square: evaluate('square'),
  add_plain: evaluate('addPlain'),
  sub_plain: evaluate('subPlain'),
  multiply_plain: evaluate('multiplyPlain'),
  exponentiate: evaluate('exponentiate', (c) => [`${c.argument}n`, 'relinKeys']),
  add_many: (c) => [declare(c, call('addMany', 'evaluator', ...c.operands))],
  multiply_many: (c) => [declare(c, call('multiplyMany', 'evaluator', 'relinKeys', ...c.operands))],

  relinearize: evaluate('relinearize', () => ['relinKeys']),
  rescale_to_next: evaluate('rescaleToNext'),
  rescale_to: evaluate('rescaleTo', level),
  mod_switch_to_next: evaluateEither('ModSwitchToNext'),
  mod_switch_to: evaluateEither('ModSwitchTo', level),
  mod_reduce_to_next: evaluate('modReduceToNext'),
  mod_reduce_to: evaluate('modReduceTo', level),
  set_scale: (c) => [
    ...(c.inPlace ? [] : [declare(c, around('', c.operands[0] ?? '', '.copy()'))]),
    statement(`${c.target.name}.setScale`, c.scale),
  ],

  rotate_rows: evaluate('rotateRows', turn),
  rotate_vector: evaluate('rotateVector', turn),
  apply_galois: evaluate('applyGalois', turn),
  rotate_columns: evaluate('rotateColumns', () => ['galoisKeys']),
  complex_conjugate: evaluate('complexConjugate', () => ['galoisKeys']),

  decrypt: (c) => [declare(c, call('decryptValue', 'decryptor', ...c.operands))],
  decode: (c) => [
    declare(c, c.packing === 'slots' ? call('decode', 'encoder', c.data) : call('decodePolynomial', c.data)),
  ],

  transform_to_ntt: evaluateEither('TransformToNtt', (c) => (c.kind === 'plaintext' ? [c.level] : [])),
  transform_from_ntt: evaluate('cipherTransformFromNtt'),
};
