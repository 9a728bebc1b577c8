// Exact arithmetic on two lanes of doubles, for a modulus below 2^50. A fused multiply-add gives the rounding error
// of a product, so nothing is lost (van der Hoeven, Lecerf and Quintin, "Modular SIMD arithmetic in Mathemagix").
// Values are whole numbers of either sign, and every one stays below 2^53.

/** Set by the build. Where it is false, no code of this file's that needs a fused multiply-add is compiled. */
export const HAS_FUSED: bool = FUSED == 1;

/** Integers below this convert to doubles in two instructions. */
export const NARROW: u64 = 1 << 51;

/**
 * 1.5 * 2^52. Adding it to a number within ±2^51 rounds that number, and leaves it in the low bits.
 * A variable, and exported, because engines build a vector constant anew at each use within a loop.
 */
export let rounder: f64 = 6755399441055744;

/** Whether rows of n values modulo p go through the lanes. */
@inline
export function isQuick(p: u64, n: usize): bool {
  return p < 1 << 50 && n >= 16;
}

/** The residue of least magnitude, which halves the error of a quotient. */
@inline
export function centered(w: u64, p: u64): f64 {
  return f64(i64(select<u64>(w - p, w, w > p >> 1)));
}

@inline
export function toLanes(words: v128, round: v128): v128 {
  return f64x2.sub(i64x2.add(words, round), round);
}

/** Adds p to the integers that are negative. */
@inline
export function lift(x: v128, p: v128): v128 {
  return i64x2.add(x, v128.and(i32x4.shr_s(v128.shuffle<i32>(x, x, 1, 1, 3, 3), 31), p));
}

/** From within ±p to a word below p. `words` is p as integers. */
@inline
export function toWords(x: v128, words: v128, round: v128): v128 {
  return lift(i64x2.sub(f64x2.add(x, round), round), words);
}

/** x less the nearest multiple of p. */
@inline
export function reduce(x: v128, p: v128, inverse: v128, round: v128): v128 {
  return f64x2.relaxed_nmadd(f64x2.sub(f64x2.relaxed_madd(x, inverse, round), round), p, x);
}

/** Congruent to x * w, and within ±(p / 2 + |x * w| / 2^52). It needs |x * w / p| below 2^51. */
@inline
export function product(x: v128, w: v128, p: v128, inverse: v128, round: v128): v128 {
  const high = f64x2.mul(x, w);
  return f64x2.sub(reduce(high, p, inverse, round), f64x2.relaxed_nmadd(x, w, high));
}

/** Congruent to x * w + addend, and within ±p while |x * w / p| is at most 2^50. */
@inline
export function productPlus(x: v128, w: v128, addend: v128, p: v128, inverse: v128, round: v128): v128 {
  const high = f64x2.mul(x, w);
  const quotient = f64x2.sub(f64x2.relaxed_madd(f64x2.add(high, addend), inverse, round), round);
  return f64x2.add(f64x2.relaxed_nmadd(quotient, p, high), f64x2.sub(addend, f64x2.relaxed_nmadd(x, w, high)));
}
