import type { SealParameters } from '../parameters/model.ts';
import { bitLength } from '../parameters/primes.ts';
import type { SealKind, SourceParameters } from './model.ts';

/** Each kind as a sentence names it. */
export const KIND_NAMES: Readonly<Record<SealKind, string>> = {
  parameters: 'parameters',
  secret: 'a secret key',
  public: 'a public key',
  relin: 'relinearization keys',
  galois: 'Galois keys',
  plaintext: 'a plaintext',
  ciphertext: 'a ciphertext',
};

export function describeParameters(parameters: SealParameters & Partial<SourceParameters>): string {
  const { scheme, degree, primes, plainModulus, complete = true, preset } = parameters;
  const sizes = `primes of [${primes.map(bitLength).join(', ')}${complete ? '' : ', …'}] bits`;
  const chain = preset ? `${sizes} (SEAL's default for ${preset}-bit security)` : sizes;
  const plain = plainModulus === null ? '' : `, plain modulus ${plainModulus}`;
  return `${scheme.toUpperCase()}, degree ${degree}, ${chain}${plain}`;
}
