export type Scheme = 'bfv' | 'bgv' | 'ckks';
export type Security = 128 | 192 | 256 | 'none';
export type Integers = 'signed' | 'unsigned' | 'modular';
export type KeyKind = 'secret' | 'public' | 'relin' | 'galois';

/** What SEAL's `EncryptionParameters` holds. */
export interface SealParameters {
  scheme: Scheme;
  degree: number;
  /** In SEAL's order. Of two or more, the last is the special prime, which holds no data. */
  primes: bigint[];
  plainModulus: bigint | null;
}

export interface Parameters extends SealParameters {
  security: Security;
  /** CKKS: the scale that data is encoded at, unless a step says otherwise. */
  scale: number | null;
  integers: Integers;
  /** Which SEAL call gives these primes: `BFVDefault`, `CoeffModulus::Create` on their sizes, or none. */
  primesFrom: 'default' | 'bits' | 'values';
  /** `bits` where `PlainModulus::Batching` on its size gives the plain modulus. */
  plainModulusFrom: 'bits' | 'value';
}

export type ValueKind = 'cleartext' | 'plaintext' | 'ciphertext';

/** `constant` is one number, which reads the same as slots and as coefficients. */
export type Encoding = 'slots' | 'coefficients' | 'constant';

/** What a step's result is, known before it runs. Levels, parts and scales are exactly SEAL's. */
export interface ValueState {
  kind: ValueKind;
  /** How many values `output` reports. */
  length: number;
  encoding: Encoding;
  /** SEAL's chain index. Null for cleartext, and for a BFV or BGV plaintext that is not in NTT form. */
  level: number | null;
  /** The parts of a ciphertext. */
  size: number | null;
  scale: number | null;
  ntt: boolean;
}
