// The tables of the number-theoretic transform. SEAL fills a pair for every prime at every level, most of which
// no run uses. Here a prime has one pair, made when it is first needed.
import { centered, HAS_FUSED, isQuick } from './lanes';
import { allocate, Modulus, NttTables } from './seal';
import { foldFully, inverse, LOW, shoupProduct, shoupQuotient, times } from './words';

/** Polynomials modulo x^degree + 1 and a prime. */
@unmanaged
export class Ring extends Modulus {
  inverseDegree: u64;
  degree: usize;
  /** Powers of the root in bit-reversed order: doubles for a quick prime, else words with their quotients. */
  roots: usize;
  /** Their inverses, in the same order. */
  inverseRoots: usize;
  older: Ring;
}

let newest = changetype<Ring>(0);

/** SEAL takes the least of the primitive roots, which are the odd powers of any one. */
function leastRoot(root: u64, degree: usize, m: Modulus): u64 {
  const p = m.value, square = times(root, root, m), quotient = shoupQuotient(square, m);
  let least = root;
  // The other half are the negatives of these.
  for (let count = degree >> 1; count; count--) {
    least = min(least, min(root, p - root));
    root = foldFully(shoupProduct(root, square, quotient >> 32, quotient & LOW, p), p);
  }
  return least;
}

function fillPowers(table: usize, root: u64, ring: Ring): void {
  const p = ring.value, degree = ring.degree;
  // Entry half + i is entry i times a power that depends on the half alone.
  store<u64>(table, 1);
  for (let half: usize = 1; half < degree; half <<= 1) {
    let step = root;
    for (let rest = degree >> 1; rest > half; rest >>= 1) step = times(step, step, ring);
    const quotient = shoupQuotient(step, ring);
    for (let at = table; at < table + 8 * half; at += 8)
      store<u64>(at + 8 * half, foldFully(shoupProduct(load<u64>(at), step, quotient >> 32, quotient & LOW, p), p));
  }
  // Backwards, because an entry with its quotient takes the room of two.
  for (let index = degree; index--; ) {
    const w = load<u64>(table + 8 * index);
    if (HAS_FUSED && isQuick(p, degree)) store<f64>(table + 8 * index, centered(w, p));
    else {
      store<u64>(table + 16 * index, w);
      store<u64>(table + 16 * index, shoupQuotient(w, ring), 8);
    }
  }
}

/** `root` is any primitive root of order twice the degree. */
export function ringOf(m: Modulus, degree: usize, root: u64): Ring {
  for (let known = newest; changetype<usize>(known); known = known.older)
    if (known.value == m.value && known.degree == degree) return known;
  const tableBytes: usize = (HAS_FUSED && isQuick(m.value, degree) ? 8 : 16) * degree;
  const block = allocate(offsetof<Ring>() + 64 + 2 * tableBytes);
  const ring = changetype<Ring>(block);
  memory.copy(block, changetype<usize>(m), offsetof<Modulus>());
  ring.inverseDegree = inverse(degree, m);
  ring.degree = degree;
  ring.roots = (block + offsetof<Ring>() + 63) & ~63;
  ring.inverseRoots = ring.roots + tableBytes;
  root = leastRoot(root, degree, m);
  fillPowers(ring.roots, root, ring);
  fillPowers(ring.inverseRoots, inverse(root, m), ring);
  ring.older = newest;
  newest = ring;
  return ring;
}

export function ringFor(tables: NttTables): Ring {
  return ringOf(tables.modulus, tables.degree, tables.root);
}
