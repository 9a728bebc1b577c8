/**
 * A scale near `guess` that `outcome` turns into `target`, to the last bit of a float where one does, and else into
 * the float just below. SEAL takes neighbouring floats as equal, but not those two apart.
 */
export function scaleThatGives(target: number, guess: number, outcome: (scale: number) => number): number {
  const unit = 2 ** (Math.floor(Math.log2(guess)) - 53);
  const nearby = [0, 1, -1, 2, -2, 4, -4, 6, -6].map((steps) => guess + steps * unit);
  const below = nearby.filter((scale) => outcome(scale) <= target);
  return below.reduce((best, scale) => (outcome(scale) > outcome(best) ? scale : best), below[0] ?? guess);
}
