import type { KeyKind, SealParameters } from '../parameters/model.ts';

export type SealKind = 'parameters' | KeyKind | 'plaintext' | 'ciphertext';

/** What a plaintext or ciphertext file says about itself, under known parameters. */
export interface StoredValue {
  kind: 'plaintext' | 'ciphertext';
  level: number | null;
  size: number | null;
  scale: number | null;
  ntt: boolean;
  /** BGV's correction factor; 1 elsewhere. */
  correctionFactor: bigint;
  /** Known where the wrapper holds it, as TenSEAL's does. */
  length: number | null;
  /** One checked SEAL object that node-seal 7 loads as it is. */
  bytes: Uint8Array;
}

export interface StoredKey {
  kind: KeyKind;
  /** The rotations that Galois keys hold; 0 is the column swap or conjugation. */
  galoisSteps: number[];
  /** The same keys by Galois element, with those that no single step names. */
  galoisElements: number[];
  /** One checked SEAL object that node-seal 7 loads as it is. */
  bytes: Uint8Array;
}

export interface StoredParameters extends SealParameters {
  /** The CKKS scale, where the wrapper holds one. */
  scale: number | null;
}

export type Compression = 'none' | 'zlib' | 'zstd';
export type Consumer = 'node-seal' | 'seal-cpp' | 'seal-python' | 'tenseal';

/** What lies around the SEAL objects of a file. */
export type Wrapper = 'none' | 'pyfhel-context' | 'tenseal-context' | 'tenseal-vector';
export type FileEncoding = 'binary' | 'base64' | 'armoured';

/** The parameters that an object was made under, found from the hash of them that it holds. */
export interface SourceParameters extends SealParameters {
  /** False where the chain may go on past `primes`: a ciphertext says nothing of the primes that it has lost. */
  complete: boolean;
  /** The security level whose default modulus this is. */
  preset: 128 | 192 | 256 | null;
}

export interface ObjectDescription {
  kind: SealKind;
  /** Another kind that the same bytes could be: a BGV ciphertext looks like a public key. */
  alternative: SealKind | null;
  /** SEAL's, as `4.1`. */
  version: string;
  compression: Compression;
  storedBytes: number;
  unpackedBytes: number;
  seeded: boolean;
  degree: number | null;
  primeCount: number | null;
  level: number | null;
  size: number | null;
  scale: number | null;
  ntt: boolean;
  length: number | null;
  galoisSteps: number[];
  galoisElements: number[];
  /** What a parameters object holds. For any other, what it was made under, where that could be found. */
  parameters: SourceParameters | null;
  /** Whether it can be used under the parameters that were given. Null where none were. */
  fits: boolean | null;
}

/** Plain data: it passes between workers as it is. */
export interface FileDescription {
  name: string;
  bytes: number;
  encoding: FileEncoding;
  wrapper: Wrapper;
  /** One, but for a TenSEAL context, or objects that were saved one after the other. */
  objects: ObjectDescription[];
}
