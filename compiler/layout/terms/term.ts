import { isSubset, type SlotSet } from './slot-set.ts';
import type { Group } from '../../program.ts';
import type { Interval } from '../../../formats/common/values.ts';
import type { CallNode, Node } from '../../graph/nodes.ts';
import { hull } from '../../interval.ts';
import type { Coefficient } from './coefficient.ts';

/** What is known of the slots of a ciphertext. */
export interface Contents {
  /** The slots that hold values. */
  used: SlotSet;
  range: Interval;
  /** Where the other slots lie. */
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
  /** Some of an input's elements, which the client packs and encrypts. */
  | { kind: 'packed'; node: CallNode; elements: Int32Array }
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

/** The operation that a term was first made for. */
export interface TermOrigin {
  node: Node;
  kind: Group['kind'];
}

/** Arithmetic on whole ciphertexts, with no levels or scales yet. Equal terms are one object. */
export type Term = Structure &
  Contents & {
    id: number;
    /** Null for one that is made on the way to calls, which belongs to whatever asked for it. */
    origin: TermOrigin | null;
    /** The levels that it takes, if all is balanced. */
    depth: number;
    /** Its depth when it is multiplied by a coefficient that takes a level, which it may have room to absorb. */
    scaledDepth: number;
  };

export type TermOf<Kind extends Term['kind']> = Extract<Term, { kind: Kind }>;

/** Where the slots outside `kept` lie. */
export function padOutside(contents: Contents, kept: SlotSet): Interval {
  return isSubset(contents.used, kept) ? contents.pad : hull(contents.range, contents.pad);
}

export function operandsOf(term: Term): Term[] {
  if (term.kind === 'sum') return term.parts.map((part) => part.term);
  if (term.kind === 'product') return term.factors.map((factor) => factor.term);
  if (term.kind === 'pair') return [term.left, term.right];
  return term.kind === 'rotation' || term.kind === 'fixed' ? [term.term] : [];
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
