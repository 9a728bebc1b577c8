import { Problem } from '../common/diagnostic.ts';
import { powMod } from './integers.ts';

/** These witnesses make the Miller-Rabin test exact below 2^64. */
const WITNESSES = [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n, 29n, 31n, 37n];

export function bitLength(value: bigint): number {
  return value === 0n ? 0 : (value < 0n ? -value : value).toString(2).length;
}

function passes(candidate: bigint, witness: bigint): boolean {
  let odd = candidate - 1n;
  while (odd % 2n === 0n) odd /= 2n;
  let power = powMod(witness, odd, candidate);
  if (power === 1n) return true;
  for (let exponent = odd; exponent < candidate - 1n; exponent *= 2n) {
    if (power === candidate - 1n) return true;
    power = (power * power) % candidate;
  }
  return false;
}

/** The plain modulus is asked about at every step. */
let lastPrime = 2n;

export function isPrime(candidate: bigint): boolean {
  if (candidate < 2n || candidate === lastPrime) return candidate === lastPrime;
  const divisor = WITNESSES.find((witness) => candidate % witness === 0n);
  const prime = divisor ? candidate === divisor : WITNESSES.every((witness) => passes(candidate, witness));
  if (prime) lastPrime = candidate;
  return prime;
}

const searches = new Map<string, { found: bigint[]; next: bigint }>();

/** The largest primes of a size that are 1 modulo twice the degree, largest first; fewer where there are no more. */
export function largestPrimes(degree: number, bits: number, count: number): bigint[] {
  const stride = BigInt(2 * degree);
  const key = `${degree} ${bits}`;
  const search = searches.get(key) ?? { found: [], next: ((2n ** BigInt(bits) - 1n) / stride) * stride + 1n };
  searches.set(key, search);
  for (
    const floor = 2n ** BigInt(bits - 1);
    search.found.length < count && search.next > floor;
    search.next -= stride
  ) {
    if (isPrime(search.next)) search.found.push(search.next);
  }
  return search.found.slice(0, count);
}

function tooFew(degree: number, bits: number, found: number, wanted: number): Problem {
  const have =
    found === 0
      ? `No ${bits}-bit prime is`
      : `${wanted} primes of ${bits} bits are asked for, but only ${found} of that size can be`;
  let enough = bits + 1;
  while (largestPrimes(degree, enough, wanted).length < wanted) enough += 1;
  const message = `${have} 1 modulo ${2 * degree} (twice the degree), as SEAL needs. The next size that works is ${enough} bits.`;
  return new Problem('invalid-parameters', message, { seal: 'failed to find enough qualifying primes' });
}

export function hasPrimes(degree: number, sizes: readonly number[]): boolean {
  return Map.groupBy(sizes, (size) => size)
    .entries()
    .every(([bits, { length }]) => largestPrimes(degree, bits, length).length === length);
}

/** SEAL's `CoeffModulus::Create`: primes of one size come in rising order. */
export function createPrimes(degree: number, sizes: readonly number[]): bigint[] {
  const left = new Map<number, bigint[]>();
  for (const [bits, uses] of Map.groupBy(sizes, (size) => size)) {
    const primes = largestPrimes(degree, bits, uses.length);
    if (primes.length < uses.length) throw tooFew(degree, bits, primes.length, uses.length);
    left.set(bits, primes);
  }
  return sizes.map((bits) => left.get(bits)?.pop() ?? 0n);
}

/** SEAL's `PlainModulus::Batching`. */
export function batchingPrime(degree: number, bits: number): bigint {
  return createPrimes(degree, [bits])[0] ?? 0n;
}

/** Whether it has twice the scale's bits, so that one rescale by it serves two products. */
export function isDoublePrime(prime: bigint, scale: number): boolean {
  return Math.abs(bitLength(prime) / 2 - Math.log2(scale)) <= 1;
}
