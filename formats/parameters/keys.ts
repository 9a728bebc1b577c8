import type { KeyKind } from './model.ts';

export const KEY_KINDS: readonly KeyKind[] = ['secret', 'public', 'relin', 'galois'];

/** What must outlive a worker. Keys that are not here are made again from the secret key. */
export interface KeySet {
  /** The parameters that the keys were made under: `fingerprint(parameters)`. */
  fingerprint: string;
  /** SEAL files. Relinearization and Galois keys are here only when they cannot be made again. */
  bytes: Partial<Record<KeyKind, Uint8Array>>;
  /** Keys that the user removed. They are not made again until asked for. */
  removed: KeyKind[];
  /** Keys to make although the script does not need them. */
  extra: { relin: boolean; galois: number[] | 'all' };
}
