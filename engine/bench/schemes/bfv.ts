import type { Ciphertext } from 'node-seal';
import { keyBytes } from '../../../formats/parameters/facts.ts';
import type { SealParameters } from '../../../formats/parameters/model.ts';
import { batchingPrime } from '../../../formats/parameters/primes.ts';
import { defaultPrimes } from '../../../formats/parameters/tables.ts';
import { BFV_DEGREE, FACTOR } from '../contenders.ts';
import type { Seal } from '../../seal/load.ts';
import { createFixture } from '../fixture.ts';
import type { Contender } from './contender.ts';

const ROW = BFV_DEGREE / 2;
const MAX_CIPHERTEXTS = 4096;

/** The rotations that bring the total of the first slots into slot 0. Step 0 swaps the rows. */
function foldingSteps(slots: number): number[] {
  const steps: number[] = [];
  for (let step = 1; step < Math.min(slots, ROW); step *= 2) steps.push(step);
  return slots > ROW ? [...steps, 0] : steps;
}

/** `width` numbers go into each ciphertext: 1, or all the slots. Nothing else differs between the two. */
export function bfv(seal: Seal, width: number): Contender<Ciphertext[], Ciphertext> {
  const parameters: SealParameters = {
    scheme: 'bfv',
    degree: BFV_DEGREE,
    primes: defaultPrimes(BFV_DEGREE, 128),
    plainModulus: batchingPrime(BFV_DEGREE, 25),
  };
  const { context, generator, encryptor, decryptor, evaluator, savedBytes } = createFixture(seal, parameters);
  const encoder = new seal.BatchEncoder(context);
  const galoisKeys = generator.createGaloisKeysWithSteps(Int32Array.from(foldingSteps(width)));
  const [plain, factor] = [new seal.Plaintext(), new seal.Plaintext()];
  encoder.encode(new BigUint64Array(BFV_DEGREE).fill(BigInt(FACTOR)), factor);
  const [total, turned] = [new seal.Ciphertext(), new seal.Ciphertext()];
  const pool: Ciphertext[] = [];

  return {
    maxCount: MAX_CIPHERTEXTS * width,
    encrypt: (numbers) =>
      Array.from({ length: Math.ceil(numbers.length / width) }, (_, index) => {
        const sealed = (pool[index] ??= new seal.Ciphertext());
        encoder.encode(
          BigUint64Array.from(numbers.subarray(index * width, (index + 1) * width), BigInt),
          plain,
        );
        encryptor.encrypt(plain, sealed);
        return sealed;
      }),
    compute(sealed, count) {
      sealed.forEach((part, index) => (index === 0 ? total.assign(part) : evaluator.addInplace(total, part)));
      for (const step of foldingSteps(Math.min(count, width))) {
        if (step === 0) evaluator.rotateColumns(total, galoisKeys, turned);
        else evaluator.rotateRows(total, step, galoisKeys, turned);
        evaluator.addInplace(total, turned);
      }
      evaluator.multiplyPlainInplace(total, factor);
      return total;
    },
    decrypt(sealed) {
      decryptor.decrypt(sealed, plain);
      const slots: unknown = encoder.decodeBigUint64(plain);
      return slots instanceof BigUint64Array ? Number(slots[0]) : NaN;
    },
    bytes: (sealed) => sealed.reduce((sum, part) => sum + savedBytes(part), 0),
    keyBytes(count) {
      const rotations = foldingSteps(Math.min(count, width)).length;
      return keyBytes(parameters, 'public') + (rotations > 0 ? keyBytes(parameters, 'galois', rotations) : 0);
    },
  };
}
