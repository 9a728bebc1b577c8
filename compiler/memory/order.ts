import type { Program, Step } from '../program.ts';

/** The encryptions of the inputs that take several ciphertexts. */
export function tileSteps({ inputs }: Program): Set<number> {
  return new Set(
    inputs.flatMap(({ tiles }) => (tiles.length > 1 ? tiles.map((tile) => tile.encryptStep) : [])),
  );
}

/**
 * A program computes line by line, so all tiles of a value are there at once. This order takes each tile as far as it
 * can go before it encrypts the next, and encodes a constant only when it is used.
 */
export function tileByTile(program: Program, steps: readonly Step[]): Step[] {
  const tiles = tileSteps(program);
  const isLazy = ({ id, data }: Step): boolean => data !== undefined || tiles.has(id);
  const readers = program.steps.map((): Step[] => []);
  for (const step of steps) for (const id of step.operands) readers[id]?.push(step);
  const done = new Set<Step>();
  const missing = (step: Step): Step[] =>
    step.operands.flatMap((id) => program.steps[id] ?? []).filter((operand) => !done.has(operand));
  const [atHand, needingTiles]: [Step[], Set<Step>] = [[], new Set()];

  function run(step: Step): void {
    if (done.has(step)) return;
    missing(step).forEach(run);
    done.add(step);
    if (step.data) return;
    for (const reader of readers[step.id]?.toReversed() ?? []) {
      const needed = missing(reader);
      if (needed.every(({ data }) => data)) atHand.push(reader);
      else if (needed.every(isLazy)) needingTiles.add(reader);
    }
  }

  for (const first of [...steps.filter((step) => !isLazy(step)), ...steps]) {
    needingTiles.add(first);
    for (const next of needingTiles) {
      needingTiles.delete(next);
      for (let step: Step | undefined = next; step; step = atHand.pop()) run(step);
    }
  }
  return [...done];
}
