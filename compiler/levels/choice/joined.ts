// At a small scale, a product and the weights after it can share one prime of twice the size. Time goes by the number of primes.
import { bitLength, hasPrimes } from '../../../formats/parameters/primes.ts';
import { MAX_PRIME_BITS } from '../../../formats/parameters/tables.ts';
import { itemAt } from '../../graph/nodes.ts';
import { levelOf } from '../../steps/call.ts';
import { type Search, serves, type Trial } from './search.ts';

/** The trial's chain, where each level that only takes weights is joined to the one above it. Null where none serves. */
export function withJoinedPrimes(search: Search, trial: Trial, bound: number): Trial | null {
  const { sizes, parameters, lowering } = trial;
  const levelsOf = (ops: readonly string[]): Set<number> =>
    new Set(lowering.builder.steps.filter(({ op }) => ops.includes(op)).map(levelOf));
  const onlyWeighs = levelsOf(['multiply_plain']).difference(levelsOf(['multiply', 'square']));
  const bits = parameters.primes.map(bitLength);
  for (let level = lowering.chain.top - 1; level > 0; level -= 1) {
    const both = itemAt(bits, level) + itemAt(bits, level + 1);
    if (!onlyWeighs.has(level) || both > MAX_PRIME_BITS) continue;
    bits.splice(level, 2, both);
    level -= 1;
  }
  if (bits.length === parameters.primes.length || !hasPrimes(parameters.degree, bits)) return null;
  const joined = search.attempt({ ...sizes, coeffModulus: bits.map(BigInt) }, bound);
  return joined && serves(joined) ? joined : null;
}
