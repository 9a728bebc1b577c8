import type { Interval } from '../../../formats/common/values.ts';
import type { CallNode } from '../../graph/nodes.ts';
import { hull } from '../../interval.ts';
import type { Coefficient } from './coefficient.ts';

/** What is known of the slots of a ciphertext. */
export interface Contents {
  /** How many leading slots hold the value. */
  width: number;
  range: Interval;
  /** Where the slots after those lie. */
  pad: Interval;
}

export interface Part {
  term: Term;
  factor: Coefficient;
}

export interface Factor {
  term: Term;
  power: bigint;
}

export type Structure =
  /** The result of a call that the user wrote. */
  | { kind: 'source'; node: CallNode }
  | { kind: 'sum'; parts: Part[]; constant: Coefficient }
  /** A product of many, before it is balanced into pairs. */
  | { kind: 'product'; factors: Factor[] }
  | { kind: 'pair'; left: Term; right: Term }
  /** Step 0 swaps the rows. */
  | { kind: 'rotation'; term: Term; step: number; why: string }
  /**
   * A term that is computed as it stands, and of which more may be known than its parts tell. `settled` has it
   * rescaled at once. Noise up to `absorbs` does no harm to what follows it.
   */
  | { kind: 'fixed'; term: Term; settled: boolean; absorbs: number | null };

/** Arithmetic on whole ciphertexts, with no levels or scales yet. Equal terms are one object. */
export type Term = Structure &
  Contents & {
    id: number;
    /** The levels that it takes, if all is balanced. */
    depth: number;
    /** Its depth when it is multiplied by a coefficient that takes a level, which it may have room to absorb. */
    scaledDepth: number;
  };

export type TermOf<Kind extends Term['kind']> = Extract<Term, { kind: Kind }>;

/** Where the slots from `width` on lie. */
export function padFrom(contents: Contents, width: number): Interval {
  return width < contents.width ? hull(contents.range, contents.pad) : contents.pad;
}

export function constantOf(term: Term): Coefficient | null {
  return term.kind === 'sum' && term.parts.length === 0 ? term.constant : null;
}

export function log2Ceiling(value: number): number {
  return Math.max(0, Math.ceil(Math.log2(value)));
}

/** The least depth of a product. A factor of depth d weighs 2^d, and pairing the lightest first reaches this bound. */
export function productDepth(depths: readonly { depth: number; power: bigint }[]): number {
  const weight = depths.reduce((sum, { depth, power }) => sum + (power << BigInt(depth)), 0n);
  return weight <= 1n ? 0 : (weight - 1n).toString(2).length;
}

/** The factor that takes a coefficient at the least cost in depth. */
export function cheapestFactor(factors: readonly Factor[]): Factor {
  const cost = ({ term }: Factor): number => 2 ** term.scaledDepth - 2 ** term.depth;
  return factors.reduce((best, factor) => (cost(factor) < cost(best) ? factor : best));
}
