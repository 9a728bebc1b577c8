import { EVERY_SLOT, intersection, type SlotSet } from './slot-set.ts';
import { Problem } from '../../../formats/common/diagnostic.ts';
import { LIMITS } from '../../../formats/common/limits.ts';
import { slotCount } from '../../../formats/parameters/facts.ts';
import { shortestTurn } from '../../../formats/parameters/galois.ts';
import { centred } from '../../../formats/parameters/integers.ts';
import type { SealParameters } from '../../../formats/parameters/model.ts';
import { isWhole, type Reduce } from '../../clear/scalar.ts';
import type { CallNode } from '../../graph/nodes.ts';
import { hull, plus, raised, times } from '../../interval.ts';
import { ListKeys } from '../../steps/list-facts.ts';
import { type Coefficient, coefficientRanges, isNothing, supportOf } from './coefficient.ts';
import {
  cheapestFactor,
  constantOf,
  type Contents,
  type Factor,
  padOutside,
  type TermOrigin,
  type Part,
  productDepth,
  type Structure,
  type Term,
} from './term.ts';

type Measures = Contents & Pick<Term, 'depth'> & Partial<Pick<Term, 'scaledDepth'>>;

export function sumContents(parts: readonly Part[], constant: Coefficient): Contents {
  const used = parts
    .flatMap(({ term, factor }) => [term.used, supportOf(factor)])
    .reduce(intersection, supportOf(constant));
  let [range, pad] = coefficientRanges(constant, used);
  for (const { term, factor } of parts) {
    const [inside, outside] = coefficientRanges(factor, used);
    range = plus(range, times(term.range, inside));
    pad = plus(pad, times(padOutside(term, used), outside));
  }
  return { used, range, pad };
}

function productMeasures(factors: readonly Factor[]): Measures {
  const used = factors.map(({ term }) => term.used).reduce(intersection);
  const depths = factors.map(({ term, power }) => ({ depth: term.depth, power }));
  const { term: cheapest } = cheapestFactor(factors);
  return {
    used,
    range: factors.map(({ term, power }) => raised(term.range, power)).reduce(times),
    pad: factors.map(({ term, power }) => raised(padOutside(term, used), power)).reduce(times),
    depth: productDepth(depths),
    scaledDepth: productDepth([
      ...depths,
      { depth: cheapest.depth, power: -1n },
      { depth: cheapest.scaledDepth, power: 1n },
    ]),
  };
}

/** The pass that shares common subexpressions: it makes each term once, and measures it as it does. */
export class TermStore {
  readonly modulus: bigint | null;
  readonly slots: number;
  readonly row: number;
  /** Brings a coefficient to the numbers of the scheme. */
  readonly reduce: Reduce;
  /** The terms that are values of the script. */
  readonly lines = new Set<Term>();
  /** Of the terms that are made now. */
  origin: TermOrigin | null = null;
  private readonly lists = new ListKeys();
  private readonly terms = new Map<string, Term>();

  constructor(parameters: Pick<SealParameters, 'scheme' | 'degree' | 'plainModulus'>) {
    const modulus = parameters.plainModulus;
    this.modulus = modulus;
    this.slots = slotCount(parameters);
    this.row = parameters.degree / 2;
    this.reduce = modulus === null ? Number : (value) => centred(BigInt(value), modulus);
  }

  /** A whole number multiplies without a rescale, and with little noise. A fraction or a list costs a level. */
  isCostly(coefficient: Coefficient): boolean {
    return Array.isArray(coefficient) || !isWhole(coefficient);
  }

  depthOfPart({ term, factor }: Part): number {
    return this.isCostly(factor) ? term.scaledDepth : term.depth;
  }

  source(node: CallNode, measures: Measures): Term {
    return this.intern(`source ${node.id}`, { kind: 'source', node }, () => measures);
  }

  /** `key` tells its packings apart. */
  packed(node: CallNode, elements: Int32Array, key: string, contents: Contents): Term {
    return this.intern(`packed ${node.id} ${key}`, { kind: 'packed', node, elements }, () => ({
      ...contents,
      depth: 0,
    }));
  }

  isEverySlot({ end, flags }: SlotSet): boolean {
    return flags === null && end >= this.slots;
  }

  /** As it is given: `sum` in algebra.ts tidies one. */
  rawSum(parts: Part[], constant: Coefficient): Term {
    const key = `sum ${parts.map(({ term, factor }) => `${term.id}*${this.keyOf(factor)}`).join()} ${this.keyOf(constant)}`;
    return this.intern(key, { kind: 'sum', parts, constant }, () => ({
      ...sumContents(parts, constant),
      depth: parts.reduce((most, part) => Math.max(most, this.depthOfPart(part)), 0),
      scaledDepth: parts.reduce((most, { term }) => Math.max(most, term.scaledDepth), 0),
    }));
  }

  rawProduct(factors: Factor[]): Term {
    const key = `product ${factors.map(({ term, power }) => `${term.id}^${power}`).join()}`;
    return this.intern(key, { kind: 'product', factors }, () => productMeasures(factors));
  }

  hasPair(a: Term, b: Term): boolean {
    return this.terms.has(`pair ${Math.min(a.id, b.id)} ${Math.max(a.id, b.id)}`);
  }

  pair(a: Term, b: Term): Term {
    const [left, right] = a.id <= b.id ? [a, b] : [b, a];
    const factors = a === b ? [{ term: a, power: 2n }] : [a, b].map((term) => ({ term, power: 1n }));
    return this.intern(`pair ${left.id} ${right.id}`, { kind: 'pair', left, right }, () => ({
      ...productMeasures(factors),
      scaledDepth: undefined,
    }));
  }

  turn(term: Term, steps: number, why: string): Term {
    const step = shortestTurn(steps, this.row);
    return step === 0 ? term : this.rotation(term, step, why);
  }

  swapRows(term: Term, why: string): Term {
    return this.rotation(term, 0, why);
  }

  /** Keeps a term from being merged into what uses it, and records what is known of it. */
  fix(term: Term, known: Partial<Contents> & { settled?: boolean; absorbs?: number } = {}): Term {
    const constant = constantOf(term);
    // One number is merged all the same, unless it is settled: a merged sum counts only where all its parts do.
    if (constant !== null && !Array.isArray(constant) && !known.settled) return term;
    const { used = term.used, range = term.range, pad = term.pad, settled = false, absorbs = null } = known;
    const key = `fixed ${term.id} ${used.key} ${range.join()} ${pad.join()} ${settled} ${absorbs}`;
    return this.intern(key, { kind: 'fixed', term, settled, absorbs }, () => ({
      used,
      range,
      pad,
      depth: term.depth,
    }));
  }

  keyOf(coefficient: Coefficient): string {
    return Array.isArray(coefficient)
      ? this.lists.of(coefficient) + supportOf(coefficient).key
      : String(coefficient);
  }

  private rotation(term: Term, step: number, why: string): Term {
    if (term.kind === 'sum' && term.parts.length === 0 && isNothing(term.constant)) return term;
    const range = hull(term.range, term.pad);
    return this.intern(`rotation ${term.id} ${step}`, { kind: 'rotation', term, step, why }, () => ({
      used: EVERY_SLOT,
      range,
      pad: range,
      depth: term.depth,
    }));
  }

  private intern(key: string, structure: Structure, measure: () => Measures): Term {
    const known = this.terms.get(key);
    if (known) return known;
    if (this.terms.size > 10 * LIMITS.steps)
      throw new Problem(
        'limit',
        `The script comes to over ${LIMITS.steps} SEAL calls. Use smaller arrays, fewer rounds or a coarser precision.`,
      );
    const measures = measure();
    const everywhere = this.isEverySlot(measures.used);
    const term: Term = {
      ...structure,
      ...measures,
      used: everywhere ? EVERY_SLOT : measures.used,
      pad: everywhere ? measures.range : measures.pad,
      origin: this.origin,
      scaledDepth: measures.scaledDepth ?? measures.depth + 1,
      id: this.terms.size,
    };
    this.terms.set(key, term);
    return term;
  }
}
