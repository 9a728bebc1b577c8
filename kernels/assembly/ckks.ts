// The CKKS encoder's inner loops. A vector is one complex number. Each double goes through the same roundings as in
// SEAL, with nothing fused, so the results are equal to the bit. A kernel that returns false has done nothing,
// and SEAL's own loop runs.
import { scale } from './rows';
import { scratch } from './scratch';
import { Level } from './seal';
import { negated } from './words';

/** No sum overflows from here, so C++'s rules for infinite products never apply. */
const TAME: f64 = 1e150;

function isTame(values: usize, n: usize): bool {
  const limit = f64x2.splat(TAME);
  let all = f64x2.eq(limit, limit);
  for (let at = values; at < values + 16 * n; at += 16) all = v128.and(all, f64x2.lt(f64x2.abs(v128.load(at)), limit));
  return i64x2.all_true(all);
}

/** A root's imaginary part, as `times` takes it. */
@inline
function crossed(root: usize): v128 {
  const imaginary = load<f64>(root, 8);
  return f64x2.replace_lane(f64x2.splat(-imaginary), 1, imaginary);
}

@inline
function times(x: v128, real: v128, cross: v128): v128 {
  return f64x2.add(f64x2.mul(x, real), f64x2.mul(v128.shuffle<f64>(x, x, 1, 0), cross));
}

/** From slots to coefficients, times `factor`. */
export function slotsToCoefficients(values: usize, n: usize, roots: usize, factor: f64): bool {
  if (!(factor < TAME) || !isTame(values, n)) return false;
  const end = values + 16 * n, half = n * 8;
  for (let gap: usize = 16; gap < half; gap <<= 1) {
    for (let at = values; at < end; at += gap) {
      roots += 16;
      const real = v128.load64_splat(roots), cross = crossed(roots), stop = at + gap;
      do {
        const x = v128.load(at), y = v128.load(at + gap);
        v128.store(at, f64x2.add(x, y));
        v128.store(at + gap, times(f64x2.sub(x, y), real, cross));
        at += 16;
      } while (at != stop);
    }
  }
  const both = f64x2.splat(factor);
  const real = f64x2.mul(v128.load64_splat(roots + 16), both), cross = f64x2.mul(crossed(roots + 16), both);
  for (let at = values; at < values + half; at += 16) {
    const x = v128.load(at), y = v128.load(at + half);
    v128.store(at, f64x2.mul(f64x2.add(x, y), both));
    v128.store(at + half, times(f64x2.sub(x, y), real, cross));
  }
  return true;
}

export function coefficientsToSlots(values: usize, n: usize, roots: usize): bool {
  if (!isTame(values, n)) return false;
  const end = values + 16 * n;
  for (let gap = n * 8; gap >= 16; gap >>= 1) {
    for (let at = values; at < end; at += gap) {
      roots += 16;
      const real = v128.load64_splat(roots), cross = crossed(roots), stop = at + gap;
      do {
        const x = v128.load(at), y = times(v128.load(at + gap), real, cross);
        v128.store(at, f64x2.add(x, y));
        v128.store(at + gap, f64x2.sub(x, y));
        at += 16;
      } while (at != stop);
    }
  }
  return true;
}

/** Rounds real parts of about `bits` bits, halves away from zero, and writes their residues. */
export function roundCoefficients(values: usize, bits: u32, level: Level, rows: usize): bool {
  if (bits > 61) return false;
  const parameters = level.parameters, n = parameters.degree, words = scratch(8 * n);
  // Makes every word positive.
  const offset = u64(2) << bits;
  for (let at: usize = 0; at < 8 * n; at += 8) {
    const value = load<f64>(values + 2 * at);
    // The largest double below a half: a half itself would carry that very number up to 1.
    store<u64>(words + at, u64(i64(value + copysign<f64>(0.49999999999999994, value))) + offset);
  }
  for (let index: usize = 0; index < parameters.count; index++) {
    const m = parameters.primes.at(index);
    scale(rows + 8 * n * index, words, 2 * offset, 1, negated(offset % m.value, m), n, m);
  }
  return true;
}
