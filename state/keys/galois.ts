import { shortestTurn } from '../../formats/parameters/galois.ts';

/** Reads a list such as "1, 2, -4". Each turn of a row comes once, under its shortest name. */
export function readSteps(text: string, degree: number): { steps: number[]; error: string | null } {
  const words = text
    .replaceAll('−', '-')
    .split(/[\s,;[\]]+/)
    .filter(Boolean);
  const row = degree / 2;
  const unread = words.find((word) => !/^[+-]?\d+$/.test(word));
  if (unread) return { steps: [], error: `“${unread}” is not a whole number.` };
  const far = words.find((word) => Math.abs(Number(word)) >= row);
  if (far)
    return {
      steps: [],
      error: `A row has ${row} slots, so steps go from -${row - 1} to ${row - 1}, and ${far} is too far.`,
    };
  return { steps: distinctSteps(words.map(Number), degree), error: null };
}

export function distinctSteps(steps: readonly number[], degree: number): number[] {
  return [...new Set(steps.map((step) => shortestTurn(step, degree / 2)))];
}
