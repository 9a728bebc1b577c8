import { Problem } from '../formats/common/diagnostic.ts';
import { MOST_COMPRESSED_BYTES } from '../formats/common/file-limits.ts';
import { keyBytes } from '../formats/parameters/facts.ts';
import type { KeyKind } from '../formats/parameters/model.ts';
import type { Compression } from '../formats/seal/model.ts';
import { saveFor } from '../formats/seal/write.ts';
import type { Node } from './execution/graph.ts';
import type { Machine } from './execution/machine.ts';
import { asPlaintext } from './execution/values.ts';
import { withHiddenSlots } from './hide.ts';
import { joinGaloisFiles } from './keys/galois-file.ts';
import { KEY_NAMES } from './keys/sources.ts';
import type { Hiding, SaveOptions } from './report.ts';
import { plainBytes, scoped } from './seal/handles.ts';

function saveGalois({ context, keys }: Machine, compression: Compression, seeded: boolean): Uint8Array {
  const { seal, parameters } = context;
  const steps = keys.galoisSteps();
  const isLarge = keyBytes(parameters, 'galois', steps.length) > MOST_COMPRESSED_BYTES;
  const saveSeeded = (some: readonly number[], mode: Compression): Uint8Array =>
    scoped((own) =>
      context.save(own(keys.generator().createGaloisKeysSerializableWithSteps(Int32Array.from(some))), mode),
    );
  if (!keys.makes('galois')) return context.save(keys.galoisKeys(0), isLarge ? 'none' : compression);
  const asItIs = compression === 'none' || isLarge;
  if (seeded && !asItIs) return saveSeeded(steps, compression);
  const joined = joinGaloisFiles(parameters.degree, steps, (step) =>
    seeded ? saveSeeded([step], 'none') : context.save(keys.galoisKeys(step)),
  );
  if (asItIs) return joined;
  return scoped((own) => {
    const all = own(new seal.GaloisKeys());
    all.loadFromArray(context.handle, plainBytes(joined));
    return context.save(all, compression);
  });
}

/** Only keys that are made here can be seeded: a seeded key is a new one, for the same secret key. */
export function saveKey(
  machine: Machine,
  kind: KeyKind,
  compression: Compression = 'none',
  seeded = false,
): Uint8Array {
  const { context, keys } = machine;
  const afresh = seeded && keys.has('secret') && !machine.foreign.includes(kind);
  return scoped((own) => {
    switch (kind) {
      case 'secret':
        return context.save(keys.secretKey(), compression);
      case 'public':
        return context.save(
          afresh ? own(keys.generator().createPublicKeySerializable()) : keys.publicKey(),
          compression,
        );
      case 'relin':
        return context.save(
          afresh ? own(keys.generator().createRelinKeysSerializable()) : keys.relinKeys(),
          compression,
        );
      case 'galois':
        return saveGalois(machine, compression, afresh);
    }
  });
}

export function keyFile(machine: Machine, kind: KeyKind, options: SaveOptions): Uint8Array {
  const { keys, context } = machine;
  const canMake = kind === 'relin' && keys.has(kind) && context.handle.usingKeyswitching();
  if (!keys.state(kind).present && !canMake)
    throw new Problem('missing-key', `The last run had no ${KEY_NAMES[kind]} to save.`);
  return saveFor(options, (compression) => saveKey(machine, kind, compression, options.seeded));
}

export function parametersFile({ context }: Machine, options: SaveOptions): Uint8Array {
  return saveFor(options, (compression) =>
    scoped((own) => context.save(own(own(context.handle.keyContextData()).parms()), compression)),
  );
}

/** A symmetric encryption is seeded by making it again, which SEAL does at its plaintext's level only. */
function seedablePlaintext({ context }: Machine, { step, operands: [plain] }: Node): Node | null {
  if (step.op !== 'encrypt_symmetric' || !plain) return null;
  return (plain.step.result.level ?? context.top) === step.result.level ? plain : null;
}

export function valueFile(machine: Machine, node: Node, options: SaveOptions, hiding?: Hiding): Uint8Array {
  const { context, keys, values } = machine;
  const plain = options.seeded ? seedablePlaintext(machine, node) : null;
  return saveFor(options, (compression) =>
    scoped((own) => {
      const value = values.get(plain ?? node);
      if (value.kind === 'cleartext')
        throw new Problem(
          'wrong-type',
          `${node.step.label} is cleartext, which has no SEAL file. Save it as CSV or JSON.`,
        );
      if (hiding && value.kind === 'ciphertext')
        return context.save(own(withHiddenSlots(context, value.handle, node.step, hiding)), compression);
      if (!plain) return context.save(value.handle, compression);
      const seeded = own(keys.encryptor('secret').encryptSymmetricSerializable(asPlaintext(value)));
      return context.save(seeded, compression);
    }),
  );
}
