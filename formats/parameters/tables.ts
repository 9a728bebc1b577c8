import type { Security } from './model.ts';

export const DEGREES = [1024, 2048, 4096, 8192, 16384, 32768] as const;
export const MAX_DEGREE = 32768;
export const MAX_PRIME_BITS = 60;
export const MAX_PRIMES = 64;

type SecurityBits = Exclude<Security, 'none'>;

/** The HomomorphicEncryption.org bounds for a ternary secret, as SEAL enforces them, in the order of DEGREES. */
const MAX_BITS: Readonly<Record<SecurityBits, readonly number[]>> = {
  128: [27, 54, 109, 218, 438, 881],
  192: [19, 37, 75, 152, 305, 611],
  256: [14, 29, 58, 118, 237, 476],
};

/** What SEAL's BFVDefault returns. It is a table there too: no search gives these primes in this order. */
const DEFAULT_PRIMES: Readonly<Record<SecurityBits, readonly (readonly bigint[])[]>> = {
  128: [
    [0x7e00001n],
    [0x3fffffff000001n],
    [0xffffee001n, 0xffffc4001n, 0x1ffffe0001n],
    [0x7fffffd8001n, 0x7fffffc8001n, 0xfffffffc001n, 0xffffff6c001n, 0xfffffebc001n],
    [
      0xfffffffd8001n,
      0xfffffffa0001n,
      0xfffffff00001n,
      0x1fffffff68001n,
      0x1fffffff50001n,
      0x1ffffffee8001n,
      0x1ffffffea0001n,
      0x1ffffffe88001n,
      0x1ffffffe48001n,
    ],
    [
      0x7fffffffe90001n,
      0x7fffffffbf0001n,
      0x7fffffffbd0001n,
      0x7fffffffba0001n,
      0x7fffffffaa0001n,
      0x7fffffffa50001n,
      0x7fffffff9f0001n,
      0x7fffffff7e0001n,
      0x7fffffff770001n,
      0x7fffffff380001n,
      0x7fffffff330001n,
      0x7fffffff2d0001n,
      0x7fffffff170001n,
      0x7fffffff150001n,
      0x7ffffffef00001n,
      0xfffffffff70001n,
    ],
  ],
  192: [
    [0x7f001n],
    [0x1ffffc0001n],
    [0x1ffc001n, 0x1fce001n, 0x1fc0001n],
    [0x3ffffac001n, 0x3ffff54001n, 0x3ffff48001n, 0x3ffff28001n],
    [
      0x3ffffffdf0001n,
      0x3ffffffd48001n,
      0x3ffffffd20001n,
      0x3ffffffd18001n,
      0x3ffffffcd0001n,
      0x3ffffffc70001n,
    ],
    [
      0x3fffffffd60001n,
      0x3fffffffca0001n,
      0x3fffffff6d0001n,
      0x3fffffff5d0001n,
      0x3fffffff550001n,
      0x7fffffffe90001n,
      0x7fffffffbf0001n,
      0x7fffffffbd0001n,
      0x7fffffffba0001n,
      0x7fffffffaa0001n,
      0x7fffffffa50001n,
    ],
  ],
  256: [
    [0x3001n],
    [0x1ffc0001n],
    [0x3ffffffff040001n],
    [0x7ffffec001n, 0x7ffffb0001n, 0xfffffdc001n],
    [0x7ffffffc8001n, 0x7ffffff00001n, 0x7fffffe70001n, 0xfffffffd8001n, 0xfffffffa0001n],
    [
      0xffffffff00001n,
      0x1fffffffe30001n,
      0x1fffffffd80001n,
      0x1fffffffd10001n,
      0x1fffffffc50001n,
      0x1fffffffbf0001n,
      0x1fffffffb90001n,
      0x1fffffffb60001n,
      0x1fffffffa50001n,
    ],
  ],
};

export function isDegree(degree: number): boolean {
  return DEGREES.some((known) => known === degree);
}

/** Infinity under `security: none`. */
export function maxModulusBits(degree: number, security: Security): number {
  return security === 'none' ? Infinity : (MAX_BITS[security][Math.log2(degree) - 10] ?? 0);
}

/** SEAL has no default without security, so `none` gets that of 128 bits. */
export function defaultPrimes(degree: number, security: Security): bigint[] {
  return [...(DEFAULT_PRIMES[security === 'none' ? 128 : security][Math.log2(degree) - 10] ?? [])];
}
