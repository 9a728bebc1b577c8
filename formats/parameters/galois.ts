import { powMod } from './integers.ts';

/** SEAL turns slots left by one with x -> x^3. Step 0 is the column swap or conjugation, x -> x^-1. */
export function galoisElement(degree: number, step: number): number {
  if (step === 0) return 2 * degree - 1;
  const row = degree / 2;
  return Number(powMod(3n, BigInt(((step % row) + row) % row), BigInt(2 * degree)));
}

/** The shortest way to name a turn of a row: between -row/2 (left out) and row/2. */
export function shortestTurn(step: number, row: number): number {
  const left = ((step % row) + row) % row;
  return left > row / 2 ? left - row : left;
}

/** The step whose key is for this element, or null where it takes a turn and a swap (or nothing). */
export function stepOfElement(degree: number, element: number): number | null {
  const steps = stepsOfElement(degree, element);
  return steps.length === 1 ? (steps[0] ?? null) : null;
}

/** Every odd element is a power of 3 or the negative of one: a turn, and perhaps a swap. */
export function stepsOfElement(degree: number, element: number): number[] {
  for (let step = 0, power = 1; step < degree / 2; step += 1, power = (power * 3) % (2 * degree)) {
    const turn = step === 0 ? [] : [shortestTurn(step, degree / 2)];
    if (power === element) return turn;
    if (2 * degree - power === element) return [...turn, 0];
  }
  return [];
}

/** SEAL's default set: the swap, and each power of two in both directions. */
export function allGaloisSteps(degree: number): number[] {
  const steps = [0];
  for (let step = 1; step < degree / 4; step *= 2) steps.push(step, -step);
  return [...steps, degree / 4];
}
