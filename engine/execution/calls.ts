import type { Ciphertext, Plaintext } from 'node-seal';
import type { OperationName } from '../../compiler/operations.ts';
import type { Data, Step } from '../../compiler/program.ts';
import { readValue } from '../../formats/seal/read.ts';
import type { Keyring } from '../keys/keyring.ts';
import type { Context } from '../seal/context.ts';
import { decode, encode, readsAsSlots } from '../seal/encoding.ts';
import { filled, plainBytes } from '../seal/handles.ts';
import { multiplyMany } from './products.ts';
import { asCiphertext, asPlaintext, type Value } from './values.ts';

export interface Invocation {
  context: Context;
  keys: Keyring;
  step: Step;
  operands: Value[];
  /** What `load` reads. */
  file: Uint8Array | undefined;
}

type Invoker = (call: Invocation) => Value;

function ciphertext(write: (result: Ciphertext, call: Invocation) => void): Invoker {
  return (call) => ({
    kind: 'ciphertext',
    handle: filled(call.context.newCiphertext(), (result) => write(result, call)),
  });
}

function plaintext(write: (result: Plaintext, call: Invocation) => void): Invoker {
  return (call) => ({
    kind: 'plaintext',
    handle: filled(call.context.newPlaintext(), (result) => write(result, call)),
  });
}

function byKind(ofCiphertext: Invoker, ofPlaintext: Invoker): Invoker {
  return (call) => (call.step.result.kind === 'ciphertext' ? ofCiphertext : ofPlaintext)(call);
}

type Unary =
  | 'negate'
  | 'square'
  | 'rescaleToNext'
  | 'cipherModSwitchToNext'
  | 'modReduceToNext'
  | 'cipherTransformToNtt'
  | 'cipherTransformFromNtt';

function unary(method: Unary): Invoker {
  return ciphertext((result, { context, operands }) =>
    context.evaluator[method](asCiphertext(operands[0]), result),
  );
}

function binary(method: 'add' | 'sub' | 'multiply'): Invoker {
  return ciphertext((result, { context, operands }) =>
    context.evaluator[method](asCiphertext(operands[0]), asCiphertext(operands[1]), result),
  );
}

function withPlaintext(method: 'addPlain' | 'subPlain' | 'multiplyPlain'): Invoker {
  return ciphertext((result, { context, operands }) =>
    context.evaluator[method](asCiphertext(operands[0]), asPlaintext(operands[1]), result),
  );
}

function toLevel(method: 'cipherModSwitchTo' | 'rescaleTo' | 'modReduceTo'): Invoker {
  return ciphertext((result, { context, operands, step }) =>
    context.evaluator[method](asCiphertext(operands[0]), context.parmsId(step.result.level), result),
  );
}

function plaintextToLevel(method: 'plainModSwitchTo' | 'plainTransformToNtt'): Invoker {
  return plaintext((result, { context, operands, step }) =>
    context.evaluator[method](asPlaintext(operands[0]), context.parmsId(step.result.level), result),
  );
}

/** An encryption, switched down where the step asks for a lower level than SEAL gives. */
function encryption(write: (result: Ciphertext, call: Invocation) => void): Invoker {
  return ciphertext((result, call) => {
    const { context, step } = call;
    write(result, call);
    if (context.levelOf(result) !== step.result.level)
      context.evaluator.cipherModSwitchToInplace(result, context.parmsId(step.result.level));
  });
}

function dataOf({ context, step, operands: [operand] }: Invocation): Data {
  if (step.data) return step.data;
  if (operand?.kind !== 'cleartext') throw new TypeError('The program gives nothing to encode');
  const kind = readsAsSlots(context, step.result.encoding) ? 'list' : 'polynomial';
  return { kind, values: [...operand.slots] };
}

const encoding: Invoker = (call) => ({
  kind: 'plaintext',
  handle: encode(call.context, dataOf(call), call.step.result),
});

function load(result: Ciphertext | Plaintext, { context, step, file }: Invocation): void {
  const stored = readValue(step.file ?? '', file ?? new Uint8Array(), context.parameters);
  result.loadFromArray(context.handle, plainBytes(stored.bytes));
}

/** Every rotation is one or more automorphisms, as it is inside SEAL. */
const automorphism = ciphertext((result, { context, keys, step, operands }) => {
  const route = (step.galoisSteps ?? []).flatMap((turn) => keys.route(turn));
  result.assign(asCiphertext(operands[0]));
  for (const { element, keys: held } of route) context.evaluator.applyGaloisInplace(result, element, held);
});

export const calls: Readonly<Record<OperationName, Invoker>> = {
  encode: encoding,
  polynomial: encoding,
  encrypt: encryption((result, { keys, operands }) =>
    keys.encryptor('public').encrypt(asPlaintext(operands[0]), result),
  ),
  encrypt_symmetric: encryption((result, { keys, operands }) =>
    keys.encryptor('secret').encryptSymmetric(asPlaintext(operands[0]), result),
  ),
  encrypt_zero: encryption((result, { keys, step }) => {
    keys.encryptor('public').encryptZero(result);
    if (step.result.scale !== null) result.setScale(step.result.scale);
  }),
  load: byKind(ciphertext(load), plaintext(load)),

  add: binary('add'),
  sub: binary('sub'),
  multiply: binary('multiply'),
  negate: unary('negate'),
  square: unary('square'),
  add_plain: withPlaintext('addPlain'),
  sub_plain: withPlaintext('subPlain'),
  multiply_plain: withPlaintext('multiplyPlain'),
  exponentiate: ciphertext((result, { context, keys, step, operands }) => {
    const copies = Array.from({ length: step.argument ?? 1 }, () => asCiphertext(operands[0]));
    multiplyMany(context, copies, () => keys.relinKeys(), result);
  }),
  add_many: ciphertext((result, { context, operands: [first, ...rest] }) => {
    result.assign(asCiphertext(first));
    for (const term of rest) context.evaluator.addInplace(result, asCiphertext(term));
  }),
  multiply_many: ciphertext((result, { context, keys, operands }) =>
    multiplyMany(context, operands.map(asCiphertext), () => keys.relinKeys(), result),
  ),

  relinearize: ciphertext((result, { context, keys, operands }) =>
    context.evaluator.relinearize(asCiphertext(operands[0]), keys.relinKeys(), result),
  ),
  rescale_to_next: unary('rescaleToNext'),
  rescale_to: toLevel('rescaleTo'),
  mod_switch_to_next: byKind(unary('cipherModSwitchToNext'), plaintextToLevel('plainModSwitchTo')),
  mod_switch_to: byKind(toLevel('cipherModSwitchTo'), plaintextToLevel('plainModSwitchTo')),
  mod_reduce_to_next: unary('modReduceToNext'),
  mod_reduce_to: toLevel('modReduceTo'),
  set_scale: byKind(
    ciphertext((result, { step, operands }) => {
      result.assign(asCiphertext(operands[0]));
      result.setScale(step.argument ?? 1);
    }),
    plaintext((result, { step, operands }) => {
      result.assign(asPlaintext(operands[0]));
      result.setScale(step.argument ?? 1);
    }),
  ),

  rotate_rows: automorphism,
  rotate_columns: automorphism,
  rotate_vector: automorphism,
  complex_conjugate: automorphism,
  apply_galois: automorphism,

  decrypt: plaintext((result, { keys, operands }) =>
    keys.decryptor().decrypt(asCiphertext(operands[0]), result),
  ),
  decode: ({ context, step, operands }) => ({
    kind: 'cleartext',
    slots: decode(context, asPlaintext(operands[0]), step.result.encoding),
  }),

  transform_to_ntt: byKind(unary('cipherTransformToNtt'), plaintextToLevel('plainTransformToNtt')),
  transform_from_ntt: unary('cipherTransformFromNtt'),
};
