// The transforms for a quick prime: two layers of butterflies in each pass over the row, on doubles.
// Bounds are in units of p, at their worst (p just below 2^50), where a product with x is within 1/2 + |x|/8.
import { centered, product, reduce, rounder, toLanes, toWords } from './lanes';
import { Ring } from './ring';

@inline function evens(a: v128, b: v128): v128 { return v128.shuffle<f64>(a, b, 0, 2); }
@inline function odds(a: v128, b: v128): v128 { return v128.shuffle<f64>(a, b, 1, 3); }

/** Cooley-Tukey. With x0 alone reduced in each pass, values stay within 2.2, and factors within 3. */
export function forwardLanes(row: usize, source: usize, ring: Ring): void {
  const p = f64x2.splat(f64(ring.value)), inverse = f64x2.splat(1 / f64(ring.value)), round = f64x2.splat(rounder);
  const bytes = ring.degree * 8, half = bytes >> 1, end = row + bytes, roots = ring.roots;
  let gap = bytes >> 2, group: usize = 1;

  if (ctz(ring.degree) & 1) {
    const w = v128.load64_splat(roots, 8);
    for (let at: usize = 0; at < half; at += 16) {
      const x = reduce(toLanes(v128.load(source + at), round), p, inverse, round);
      const y = product(toLanes(v128.load(source + half + at), round), w, p, inverse, round);
      v128.store(row + at, f64x2.add(x, y));
      v128.store(row + half + at, f64x2.sub(x, y));
    }
    gap >>= 1;
    group = 2;
  } else {
    for (let at: usize = 0; at < bytes; at += 16)
      v128.store(row + at, reduce(toLanes(v128.load(source + at), round), p, inverse, round));
  }

  for (; gap > 8; gap >>= 2, group <<= 1) {
    for (let at = row; at < end; at += 3 * gap, group++) {
      const w = v128.load64_splat(roots + 8 * group);
      const w0 = v128.load64_splat(roots + 16 * group), w1 = v128.load64_splat(roots + 16 * group, 8);
      const stop = at + gap;
      do {
        const at1 = at + gap, at2 = at1 + gap, at3 = at2 + gap;
        const x0 = reduce(v128.load(at), p, inverse, round), x1 = v128.load(at1);
        const x2 = product(v128.load(at2), w, p, inverse, round), x3 = product(v128.load(at3), w, p, inverse, round);
        const y1 = product(f64x2.add(x1, x3), w0, p, inverse, round), y3 = product(f64x2.sub(x1, x3), w1, p, inverse, round);
        const y0 = f64x2.add(x0, x2), y2 = f64x2.sub(x0, x2);
        v128.store(at, f64x2.add(y0, y1));
        v128.store(at1, f64x2.sub(y0, y1));
        v128.store(at2, f64x2.add(y2, y3));
        v128.store(at3, f64x2.sub(y2, y3));
        at += 16;
      } while (at != stop);
    }
  }

  // The last two layers work within groups of four, so each lane takes a group.
  const words = i64x2.splat(ring.value);
  for (let at = row, root = group * 8; at < end; at += 64, root += 16) {
    const a = v128.load(at), b = v128.load(at, 16), c = v128.load(at, 32), d = v128.load(at, 48);
    const w = v128.load(roots + root), wa = v128.load(roots + 2 * root), wb = v128.load(roots + 2 * root, 16);
    const x0 = evens(a, c), x1 = odds(a, c);
    const x2 = product(evens(b, d), w, p, inverse, round), x3 = product(odds(b, d), w, p, inverse, round);
    const y1 = product(f64x2.add(x1, x3), evens(wa, wb), p, inverse, round);
    const y3 = product(f64x2.sub(x1, x3), odds(wa, wb), p, inverse, round);
    const y0 = f64x2.add(x0, x2), y2 = f64x2.sub(x0, x2);
    const z0 = toWords(reduce(f64x2.add(y0, y1), p, inverse, round), words, round);
    const z1 = toWords(reduce(f64x2.sub(y0, y1), p, inverse, round), words, round);
    v128.store(at, evens(z0, z1));
    v128.store(at, odds(z0, z1), 32);
    const z2 = toWords(reduce(f64x2.add(y2, y3), p, inverse, round), words, round);
    const z3 = toWords(reduce(f64x2.sub(y2, y3), p, inverse, round), words, round);
    v128.store(at, evens(z2, z3), 16);
    v128.store(at, odds(z2, z3), 48);
  }
}

/** Gentleman-Sande. With both sums reduced in each pass, values stay within 1, and factors within 4. */
export function backwardLanes(row: usize, source: usize, ring: Ring): void {
  const p = f64x2.splat(f64(ring.value)), inverse = f64x2.splat(1 / f64(ring.value)), round = f64x2.splat(rounder);
  const bytes = ring.degree * 8, half = bytes >> 1, end = row + bytes, roots = ring.inverseRoots;

  for (let at: usize = 0, root = bytes >> 2; at < bytes; at += 64, root += 16) {
    const from = source + at, to = row + at;
    const a = toLanes(v128.load(from), round), b = toLanes(v128.load(from, 16), round);
    const c = toLanes(v128.load(from, 32), round), d = toLanes(v128.load(from, 48), round);
    const w = v128.load(roots + root), wa = v128.load(roots + 2 * root), wb = v128.load(roots + 2 * root, 16);
    const x0 = evens(a, c), x1 = odds(a, c), x2 = evens(b, d), x3 = odds(b, d);
    const y0 = f64x2.add(x0, x1), y1 = product(f64x2.sub(x0, x1), evens(wa, wb), p, inverse, round);
    const y2 = f64x2.add(x2, x3), y3 = product(f64x2.sub(x2, x3), odds(wa, wb), p, inverse, round);
    const z0 = reduce(f64x2.add(y0, y2), p, inverse, round), z1 = reduce(f64x2.add(y1, y3), p, inverse, round);
    v128.store(to, evens(z0, z1));
    v128.store(to, odds(z0, z1), 32);
    const z2 = product(f64x2.sub(y0, y2), w, p, inverse, round), z3 = product(f64x2.sub(y1, y3), w, p, inverse, round);
    v128.store(to, evens(z2, z3), 16);
    v128.store(to, odds(z2, z3), 48);
  }

  let gap: usize = 32;
  for (; gap < half; gap <<= 2) {
    for (let at = row, group = ring.degree * 2 / gap; at < end; at += 3 * gap, group++) {
      const w = v128.load64_splat(roots + 8 * group);
      const w0 = v128.load64_splat(roots + 16 * group), w1 = v128.load64_splat(roots + 16 * group, 8);
      const stop = at + gap;
      do {
        const at1 = at + gap, at2 = at1 + gap, at3 = at2 + gap;
        const x0 = v128.load(at), x1 = v128.load(at1), x2 = v128.load(at2), x3 = v128.load(at3);
        const y0 = f64x2.add(x0, x1), y1 = product(f64x2.sub(x0, x1), w0, p, inverse, round);
        const y2 = f64x2.add(x2, x3), y3 = product(f64x2.sub(x2, x3), w1, p, inverse, round);
        v128.store(at, reduce(f64x2.add(y0, y2), p, inverse, round));
        v128.store(at1, reduce(f64x2.add(y1, y3), p, inverse, round));
        v128.store(at2, product(f64x2.sub(y0, y2), w, p, inverse, round));
        v128.store(at3, product(f64x2.sub(y1, y3), w, p, inverse, round));
        at += 16;
      } while (at != stop);
    }
  }

  // The division by the degree, together with the last layer if one is left.
  const words = i64x2.splat(ring.value), factor = f64x2.splat(centered(ring.inverseDegree, ring.value));
  if (gap == half) {
    const w = reduce(product(v128.load64_splat(roots, 8), factor, p, inverse, round), p, inverse, round);
    for (let at = row; at < row + half; at += 16) {
      const x = v128.load(at), y = v128.load(at + half);
      v128.store(at, toWords(product(f64x2.add(x, y), factor, p, inverse, round), words, round));
      v128.store(at + half, toWords(product(f64x2.sub(x, y), w, p, inverse, round), words, round));
    }
  } else {
    for (let at = row; at < end; at += 16)
      v128.store(at, toWords(product(v128.load(at), factor, p, inverse, round), words, round));
  }
}
