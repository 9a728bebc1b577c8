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
const words = new Int32Array(float.buffer);

/** The two halves of the hash so far. In variables that a closure shares, each would be a number on the heap. */
const state = new Int32Array(2);

function mix(part: number): void {
  float[0] = part + 0;
  let high = state[0] ?? 0;
  let low = state[1] ?? 0;
  for (let index = 0; index < 2; index += 1) {
    const word = words[index] ?? 0;
    high = Math.imul(high ^ word ^ (high >>> 15), 0x2c1b_3c6d);
    low = Math.imul((low ^ (low >>> 13)) + word + high, 0x297a_2d39);
  }
  state[0] = high;
  state[1] = low;
}

export function hashOf(values: readonly Scalar[]): number {
  state.set([0x9e37_79b9, 0x85eb_ca6b]);
  for (let index = 0; index < values.length; index += 1) {
    const value = values[index] ?? 0;
    const rounded = Number(value);
    mix(rounded);
    if (typeof value === 'bigint' && !Number.isSafeInteger(rounded)) mix(Number(BigInt.asUintN(48, value)));
  }
  return ((state[0] ?? 0) >>> 11) * 2 ** 32 + ((state[1] ?? 0) >>> 0);
}

/** The list must not change afterwards. */
export function factsOf(values: readonly Scalar[]): ListFacts {
  const earlier = known.get(values);
  if (earlier) return earlier;
  let largest = 0;
  let total = 0;
  let squares = 0;
  for (let index = 0; index < values.length; index += 1)
    largest = Math.max(largest, Math.abs(Number(values[index])));
  for (let index = 0; index < values.length; index += 1) {
    const share = Number(values[index]) / largest || 0;
    total += share;
    squares += share * share;
  }
  const facts = { hash: hashOf(values), largest, total, squares };
  known.set(values, facts);
  return facts;
}

/** Gives equal lists one key, and unequal ones never the same: a hash only says where to look. */
export class ListKeys {
  private readonly lists = new Map<number, (readonly Scalar[])[]>();

  of(values: readonly Scalar[]): string {
    const { hash } = factsOf(values);
    const alike = this.lists.get(hash) ?? [];
    this.lists.set(hash, alike);
    const index = alike.findIndex(
      (other) =>
        other === values ||
        (other.length === values.length &&
          values.every((value, at) => value >= (other[at] ?? NaN) && value <= (other[at] ?? NaN))),
    );
    return `[${hash} ${index < 0 ? alike.push(values) - 1 : index}]`;
  }
}
