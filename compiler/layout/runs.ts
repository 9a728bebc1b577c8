import type { Layout } from '../graph/model.ts';

export type Run = [slot: number, slotStep: number, element: number, elementStep: number, count: number];

/** A layout as `pack` and `unpack` take it. Slots are counted on through the ciphertexts. */
export function runsOf(layout: Layout, slotCount: number): Run[] {
  const runs: Run[] = [];
  for (const [tile, elements] of layout.entries()) {
    elements.forEach((element, own) => {
      const [slot, run] = [tile * slotCount + own, runs.at(-1)];
      if (element < 0) return;
      if (run?.[4] === 1) [run[1], run[3]] = [slot - run[0], element - run[2]];
      if (run && slot === run[0] + run[1] * run[4] && element === run[2] + run[3] * run[4]) run[4] += 1;
      else runs.push([slot, 1, element, 1, 1]);
    });
  }
  return runs;
}
