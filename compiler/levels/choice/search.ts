import { Problem, type Span } from '../../../formats/common/diagnostic.ts';
import { modulusBits } from '../../../formats/parameters/facts.ts';
import type { Parameters } from '../../../formats/parameters/model.ts';
import { largestPrimes } from '../../../formats/parameters/primes.ts';
import type { Plan } from '../../plan.ts';
import { lower } from '../schedule/lower.ts';
import type { Lowering, LoweringOptions } from '../schedule/lowering.ts';
import { judge, type Verdict } from './judge.ts';
import { type FullSizes, resolveParameters } from './resolve.ts';

export interface Trial extends Verdict {
  sizes: FullSizes;
  parameters: Parameters;
  lowering: Lowering;
}

/** What a chain of primes must keep within. */
export interface Bounds {
  degree: number;
  /** The bits of all primes together, and of each. */
  bound: number;
  primeBits: number;
}

/** What the script needs at one degree, for the messages. */
export interface Need {
  degree: number;
  bits: number;
  /** As in "depth 3 and 20-bit results". */
  cause: string;
  /** The first line that does not fit. */
  span: Span | null;
}

export function serves({ refusal, shortBy }: Verdict): boolean {
  return refusal === null && shortBy <= 0;
}

/** Tries parameters on the noise model, and remembers what came of them. */
export class Search {
  readonly plan: Plan;
  /** Those within the security bound, in the order that they were tried. */
  readonly trials: Trial[] = [];
  /** The last that was valid but over the bound. */
  insecure: Trial | null = null;
  /** Why the first invalid one was so. */
  invalid: Problem | null = null;
  need: Need | null = null;
  private readonly options: LoweringOptions;

  constructor(plan: Plan, options: LoweringOptions) {
    this.plan = plan;
    this.options = { ...options, trial: true };
  }

  /** Null where SEAL would not accept the sizes. */
  probe(sizes: FullSizes): Trial | null {
    try {
      const parameters = resolveParameters(this.plan.scheme, sizes, this.plan.settings);
      const lowering = lower(this.plan, parameters, this.options);
      return { ...judge(lowering), sizes, parameters, lowering };
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.invalid ??= error;
      return null;
    }
  }

  /** Null also where they have more than `bound` bits. */
  attempt(sizes: FullSizes, bound: number): Trial | null {
    const trial = this.probe(sizes);
    if (trial && modulusBits(trial.parameters) > bound) this.insecure = trial;
    else if (trial) this.trials.push(trial);
    return trial === this.insecure ? null : trial;
  }
}

/** The smallest size, from `least` up, of which a degree has `count` primes. */
export function smallestPrimeBits(degree: number, count: number, least = 2): number {
  let bits = Math.max(least, Math.log2(degree) + 2);
  while (largestPrimes(degree, bits, count).length < count) bits += 1;
  return bits;
}

export function repeatedBits(bits: number, count: number): number[] {
  return Array.from({ length: count }, () => bits);
}
