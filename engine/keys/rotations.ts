import { shortestTurn } from '../../formats/parameters/galois.ts';

/** The signed powers of two that SEAL splits a rotation into: its non-adjacent form. */
function powersOfTwo(step: number): number[] {
  const terms: number[] = [];
  for (let left = Math.abs(step), power = Math.sign(step); left > 0; power *= 2) {
    const digit = left % 2 === 0 ? 0 : 2 - (left % 4);
    if (digit !== 0) terms.push(digit * power);
    left = (left - digit) / 2;
  }
  return terms;
}

/** The held keys that make up a rotation, in order. Null where they cannot. */
export function routeOf(step: number, held: readonly number[], degree: number): number[] | null {
  const row = degree / 2;
  const turns = new Set(held.map((turn) => shortestTurn(turn, row)));
  if (turns.has(shortestTurn(step, row))) return [step];
  if (step === 0) return null;
  const route = powersOfTwo(step).filter((term) => Math.abs(term) !== row);
  return route.every((term) => turns.has(shortestTurn(term, row))) ? route : null;
}
