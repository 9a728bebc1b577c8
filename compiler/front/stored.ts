import { slotCount } from '../../formats/parameters/facts.ts';
import { describeFile } from '../../formats/seal/describe.ts';
import type { Scope } from './scope.ts';

interface Stored {
  kind: 'plaintext' | 'ciphertext';
  length: number;
  scale: number | undefined;
}

/** What a file for `load` holds, as far as that shows without parameters. Whether it fits them is checked later. */
export function peekFile(
  { scheme, surroundings: { degree } }: Scope,
  name: string,
  bytes: Uint8Array,
): Stored {
  const { objects } = describeFile(name, bytes);
  const object = objects.find(({ kind }) => kind === 'ciphertext' || kind === 'plaintext') ?? objects.at(-1);
  const slots = slotCount({ scheme, degree: degree ?? object?.degree ?? 1024 });
  const scale = scheme === 'ckks' ? object?.scale : null;
  return {
    kind: object?.kind === 'plaintext' ? 'plaintext' : 'ciphertext',
    length: object?.length ?? slots,
    scale: scale ?? undefined,
  };
}
