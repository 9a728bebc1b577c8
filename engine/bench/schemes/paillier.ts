import { bytesToNumberBE, randomBytes } from '@noble/ciphers/utils.js';
import { PrivateKey, PublicKey } from 'paillier-bigint';
import { powMod } from '../../../formats/parameters/integers.ts';
import { isPrime } from '../../../formats/parameters/primes.ts';
import { FACTOR } from '../contenders.ts';
import type { Contender } from './contender.ts';

const SIEVE = Array.from({ length: 5000 }, (_, index) => BigInt(2 * index + 3));

/**
 * The library's own search starts again whenever a product comes out a bit short, and took ten times as long
 * as this. With the two top bits set, the product of two primes always has its full size.
 */
function randomPrime(bits: number): bigint {
  for (;;) {
    const candidate = bytesToNumberBE(randomBytes(bits / 8)) | (3n << BigInt(bits - 2)) | 1n;
    if (SIEVE.every((divisor) => candidate % divisor !== 0n) && isPrime(candidate)) return candidate;
  }
}

export function paillier(bits: number): Contender<bigint[], bigint> {
  const [p, q] = [randomPrime(bits / 2), randomPrime(bits / 2)];
  const n = p * q;
  const phi = (p - 1n) * (q - 1n);
  // With n + 1 as the generator, the private key is phi and its inverse modulo n.
  const publicKey = new PublicKey(n, n + 1n);
  const privateKey = new PrivateKey(phi, powMod(phi, phi - 1n, n), publicKey, p, q);
  return {
    encrypt: (numbers) => Array.from(numbers, (value) => publicKey.encrypt(BigInt(value))),
    compute: (sealed) => publicKey.multiply(publicKey.addition(...sealed), FACTOR),
    decrypt: (total) => Number(privateKey.decrypt(total)),
    bytes: (sealed) => (sealed.length * 2 * bits) / 8,
    keyBytes: () => bits / 8,
  };
}
