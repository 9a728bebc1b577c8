import {
  hasBatching,
  hasKeySwitching,
  modulusBits,
  primesAtLevel,
  slotCount,
  topLevel,
} from '../../formats/parameters/facts.ts';
import type { Parameters } from '../../formats/parameters/model.ts';

export interface Level {
  /** SEAL's bit count of the modulus. */
  bits: number;
  /** Its exact logarithm. */
  log: number;
  /** The prime that is dropped on the way down. */
  prime: number;
  /** The root of the sum of the squares of its primes, over the special prime: how much a key switch adds. */
  switching: number;
}

/** The parameters, with what every step asks about them worked out once. */
export interface Chain extends Parameters {
  top: number;
  slots: number;
  batching: boolean;
  keySwitching: boolean;
  levels: Level[];
}

export function chainOf(parameters: Parameters): Chain {
  const top = topLevel(parameters);
  const levels = Array.from({ length: top + 1 }, (_, level): Level => {
    const primes = primesAtLevel(parameters, level).map(Number);
    const log = primes.reduce((sum, prime) => sum + Math.log2(prime), 0);
    const switching = Math.hypot(...primes) / Number(parameters.primes.at(-1));
    return { bits: modulusBits(parameters, level), log, prime: primes.at(-1) ?? 1, switching };
  });
  return {
    ...parameters,
    top,
    levels,
    slots: slotCount(parameters),
    batching: hasBatching(parameters),
    keySwitching: hasKeySwitching(parameters),
  };
}

/** A level that does not exist reads as the nearest one, so that a refused step still has a state to show. */
export function levelAt({ levels, top }: Chain, level: number | null): Level {
  return levels[Math.max(0, Math.min(top, level ?? top))] ?? { bits: 0, log: 0, prime: 1, switching: 0 };
}
