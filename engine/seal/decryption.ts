import type { Ciphertext, Decryptor, Plaintext } from 'node-seal';
import { modulusLog } from '../../formats/parameters/facts.ts';
import type { SealParameters } from '../../formats/parameters/model.ts';
import type { Context } from './context.ts';
import { decode, type Decoded } from './encoding.ts';
import { filled, scoped } from './handles.ts';

/** SEAL decrypts BFV out of NTT form only, and the others in it only. */
function inUsualForm<T>(context: Context, ciphertext: Ciphertext, work: (usual: Ciphertext) => T): T {
  const ntt = ciphertext.isNttForm();
  if (ntt === (context.parameters.scheme !== 'bfv')) return work(ciphertext);
  return scoped((own) => {
    const copy = own(context.newCiphertext());
    if (ntt) context.evaluator.cipherTransformFromNtt(ciphertext, copy);
    else context.evaluator.cipherTransformToNtt(ciphertext, copy);
    return work(copy);
  });
}

export function decrypt(context: Context, decryptor: Decryptor, ciphertext: Ciphertext): Plaintext {
  return inUsualForm(context, ciphertext, (usual) =>
    filled(context.newPlaintext(), (plain) => decryptor.decrypt(usual, plain)),
  );
}

export function noiseBudget(context: Context, decryptor: Decryptor, ciphertext: Ciphertext): number {
  return inUsualForm(context, ciphertext, (usual) => decryptor.invariantNoiseBudget(usual));
}

/**
 * Whether CKKS slots are what random coefficients decode to: those have a mean magnitude of q·√n / 6 over
 * the scale, many times what a value that fits the modulus has.
 */
export function looksRandom(
  parameters: SealParameters,
  slots: Decoded,
  level: number,
  scale: number,
): boolean {
  let mean = 0;
  for (const slot of slots) mean += Math.abs(Number(slot)) / slots.length;
  const bound = modulusLog(parameters, level) + Math.log2(Math.sqrt(parameters.degree) / 12 / scale);
  return !(Math.log2(mean) < bound);
}

export function isNoise(context: Context, decryptor: Decryptor, ciphertext: Ciphertext): boolean {
  if (context.parameters.scheme !== 'ckks') return noiseBudget(context, decryptor, ciphertext) === 0;
  const slots = scoped((own) => decode(context, own(decrypt(context, decryptor, ciphertext)), 'slots'));
  return looksRandom(context.parameters, slots, context.levelOf(ciphertext), ciphertext.scale());
}
