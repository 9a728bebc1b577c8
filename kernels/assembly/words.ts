// Arithmetic on 64-bit words, for any modulus below 2^61. WebAssembly gives only the low half of a product.
import { Modulus } from './seal';

export const LOW: u64 = 0xffffffff;

export function highProduct(a: u64, b: u64): u64 {
  const first = (a >> 32) * (b & LOW) + (((a & LOW) * (b & LOW)) >> 32);
  const second = (a & LOW) * (b >> 32) + (first & LOW);
  return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
}

/** The high half of a product from three multiplications, too small by at most 2. `b` comes in halves. */
@inline
function roughHighProduct(a: u64, bHigh: u64, bLow: u64): u64 {
  const aHigh = a >> 32;
  return aHigh * bHigh + ((aHigh * bLow) >> 32) + ((u64(u32(a)) * bHigh) >> 32);
}

/** From below twice the bound to below the bound. */
@inline
export function fold(x: u64, bound: u64): u64 {
  return select<u64>(x, x - bound, x < bound);
}

/** From below 8p to below p. */
@inline
export function foldFully(x: u64, p: u64): u64 {
  return fold(fold(fold(x, p << 2), p << 1), p);
}

/** floor(w * 2^64 / p) for w below p: what `shoupProduct` needs to know of a fixed factor. */
export function shoupQuotient(w: u64, m: Modulus): u64 {
  const guess = w * m.ratioHigh + highProduct(w, m.ratioLow);
  return guess + u64(0 - guess * m.value >= m.value);
}

/** Congruent to a * w and below 4p, for any a (Shoup's method, with a rough quotient). */
@inline
export function shoupProduct(a: u64, w: u64, quotientHigh: u64, quotientLow: u64, p: u64): u64 {
  return a * w - roughHighProduct(a, quotientHigh, quotientLow) * p;
}

/** floor(2^(62 + bits) / p), where p has that many bits. */
export function barrettRatio(m: Modulus): u64 {
  const shift = 2 + clz(m.value);
  return (m.ratioHigh << (64 - shift)) | (m.ratioLow >> shift);
}

/** Congruent to a * b and below 5p, for a and b below p (Barrett's method). `shift` is p's bits less 2. */
@inline
export function barrettProduct(a: u64, b: u64, ratioHigh: u64, ratioLow: u64, shift: u64, p: u64): u64 {
  const aLow = u64(u32(a)), bLow = u64(u32(b));
  const middle = (a >> 32) * bLow + aLow * (b >> 32);
  const bottom = aLow * bLow;
  const high = (a >> 32) * (b >> 32) + ((middle + (bottom >> 32)) >> 32);
  const low = bottom + (middle << 32);
  return low - roughHighProduct((high << (64 - shift)) | (low >> shift), ratioHigh, ratioLow) * p;
}

// The rest works out constants, so it is short rather than quick.

/** For any a, and b below the modulus. */
export function times(a: u64, b: u64, m: Modulus): u64 {
  return fold(a * b - highProduct(a, shoupQuotient(b, m)) * m.value, m.value);
}

export function negated(a: u64, m: Modulus): u64 {
  return fold(m.value - a, m.value);
}

export function power(base: u64, exponent: u64, m: Modulus): u64 {
  let result: u64 = 1;
  for (base %= m.value; exponent; exponent >>= 1) {
    if (exponent & 1) result = times(result, base, m);
    base = times(base, base, m);
  }
  return result;
}

/** By Euclid's algorithm. */
export function inverse(a: u64, m: Modulus): u64 {
  let rest = m.value, nextRest = a % rest;
  let factor: i64 = 0, nextFactor: i64 = 1;
  while (nextRest) {
    const quotient = rest / nextRest;
    const newRest = rest - quotient * nextRest, newFactor = factor - i64(quotient) * nextFactor;
    rest = nextRest;
    factor = nextFactor;
    nextRest = newRest;
    nextFactor = newFactor;
  }
  return fold(u64(factor) + m.value, m.value);
}

/** For an odd value. */
export function setModulus(m: Modulus, value: u64): void {
  m.value = value;
  m.ratioHigh = u64.MAX_VALUE / value;
  let rest = 0 - m.ratioHigh * value, low: u64 = 0;
  for (let bit = 0; bit < 64; bit++) {
    low = (low << 1) | u64(rest << 1 >= value);
    rest = fold(rest << 1, value);
  }
  m.ratioLow = low;
}

/** A bit for each prime up to 37. */
const BASES: u64 = 0x20a08a28ac;

/**
 * For an odd value with no factor below 17. Miller and Rabin's test to the prime bases up to 37 has no liar
 * below 2^64. SEAL draws 40 bases, each with calls to the system's generator, for dozens of primes in a context.
 */
export function isPrime(m: Modulus): bool {
  const last = m.value - 1, twos = ctz(last);
  for (let bases: u64 = BASES; bases && ctz(bases) < m.value; bases &= bases - 1) {
    let x = power(ctz(bases), last >> twos, m);
    if (x == 1) continue;
    for (let round: u64 = 1; round < twos && x != last; round++) x = times(x, x, m);
    if (x != last) return false;
  }
  return true;
}
