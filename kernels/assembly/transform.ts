// The negacyclic number-theoretic transform, in SEAL's order. The results are fully reduced, also where SEAL's
// would be lazy: every use reduces them in the end, so no key or ciphertext differs.
import { HAS_FUSED, isQuick, NARROW } from './lanes';
import { Ring } from './ring';
import { scale } from './rows';
import { backwardLanes, forwardLanes } from './transform-lanes';
import { backwardWords, forwardWords } from './transform-words';

/** The words of `source` are at most `bound`. It may be the row itself. */
export function forward(row: usize, source: usize, bound: u64, ring: Ring): void {
  const quick = HAS_FUSED && isQuick(ring.value, ring.degree);
  if (bound > (quick ? NARROW : ring.value << 3)) {
    scale(row, source, bound, 1, 0, ring.degree, ring);
    source = row;
  }
  if (HAS_FUSED) if (quick) return forwardLanes(row, source, ring);
  if (row != source) memory.copy(row, source, 8 * ring.degree);
  forwardWords(row, ring);
}

/** The words of `source` are reduced. It may be the row itself. */
export function backward(row: usize, source: usize, ring: Ring): void {
  if (HAS_FUSED) if (isQuick(ring.value, ring.degree)) return backwardLanes(row, source, ring);
  if (row != source) memory.copy(row, source, 8 * ring.degree);
  backwardWords(row, ring);
}
