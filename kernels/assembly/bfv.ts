// BFV's product (Bajard, Eynard, Hasan and Zucca, "A full RNS variant of FV like somewhat homomorphic encryption
// schemes"). It is computed on whole numbers, held modulo q and modulo auxiliary primes. Those numbers do not depend on
// which auxiliary primes hold them, so where SEAL takes 61-bit ones, this takes quick ones and gets the same result.
import { HAS_FUSED } from './lanes';
import { Ring, ringFor, ringOf } from './ring';
import { multiplyAdd, NONE, scale, scaleAdd } from './rows';
import { scratch } from './scratch';
import { allocate, Ciphertext, Level, Moduli, Modulus, Parameters } from './seal';
import { backward, forward } from './transform';
import { highProduct, inverse, LOW, negated, power, setModulus, shoupQuotient, times } from './words';

const AUXILIARY_BITS: u64 = HAS_FUSED ? 50 : 60;
const NO_PRIME: usize = usize.MAX_VALUE;

/** Each is 1 modulo 2^32 and has 3 for a non-residue, which proves it prime (Proth) and gives its roots of unity. */
@unmanaged
class Auxiliary extends Modulus {
  next: Auxiliary | null;
}

let largest: Auxiliary | null = null;

function auxiliaryBelow(limit: u64): Auxiliary {
  const m = changetype<Auxiliary>(allocate(offsetof<Auxiliary>()));
  m.next = null;
  do setModulus(m, (limit -= 1 << 32));
  while (limit % 3 != 2 || power(3, limit >> 1, m) != limit - 1);
  return m;
}

/** Enough that their product is at least four times any coefficient of the result, before it is reduced. */
function auxiliaryCount(parameters: Parameters, terms: usize): usize {
  let bits = 64 - clz(parameters.plainModulus.value * 2) + (64 - clz(u64(parameters.degree) * u64(terms)));
  for (let index: usize = 0; index < parameters.count; index++) bits += 64 - clz(parameters.primes.at(index).value);
  return usize(bits / AUXILIARY_BITS) + 1;
}

/** Copies them to `chosen`, leaving out any that is a prime of q. */
function chooseAuxiliary(chosen: Moduli, count: usize, parameters: Parameters): void {
  if (!largest) largest = auxiliaryBelow((1 << AUXILIARY_BITS) + 1);
  for (let m = changetype<Auxiliary>(largest), found: usize = 0; found < count; m = changetype<Auxiliary>(m.next)) {
    if (productOf(parameters.primes, parameters.count, NO_PRIME, m))
      memory.copy(changetype<usize>(chosen.at(found++)), changetype<usize>(m), offsetof<Modulus>());
    if (!m.next) m.next = auxiliaryBelow(m.value);
  }
}

function auxiliaryRing(m: Modulus, n: usize): Ring {
  return ringOf(m, n, power(3, (m.value >> 1) / n, m));
}

function productOf(primes: Moduli, count: usize, without: usize, m: Modulus): u64 {
  let product: u64 = 1;
  for (let index: usize = 0; index < count; index++) if (index != without) product = times(primes.at(index).value, product, m);
  return product;
}

/** Modulo 2^32, by Newton's iteration. */
function oddInverse(odd: u32): u32 {
  let result = odd;
  for (let step = 0; step < 4; step++) result *= 2 - odd * result;
  return result;
}

/** Gives a polynomial's rows modulo q and the auxiliary primes, transformed. `spare` has one row more than q has primes. */
function extend(out: usize, rows: usize, level: Level, auxiliary: Moduli, extra: usize, spare: usize): void {
  const parameters = level.parameters, n = parameters.degree, primes = parameters.primes, count = parameters.count;
  const rowBytes = n * 8, excess = spare + rowBytes * count;
  // The remainder sum of 2^32 times the value is off by a multiple of q, which its low 32 bits give away.
  for (let at = excess; at < excess + rowBytes; at += 8) store<u64>(at, 0x80000000);
  for (let index: usize = 0; index < count; index++) {
    const m = primes.at(index), term = spare + rowBytes * index, row = rows + rowBytes * index;
    scale(term, row, m.value, times(1 << 32, level.tool.base.inverses.at(index), m), 0, n, m);
    const weight = i64x2.splat(oddInverse(u32(0 - m.value)));
    for (let at: usize = 0; at < rowBytes; at += 16)
      v128.store(excess + at, i32x4.add(v128.load(excess + at), i32x4.mul(v128.load(term + at), weight)));
    forward(out + rowBytes * index, row, m.value, ringFor(level.tables.at(index)));
  }
  for (let to: usize = 0; to < extra; to++) {
    const m = auxiliary.at(to), row = out + rowBytes * (count + to), unit = inverse(1 << 32, m);
    const weight = times(productOf(primes, count, NO_PRIME, m), unit, m);
    scale(row, excess, LOW, weight, negated(times(1 << 31, weight, m), m), n, m);
    for (let from: usize = 0; from < count; from++)
      scaleAdd(row, spare + rowBytes * from, primes.at(from).value, times(productOf(primes, count, from, m), unit, m), row, n, m);
    forward(row, row, m.value, auxiliaryRing(m, n));
  }
}

/** From the rows of a product to those of floor(t / q times it) modulo q, less the remainder sum's excess as in SEAL. */
function scaleDown(out: usize, rows: usize, level: Level, auxiliary: Moduli, extra: usize, laps: usize): void {
  const parameters = level.parameters, n = parameters.degree, primes = parameters.primes, count = parameters.count;
  const rowBytes = n * 8, t = parameters.plainModulus.value;
  for (let index: usize = 0; index < count; index++) {
    const m = primes.at(index), row = rows + rowBytes * index;
    scale(row, row, m.value, times(t, level.tool.base.inverses.at(index), m), 0, n, m);
  }
  // Each auxiliary row becomes a term of the quotient's own remainder sum. `laps` adds up how often that sum goes round.
  memory.fill(laps, 0, rowBytes);
  for (let to: usize = 0; to < extra; to++) {
    const m = auxiliary.at(to), row = rows + rowBytes * (count + to);
    const unit = inverse(times(productOf(primes, count, NO_PRIME, m), productOf(auxiliary, extra, to, m), m), m);
    scale(row, row, m.value, times(t, unit, m), 0, n, m);
    for (let from: usize = 0; from < count; from++) {
      const weight = negated(times(productOf(primes, count, from, m), unit, m), m);
      scaleAdd(row, rows + rowBytes * from, primes.at(from).value, weight, row, n, m);
    }
    // In units of 2^-16 of a lap: the quotient is far from half a lap, so the top bits are enough.
    const share = u32((u64(1) << (AUXILIARY_BITS + 1)) / (m.value >> 15));
    for (let at: usize = 0; at < rowBytes; at += 16) {
      const top = i64x2.shr_u(v128.load(row + at), i32(AUXILIARY_BITS - 15));
      v128.store(laps + at, i64x2.add(v128.load(laps + at), i32x4.shr_u(i32x4.mul(top, i32x4.splat(share)), 15)));
    }
  }
  for (let at = laps; at < laps + rowBytes; at += 8) store<u64>(at, (load<u64>(at) + (1 << 15)) >> 16);
  for (let index: usize = 0; index < count; index++) {
    const m = primes.at(index), row = out + rowBytes * index;
    scale(row, laps, extra, negated(productOf(auxiliary, extra, NO_PRIME, m), m), 0, n, m);
    for (let from: usize = 0; from < extra; from++)
      scaleAdd(row, rows + rowBytes * (count + from), auxiliary.at(from).value, productOf(auxiliary, extra, from, m), row, n, m);
  }
}

/** `a` had `aSize` polynomials, and SEAL has made room in it for the product. `b` may be the same ciphertext. */
export function multiplyBfv(a: Ciphertext, aSize: usize, b: Ciphertext, bSize: usize, level: Level): void {
  const parameters = level.parameters, n = parameters.degree, count = parameters.count;
  const extra = auxiliaryCount(parameters, min(aSize, bSize)), rowBytes = n * 8, bytes = rowBytes * (count + extra);
  const product = scratch(bytes * (aSize + bSize + 1) + rowBytes + 48 * extra);
  const left = product + bytes, right = a == b ? left : left + bytes * aSize, laps = left + bytes * (aSize + bSize);
  const auxiliary = changetype<Moduli>(laps + rowBytes);
  chooseAuxiliary(auxiliary, extra, parameters);
  for (let part: usize = 0; part < aSize; part++) extend(left + bytes * part, a.row(part, 0), level, auxiliary, extra, product);
  if (a != b)
    for (let part: usize = 0; part < bSize; part++) extend(right + bytes * part, b.row(part, 0), level, auxiliary, extra, product);

  for (let part: usize = 0; part < aSize + bSize - 1; part++) {
    const first: usize = part < bSize ? 0 : part - bSize + 1;
    for (let index: usize = 0; index < count + extra; index++) {
      const ring = index < count ? ringFor(level.tables.at(index)) : auxiliaryRing(auxiliary.at(index - count), n);
      const at = rowBytes * index, row = product + at;
      for (let term = first; term <= min(part, aSize - 1); term++)
        multiplyAdd(row, left + bytes * term + at, right + bytes * (part - term) + at, term == first ? NONE : row, n, ring);
      backward(row, row, ring);
    }
    scaleDown(a.row(part, 0), product, level, auxiliary, extra, laps);
  }
}

/** Adds round(q / t times a plaintext) to rows of degree n. */
export function addScaledPlain(length: usize, plain: usize, level: Level, rows: usize, n: usize): void {
  const parameters = level.parameters, t = parameters.plainModulus.value, remainder = level.remainder;
  const quotient = shoupQuotient(remainder, parameters.plainModulus);
  // A plaintext may have any length, and the rows come in pairs of words.
  const even = (length + 1) & ~1, values = scratch(16 * even), fractions = values + 8 * even;
  for (let at: usize = 0; at < 8 * even; at += 8) {
    const value = at < 8 * length ? load<u64>(plain + at) : 0;
    const guess = highProduct(value, quotient), rest = value * remainder - guess * t + ((t + 1) >> 1);
    store<u64>(values + at, value);
    store<u64>(fractions + at, guess + u64(rest >= t) + u64(rest >= 2 * t));
  }
  for (let index: usize = 0; index < parameters.count; index++) {
    const m = parameters.primes.at(index), row = rows + 8 * n * index;
    scaleAdd(row, values, t, level.delta.at(index), row, even, m);
    scaleAdd(row, fractions, t, 1, row, even, m);
  }
}
