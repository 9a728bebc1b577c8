// Where a quicker chain is worth asking for: one prime fewer, or none of over 50 bits. Both leave fewer spare bits for precision.

import type { Trial } from './search.ts';

/** In calls at degree 8192. A run with less work is over in about a tenth of a second with any primes. */
const WORK_THAT_PAYS = 100;
/** To make a key takes as long as about so many average calls. */
const CALLS_PER_KEY = 10;

/** In a longer chain two slow primes hardly count, and one more quick one takes memory that is short. */
const MOST_PRIMES = 14;

export function paysToBeQuick({ lowering: { plan, builder }, parameters }: Trial): boolean {
  const { steps } = builder;
  // A file serves only under the parameters that it was made for, and those of a script that loads it must not move.
  if (plan.settings.coeffModulus || steps.some(({ op }) => op === 'load')) return false;
  if (parameters.primes.length > MOST_PRIMES) return false;
  const keys = new Set(steps.flatMap(({ galoisSteps = [] }) => galoisSteps)).size;
  const work = ((steps.length + CALLS_PER_KEY * keys) * parameters.degree) / 8192;
  return work >= WORK_THAT_PAYS;
}
