import { primesAtLevel } from './facts.ts';
import type { SealParameters, ValueState } from './model.ts';

interface MaskedValue {
  result: Pick<ValueState, 'level' | 'scale'>;
  forecast: { magnitude: number; error: number | null };
}

/**
 * CKKS: how large the random values may be that hide a result's unshown slots. They must fit into what the result
 * leaves of the modulus at that level, and their rounding as doubles must stay far below the result's own error.
 */
export function maskAmplitude(
  parameters: SealParameters,
  { result, forecast }: MaskedValue,
  tolerance: number,
): number {
  const primes = primesAtLevel(parameters, result.level ?? 0);
  const room = primes.reduce((product, prime) => product * Number(prime), 0.5) / (result.scale ?? 1);
  const free = forecast.magnitude < room ? room - forecast.magnitude : room / 16;
  // Slots that are uniform within ±a give coefficients with a deviation of a / sqrt(3 * degree): this allows for 13 of them.
  const fitting = (free * Math.sqrt(parameters.degree)) / 8;
  return Math.min(fitting, 2 ** 44 * Math.min(tolerance, forecast.error || tolerance));
}
