/** The kernels compute modulo a prime of up to this many bits on pairs of doubles, and modulo a larger one on integers. */
export const QUICK_PRIME_BITS = 50;

/** How many times as long a transform or a product takes under a larger prime: see the `calls` rows in docs/speed.md. */
const SLOW_PRIME_COST = 3.5;

/** The time that work under a prime takes, where a quick prime's is 1. */
export function primeCost(bits: number): number {
  return bits <= QUICK_PRIME_BITS ? 1 : SLOW_PRIME_COST;
}
