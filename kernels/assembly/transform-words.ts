// The transforms for any prime below 2^60, which leaves a word room for 16p. Values are reduced only as far as
// that room demands (Harvey, "Faster arithmetic for number-theoretic transforms").
import { Ring } from './ring';
import { scale } from './rows';
import { fold, foldFully, shoupProduct } from './words';

/** Adds up to 4p to every value, after folding it below 8p if `folds`. */
@inline
function forwardLayer(row: usize, gap: usize, ring: Ring, folds: bool): void {
  const p = ring.value, end = row + 8 * ring.degree;
  for (let at = row, root = ring.roots + 64 * ring.degree / gap; at < end; at += gap, root += 16) {
    const w = load<u64>(root), low = u64(load<u32>(root, 8)), high = u64(load<u32>(root, 12));
    const stop = at + gap;
    do {
      const y = shoupProduct(load<u64>(at + gap), w, high, low, p);
      const x = folds ? fold(load<u64>(at), p << 3) : load<u64>(at);
      store<u64>(at, x + y);
      store<u64>(at + gap, x + (p << 2) - y);
      at += 8;
    } while (at != stop);
  }
}

/** Takes values below 8p. */
export function forwardWords(row: usize, ring: Ring): void {
  const p = ring.value, end = row + 8 * ring.degree;
  for (let gap = ring.degree * 4, layer = 0; gap > 8; gap >>= 1, layer++) {
    if (layer && !(layer & 1)) forwardLayer(row, gap, ring, true);
    else forwardLayer(row, gap, ring, false);
  }
  for (let at = row, root = ring.roots + 8 * ring.degree; at < end; at += 16, root += 16) {
    const x = foldFully(fold(load<u64>(at), p << 3), p);
    const rough = shoupProduct(load<u64>(at, 8), load<u64>(root), load<u32>(root, 12), load<u32>(root, 8), p);
    const y = fold(fold(rough, p << 1), p);
    store<u64>(at, fold(x + y, p));
    store<u64>(at, fold(x + p - y, p), 8);
  }
}

/** Takes values below 4p, and keeps them there. */
export function backwardWords(row: usize, ring: Ring): void {
  const p = ring.value, bound = p << 2, degree = ring.degree, end = row + 8 * degree;
  for (let gap: usize = 8; gap < 8 * degree; gap <<= 1) {
    for (let at = row, root = ring.inverseRoots + 64 * degree / gap; at < end; at += gap, root += 16) {
      const w = load<u64>(root), low = u64(load<u32>(root, 8)), high = u64(load<u32>(root, 12));
      const stop = at + gap;
      do {
        const x = load<u64>(at), y = load<u64>(at + gap);
        store<u64>(at, fold(x + y, bound));
        store<u64>(at + gap, shoupProduct(x + bound - y, w, high, low, p));
        at += 8;
      } while (at != stop);
    }
  }
  scale(row, row, bound, ring.inverseDegree, 0, degree, ring);
}
