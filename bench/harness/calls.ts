// The calls of ../peers/seal_calls.py. Like those, each makes a new result.
import type { Ciphertext, Plaintext } from 'node-seal';
import { createFixture } from '../../engine/bench/fixture.ts';
import { chooseArithmetic, loadSeal } from '../../engine/seal/load.ts';
import { batchingPrime, createPrimes } from '../../formats/parameters/primes.ts';

export interface CallRequest {
  scheme: 'bfv' | 'ckks';
  degree: number;
  bits: number[];
  call: string;
  batchMs: number;
  /** `kernels` is the best that the browser runs. */
  build: 'kernels' | 'integer' | 'stock';
}

type Calls = Record<string, () => { delete(): void }>;

async function prepare({ scheme, degree, bits, build }: CallRequest): Promise<Calls> {
  const seal = await loadSeal(build === 'kernels' ? chooseArithmetic(false) : build);
  const plainModulus = scheme === 'bfv' ? batchingPrime(degree, 20) : null;
  const parameters = { scheme, degree, primes: createPrimes(degree, bits), plainModulus };
  const { context, generator, encryptor, decryptor, evaluator } = createFixture(seal, parameters);
  const into =
    <Result>(type: new () => Result) =>
    (fill: (result: Result) => void) =>
    (): Result => {
      const result = new type();
      fill(result);
      return result;
    };
  const [toPlain, toCipher] = [into<Plaintext>(seal.Plaintext), into<Ciphertext>(seal.Ciphertext)];
  const reals = Float64Array.from({ length: degree / 2 }, (_, index) => Math.sin(index));
  const integers = BigInt64Array.from({ length: degree }, (_, index) => BigInt(index));
  const encoder = scheme === 'ckks' ? new seal.CKKSEncoder(context) : null;
  const encode = toPlain((out) =>
    encoder ? encoder.encode(reals, 2 ** 40, out) : new seal.BatchEncoder(context).encode(integers, out),
  );
  const plain = encode();
  const encrypt = toCipher((out) => encryptor.encrypt(plain, out));
  const [x, y] = [encrypt(), encrypt()];
  const multiply = toCipher((out) => evaluator.multiply(x, y, out));
  const [product, relinKeys] = [multiply(), generator.createRelinKeys()];
  const galoisKeys = generator.createGaloisKeysWithSteps(Int32Array.of(1));
  return {
    encode,
    encrypt,
    add: toCipher((out) => evaluator.add(x, y, out)),
    multiply,
    relinearize: toCipher((out) => evaluator.relinearize(product, relinKeys, out)),
    rescale: toCipher((out) => evaluator.rescaleToNext(x, out)),
    rotate: toCipher((out) => evaluator.rotateVector(x, 1, galoisKeys, out)),
    decrypt: toPlain((out) => decryptor.decrypt(x, out)),
  };
}

const prepared = new Map<string, Calls>();

/** The mean time of one call, over a batch. */
export async function timeCall(request: CallRequest): Promise<number> {
  const key = JSON.stringify({ ...request, call: null });
  const calls = prepared.get(key) ?? (await prepare(request));
  prepared.set(key, calls);
  const call = calls[request.call];
  if (!call) throw new Error(`There is no call ${request.call}.`);
  const start = performance.now();
  let count = 0;
  for (; performance.now() - start < request.batchMs; count += 1) call().delete();
  return (performance.now() - start) / count;
}
