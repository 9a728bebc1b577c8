import { createFixture } from '../engine/bench/fixture.ts';
import { loadSeal } from '../engine/seal/load.ts';
import { batchingPrime } from '../formats/parameters/primes.ts';
import { defaultPrimes } from '../formats/parameters/tables.ts';

// One computation, written twice: as a script of calls, and straight on node-seal.
// Five steps bring the inputs in, and each link of the chain is five more.

const DEGREE = 8192;
const LENGTH = 256;

/** No two are alike, as the first number tells. */
function numbers(seed: number, input: number): number[] {
  return Array.from({ length: LENGTH }, (_, index) =>
    index === 0 ? 3 * seed + input : 1 + ((index * 7) % 31),
  );
}

/** Another `seed` gives other inputs, so that nothing of an earlier run can be used again. */
export function chainScript(
  steps: number,
  seed: number,
  last: 'add' | 'sub' = 'add',
  degree = DEGREE,
): string {
  const links = steps / 5 - 1;
  const lines = [
    `scheme: bfv\ndegree: ${degree}\ncoeff_modulus: default\nplain_modulus: 20 bits`,
    `x = encrypt([${numbers(seed, 0).join(', ')}])`,
    `y = encrypt([${numbers(seed, 1).join(', ')}])`,
    `w = encode([${numbers(seed, 2).join(', ')}])`,
  ];
  for (let link = 1; link <= links; link += 1) {
    lines.push(
      'x = rotate_rows(x, 1)',
      'product = multiply(x, y)',
      'product = relinearize(product)',
      'term = add_plain(product, w)',
      `total = ${link === links ? last : 'add'}(${link === 1 ? 'y' : 'total'}, term)`,
    );
  }
  return `${lines.join('\n')}\noutput total\n`;
}

/** Makes the keys, and gives the function that runs the chain with the least that SEAL needs. */
export async function straightChain(steps: number): Promise<(seed: number) => bigint[]> {
  const seal = await loadSeal();
  const parameters = {
    scheme: 'bfv',
    degree: DEGREE,
    primes: defaultPrimes(DEGREE, 128),
    plainModulus: batchingPrime(DEGREE, 20),
  } as const;
  const { context, generator, encryptor, decryptor, evaluator } = createFixture(seal, parameters);
  const encoder = new seal.BatchEncoder(context);
  const relinKeys = generator.createRelinKeys();
  const galoisKeys = generator.createGaloisKeysWithSteps(Int32Array.of(1));
  const plain = new seal.Plaintext();
  const [x, y, term, total] = [
    new seal.Ciphertext(),
    new seal.Ciphertext(),
    new seal.Ciphertext(),
    new seal.Ciphertext(),
  ];
  const encode = (seed: number, input: number): void =>
    encoder.encode(BigInt64Array.from(numbers(seed, input), BigInt), plain);

  return (seed) => {
    encode(seed, 0);
    encryptor.encrypt(plain, x);
    encode(seed, 1);
    encryptor.encrypt(plain, y);
    encode(seed, 2);
    for (let link = 1; link < steps / 5; link += 1) {
      evaluator.rotateRowsInplace(x, 1, galoisKeys);
      evaluator.multiply(x, y, term);
      evaluator.relinearizeInplace(term, relinKeys);
      evaluator.addPlainInplace(term, plain);
      if (link === 1) evaluator.add(y, term, total);
      else evaluator.addInplace(total, term);
    }
    decryptor.decrypt(total, plain);
    const slots: unknown = encoder.decodeBigInt64(plain);
    return slots instanceof BigInt64Array ? [...slots.subarray(0, LENGTH)] : [];
  };
}
