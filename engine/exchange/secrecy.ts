import type { Step } from '../../compiler/program.ts';
import { primesAtLevel } from '../../formats/parameters/facts.ts';
import type { SealParameters } from '../../formats/parameters/model.ts';

/** SEAL's own security notes make every decryption private, in all three schemes. */
export const KEEP_RESULTS_PRIVATE =
  'Keep these results from whoever made the reply, and do not tell them whether it decrypted. ' +
  'In every scheme, a reply can be made so that its decryption gives away your secret key.';

/**
 * CKKS: how large the random values may be that hide a result's unshown slots. They must fit into what the result
 * leaves of the modulus at that level, and their rounding as doubles must stay far below the result's own error.
 */
export function maskAmplitude(
  parameters: SealParameters,
  { result, forecast }: Pick<Step, 'result' | 'forecast'>,
  tolerance: number,
): number {
  const primes = primesAtLevel(parameters, result.level ?? 0);
  const room = primes.reduce((product, prime) => product * Number(prime), 0.5) / (result.scale ?? 1);
  const free = forecast.magnitude < room ? room - forecast.magnitude : room / 16;
  // Slots that are uniform within ±a give coefficients with a deviation of a / sqrt(3 * degree): this allows for 13 of them.
  const fitting = (free * Math.sqrt(parameters.degree)) / 8;
  return Math.min(fitting, 2 ** 44 * Math.min(tolerance, forecast.error || tolerance));
}
