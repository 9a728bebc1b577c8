import { Problem, type Span } from '../../../formats/common/diagnostic.ts';
import { modulusBits } from '../../../formats/parameters/facts.ts';
import type { Parameters } from '../../../formats/parameters/model.ts';
import { largestPrimes } from '../../../formats/parameters/primes.ts';
import type { Circuit } from '../../layout/circuit.ts';
import type { Plan } from '../../plan.ts';
import { lower } from '../schedule/lower.ts';
import type { Lowering, LoweringOptions } from '../schedule/lowering.ts';
import { judge, type Verdict } from './judge.ts';
import { type FullSizes, resolveParameters } from '../../front/settings/resolve.ts';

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
  /** True where no larger degree can help: it takes more primes, or larger ones, than SEAL has. */
  isEndless?: boolean;
  /** As in "depth 3 and 20-bit results". */
  cause: string;
  /** Under CKKS: how many levels it takes, the bits of each, and the bits that it takes besides, the special prime's too. */
  chain?: { levels: number; each: number; rest: number };
  /** The first line that does not fit. */
  span: Span | null;
}

export function serves({ refusal, shortBy }: Verdict): boolean {
  return refusal === null && shortBy <= 0;
}

/** The searches for an aim and for a limit try the same chains on the same circuit. */
const lowerings = new WeakMap<Circuit, Map<string, Lowering>>();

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
      const lowering = this.lowered(parameters);
      return { ...judge(lowering, this.plan), sizes, parameters, lowering };
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.invalid ??= error;
      return null;
    }
  }

  private lowered(parameters: Parameters): Lowering {
    const { plan, options } = this;
    if (options.magnitudeOf) return lower(plan, parameters, options);
    const circuit = plan.circuitUnder(parameters);
    const [known, key] = [
      lowerings.get(circuit) ?? new Map<string, Lowering>(),
      `${parameters.primes.join()} ${parameters.scale}`,
    ];
    const lowering = known.get(key) ?? lower(plan, parameters, options);
    lowerings.set(circuit, known.set(key, lowering));
    return lowering;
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
