import type { Scalar } from '../../formats/common/values.ts';

/** What the compiler asks of a list again and again, under each set of parameters that it tries. */
export interface ListFacts {
  /** Equal lists have equal hashes; unequal ones almost never do. */
  hash: number;
  largest: number;
  /** The sum of the values, and of their squares, in units of `largest`, so that neither overflows. */
  total: number;
  squares: number;
}

const known = new WeakMap<readonly Scalar[], ListFacts>();
const float = new Float64Array(1);
const words = new Uint32Array(float.buffer);
/** Under 2^53, so that a residue of it is exact as a float. */
const SAFE_PRIME = 9007199254740881n;

export function hashOf(values: readonly Scalar[]): number {
  let [high, low] = [0x9e37_79b9, 0x85eb_ca6b];
  for (const value of values) {
    float[0] = typeof value === 'bigint' ? Number(value % SAFE_PRIME) : value + 0;
    for (let index = 0; index < 2; index += 1) {
      const word = words[index] ?? 0;
      high = Math.imul(high ^ word ^ (high >>> 15), 0x2c1b_3c6d);
      low = Math.imul((low ^ (low >>> 13)) + word + high, 0x297a_2d39);
    }
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** The list must not change afterwards. */
export function factsOf(values: readonly Scalar[]): ListFacts {
  const earlier = known.get(values);
  if (earlier) return earlier;
  const facts = { hash: hashOf(values), largest: 0, total: 0, squares: 0 };
  for (const value of values) facts.largest = Math.max(facts.largest, Math.abs(Number(value)));
  for (const value of values) {
    const share = Number(value) / facts.largest || 0;
    facts.total += share;
    facts.squares += share * share;
  }
  known.set(values, facts);
  return facts;
}
