// A row is a polynomial modulo one number: n words, n even. Every function here gives fully reduced words,
// and may write over a row that it reads.
import { centered, HAS_FUSED, isQuick, lift, NARROW, productPlus, rounder, toLanes, toWords } from './lanes';
import { Modulus } from './seal';
import { barrettProduct, barrettRatio, foldFully, LOW, shoupProduct, shoupQuotient, times } from './words';

/** In place of a row to add. */
export const NONE: usize = 0;

@inline
function scaleLanes(out: usize, a: usize, w: u64, addend: usize, constant: u64, n: usize, m: Modulus, isWide: bool): void {
  const p = f64x2.splat(f64(m.value)), inverse = f64x2.splat(1 / f64(m.value));
  const words = i64x2.splat(m.value), round = f64x2.splat(rounder), fixed = i64x2.splat(constant);
  const factor = f64x2.splat(centered(w, m.value));
  const upperFactor = isWide ? f64x2.splat(centered(times(1 << 32, w, m), m.value)) : factor;
  for (let at: usize = 0; at < 8 * n; at += 16) {
    let x = v128.load(a + at);
    let sum = toLanes(addend ? v128.load(addend + at) : fixed, round);
    if (isWide) {
      sum = productPlus(toLanes(i64x2.shr_u(x, 32), round), upperFactor, sum, p, inverse, round);
      x = i64x2.shr_u(i64x2.shl(x, 32), 32);
    }
    v128.store(out + at, toWords(productPlus(toLanes(x, round), factor, sum, p, inverse, round), words, round));
  }
}

function scaleOnto(out: usize, a: usize, bound: u64, w: u64, addend: usize, constant: u64, n: usize, m: Modulus): void {
  const p = m.value;
  if (HAS_FUSED) if (isQuick(p, n)) {
    if (bound <= NARROW) scaleLanes(out, a, w, addend, constant, n, m, false);
    else scaleLanes(out, a, w, addend, constant, n, m, true);
    return;
  }
  const quotient = shoupQuotient(w, m), high = quotient >> 32, low = quotient & LOW;
  for (let at: usize = 0; at < 8 * n; at += 8) {
    const sum = shoupProduct(load<u64>(a + at), w, high, low, p) + (addend ? load<u64>(addend + at) : constant);
    store<u64>(out + at, foldFully(sum, p));
  }
}

/** out = a * w + constant. The words of `a` need not be reduced: they are at most `bound`. */
@inline
export function scale(out: usize, a: usize, bound: u64, w: u64, constant: u64, n: usize, m: Modulus): void {
  scaleOnto(out, a, bound, w, NONE, constant, n, m);
}

/** out = a * w + addend, likewise. */
@inline
export function scaleAdd(out: usize, a: usize, bound: u64, w: u64, addend: usize, n: usize, m: Modulus): void {
  scaleOnto(out, a, bound, w, addend, 0, n, m);
}

/** out = a * b + addend, word by word. */
export function multiplyAdd(out: usize, a: usize, b: usize, addend: usize, n: usize, m: Modulus): void {
  const value = m.value;
  if (HAS_FUSED) if (isQuick(value, n)) {
    const p = f64x2.splat(f64(value)), inverse = f64x2.splat(1 / f64(value));
    const words = i64x2.splat(value), round = f64x2.splat(rounder);
    for (let at: usize = 0; at < 8 * n; at += 16) {
      const x = toLanes(v128.load(a + at), round), y = toLanes(v128.load(b + at), round);
      const sum = addend ? toLanes(v128.load(addend + at), round) : f64x2.splat(0);
      v128.store(out + at, toWords(productPlus(x, y, sum, p, inverse, round), words, round));
    }
    return;
  }
  const ratio = barrettRatio(m), high = ratio >> 32, low = ratio & LOW, shift = 62 - clz(value);
  for (let at: usize = 0; at < 8 * n; at += 8) {
    let sum = barrettProduct(load<u64>(a + at), load<u64>(b + at), high, low, shift, value);
    if (addend) sum += load<u64>(addend + at);
    store<u64>(out + at, foldFully(sum, value));
  }
}

export function add(out: usize, a: usize, b: usize, n: usize, m: Modulus): void {
  const p = i64x2.splat(m.value);
  for (let at: usize = 0; at < 8 * n; at += 16)
    v128.store(out + at, lift(i64x2.sub(i64x2.add(v128.load(a + at), v128.load(b + at)), p), p));
}

export function subtract(out: usize, a: usize, b: usize, n: usize, m: Modulus): void {
  const p = i64x2.splat(m.value);
  for (let at: usize = 0; at < 8 * n; at += 16) v128.store(out + at, lift(i64x2.sub(v128.load(a + at), v128.load(b + at)), p));
}
