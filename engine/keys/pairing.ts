import type { Ciphertext } from 'node-seal';
import { galoisElement } from '../../formats/parameters/galois.ts';
import type { KeyKind } from '../../formats/parameters/model.ts';
import type { Context } from '../seal/context.ts';
import { isNoise } from '../seal/decryption.ts';
import { scoped } from '../seal/handles.ts';
import type { Keyring } from './keyring.ts';

/** Puts a zero through the ring's key or, as a control, through one made afresh from the secret key. */
type Trial = (context: Context, keys: Keyring, zero: Ciphertext, control: boolean) => void;

const trials: Readonly<Record<Exclude<KeyKind, 'secret'>, Trial>> = {
  public: ({ seal, handle }, keys, zero, control) =>
    scoped((own) => {
      const key = control ? own(keys.generator().createPublicKey()) : keys.publicKey();
      own(new seal.Encryptor(handle, key)).encryptZero(zero);
    }),
  relin: (context, keys, zero, control) =>
    scoped((own) => {
      trials.public(context, keys, zero, true);
      context.evaluator.squareInplace(zero);
      const key = control ? own(keys.generator().createRelinKeys()) : keys.relinKeys();
      context.evaluator.relinearizeInplace(zero, key);
    }),
  galois: (context, keys, zero, control) =>
    scoped((own) => {
      const steps = keys.galoisSteps();
      const [first] = steps;
      trials.public(context, keys, zero, true);
      if (first === undefined) return;
      const fresh = control ? own(keys.generator().createGaloisKeysWithSteps(Int32Array.of(first))) : null;
      // A file has a key for each step, and any one of them may be damaged.
      for (const step of steps) {
        const element = galoisElement(context.parameters.degree, fresh ? first : step);
        context.evaluator.applyGaloisInplace(zero, element, fresh ?? keys.galoisKeys(step));
      }
    }),
};

/**
 * The keys that belong to another secret key, or are damaged. SEAL takes any keys together, so each is tried. The control
 * keeps parameters that leave no room for the trial from being taken for a wrong key.
 */
export function foreignKeys(context: Context, keys: Keyring): KeyKind[] {
  if (!keys.has('secret') || keys.unreadable.size > 0) return [];
  const givesNoise = (trial: Trial, control: boolean): boolean =>
    scoped((own) => {
      const zero = own(context.newCiphertext());
      trial(context, keys, zero, control);
      return isNoise(context, keys.decryptor(), zero);
    });
  return (['public', 'relin', 'galois'] as const)
    .filter((kind) => keys.sources.files[kind] && keys.has(kind))
    .filter((kind) => givesNoise(trials[kind], false) && !givesNoise(trials[kind], true));
}
