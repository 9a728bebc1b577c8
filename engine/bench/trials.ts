import type { Ciphertext, GaloisKeys, Plaintext } from 'node-seal';
import {
  ciphertextBytes,
  keyBytes,
  modulusBits,
  slotCount,
  topLevel,
} from '../../formats/parameters/facts.ts';
import type { KeyKind } from '../../formats/parameters/model.ts';
import type { Fixture } from './fixture.ts';
import type { BenchOperationName } from './plan.ts';
import type { TimedWork } from './timing.ts';

export interface SizedTrial extends TimedWork {
  /** The size of what it made. */
  bytes(): number;
  /** Gives keys and copies back to SEAL's pool, for the next trial. */
  release?(): void;
}

/** Random operands, the same for every trial of a group. */
export interface Operands extends Fixture {
  plain: Plaintext;
  a: Ciphertext;
  b: Ciphertext;
  result: Ciphertext;
  scale: number;
}

const COPIES_BYTES = 2 ** 28;

function randomReals({ parameters }: Fixture): Float64Array {
  return Float64Array.from({ length: slotCount(parameters) }, () => 2 * Math.random() - 1);
}

function randomPlaintext(fixture: Fixture, scale: number): Plaintext {
  const { seal, context, encryptor, parameters } = fixture;
  const plain = new seal.Plaintext();
  if (parameters.scheme === 'ckks') {
    new seal.CKKSEncoder(context).encode(randomReals(fixture), scale, plain);
    return plain;
  }
  // The wrong key gives a random polynomial, also where there is no batching to encode one with.
  const zero = new seal.Ciphertext();
  encryptor.encryptZero(zero);
  new seal.Decryptor(context, new seal.KeyGenerator(context).secretKey()).decrypt(zero, plain);
  return plain;
}

export function createOperands(fixture: Fixture): Operands {
  const { seal, encryptor, parameters } = fixture;
  // A product's scale must still fit under the modulus.
  const scale = 2 ** Math.min(40, Math.floor(modulusBits(parameters, topLevel(parameters)) / 2) - 1);
  const plain = randomPlaintext(fixture, scale);
  const [a, b, result] = [new seal.Ciphertext(), new seal.Ciphertext(), new seal.Ciphertext()];
  encryptor.encrypt(plain, a);
  encryptor.encrypt(plain, b);
  return { ...fixture, plain, a, b, result, scale };
}

type TrialMaker = (operands: Operands) => SizedTrial;

function key(kind: KeyKind, make: (operands: Operands) => { delete(): void }): TrialMaker {
  // Saving a key to size it would double the memory at degree 32768, so the size is worked out.
  return (o) => ({ run: () => make(o).delete(), bytes: () => keyBytes(o.parameters, kind) });
}

function call(run: (operands: Operands) => void): TrialMaker {
  return (o) => ({ run: () => run(o), bytes: () => o.savedBytes(o.result) });
}

function toPlaintext({ seal, savedBytes }: Operands, run: (plain: Plaintext) => void): SizedTrial {
  const plain = new seal.Plaintext();
  return { run: () => run(plain), bytes: () => savedBytes(plain), release: () => plain.delete() };
}

/** Each call gets a copy of its own, made while the clock is not running. */
function inPlace(o: Operands, source: Ciphertext, change: (value: Ciphertext) => void): SizedTrial {
  const first = source.copy();
  const copies = [first];
  return {
    maxBatch: COPIES_BYTES / ciphertextBytes(o.parameters),
    prepare(count) {
      while (copies.length < count) copies.push(new o.seal.Ciphertext());
      for (const copy of copies) copy.assign(source);
    },
    run: (index) => change(copies[index] ?? first),
    bytes: () => o.savedBytes(first),
    release: () => copies.forEach((copy) => copy.delete()),
  };
}

function rotation(step: number, turn: (operands: Operands, keys: GaloisKeys) => void): TrialMaker {
  return (o) => {
    const keys = o.generator.createGaloisKeysWithSteps(Int32Array.of(step));
    return { ...call(() => turn(o, keys))(o), release: () => keys.delete() };
  };
}

function product({ evaluator, a, b, result }: Operands): Ciphertext {
  evaluator.multiply(a, b, result);
  return result;
}

export const trials: Readonly<Record<BenchOperationName, TrialMaker>> = {
  Secret: key('secret', (o) => new o.seal.KeyGenerator(o.context)),
  Public: key('public', (o) => o.generator.createPublicKey()),
  Relin: key('relin', (o) => o.generator.createRelinKeys()),
  Galois: key('galois', (o) => o.generator.createGaloisKeysWithSteps(Int32Array.of(1))),

  EncodeBatch(o) {
    const encoder = new o.seal.BatchEncoder(o.context);
    const values: unknown = encoder.decodeBigUint64(o.plain);
    return toPlaintext(o, (plain) => encoder.encode(values, plain));
  },
  DecodeBatch(o) {
    const encoder = new o.seal.BatchEncoder(o.context);
    return { run: () => void encoder.decodeBigUint64(o.plain), bytes: () => 8 * encoder.slotCount() };
  },
  EncodeDouble(o) {
    const encoder = new o.seal.CKKSEncoder(o.context);
    const values = randomReals(o);
    return toPlaintext(o, (plain) => encoder.encode(values, o.scale, plain));
  },
  DecodeDouble(o) {
    const encoder = new o.seal.CKKSEncoder(o.context);
    return { run: () => void encoder.decodeFloat64(o.plain), bytes: () => 8 * encoder.slotCount() };
  },

  EncryptPublic: call((o) => o.encryptor.encrypt(o.plain, o.result)),
  EncryptSecret: call((o) => o.encryptor.encryptSymmetric(o.plain, o.result)),
  Decrypt: (o) => toPlaintext(o, (plain) => o.decryptor.decrypt(o.a, plain)),

  EvaluateAddCt: call((o) => o.evaluator.add(o.a, o.b, o.result)),
  EvaluateAddPt: call((o) => o.evaluator.addPlain(o.a, o.plain, o.result)),
  EvaluateMulCt: call((o) => o.evaluator.multiply(o.a, o.b, o.result)),
  EvaluateMulPt: call((o) => o.evaluator.multiplyPlain(o.a, o.plain, o.result)),
  EvaluateSquare: call((o) => o.evaluator.square(o.a, o.result)),

  EvaluateRelinInplace(o) {
    const keys = o.generator.createRelinKeys();
    const trial = inPlace(o, product(o), (value) => o.evaluator.relinearizeInplace(value, keys));
    return {
      ...trial,
      release() {
        trial.release?.();
        keys.delete();
      },
    };
  },
  EvaluateModSwitchInplace: (o) =>
    inPlace(o, o.a, (value) => o.evaluator.cipherModSwitchToNextInplace(value)),
  EvaluateRescaleInplace(o) {
    o.evaluator.multiplyPlain(o.a, o.plain, o.result);
    return inPlace(o, o.result, (value) => o.evaluator.rescaleToNextInplace(value));
  },

  EvaluateRotateRows: rotation(1, (o, keys) => o.evaluator.rotateRows(o.a, 1, keys, o.result)),
  EvaluateRotateCols: rotation(0, (o, keys) => o.evaluator.rotateColumns(o.a, keys, o.result)),
  EvaluateRotate: rotation(1, (o, keys) => o.evaluator.rotateVector(o.a, 1, keys, o.result)),
};
