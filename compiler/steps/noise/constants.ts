/** The standard deviation of the errors that SEAL draws. */
export const ERROR_DEVIATION = 3.24;

/**
 * The root mean square gain of multiplying by the secret key `power` times. Two thirds of its coefficients are 1 or
 * -1, so its value at a root of unity is near a complex normal, whose moments grow as a factorial.
 */
export function secretNorm(degree: number, power: number): number {
  let norm = 1;
  for (let factor = 1; factor <= power; factor += 1) norm *= Math.sqrt((factor * 2 * degree) / 3);
  return Math.hypot(1, norm);
}
