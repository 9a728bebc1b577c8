import type { Shape } from '../graph/model.ts';

/** `count` elements that lie at even steps: slot, slot step, element, element step, count. */
export type PositionRun = [number, number, number, number, number];

/** Visits every `stride`th element, from each start in turn. */
function runsAlong(positions: ArrayLike<number>, stride: number): PositionRun[] {
  const runs: PositionRun[] = [];
  const add = (slot: number, element: number): void => {
    const last = runs.at(-1);
    if (last?.[4] === 1) [last[1], last[3]] = [slot - last[0], element - last[2]];
    if (last && slot === last[0] + last[1] * last[4] && element === last[2] + last[3] * last[4]) last[4] += 1;
    else runs.push([slot, 1, element, 1, 1]);
  };
  for (let start = 0; start < stride; start += 1)
    for (let element = start; element < positions.length; element += stride) {
      const slot = positions[element] ?? -1;
      if (slot >= 0) add(slot, element);
    }
  return runs;
}

/** Says briefly in which slot each element lies, along the axis where that is briefest. A negative position is left out. */
export function runsOfPositions(positions: ArrayLike<number>, shape: Shape): PositionRun[] {
  const strides = new Set([1, ...shape.map((_, axis) => shape.slice(axis + 1).reduce((a, b) => a * b, 1))]);
  return [...strides]
    .map((stride) => runsAlong(positions, stride))
    .reduce((best, runs) => (runs.length < best.length ? runs : best));
}

/** The other way round: which element each slot takes. */
export function runsOfElements(elements: ArrayLike<number>, shape: Shape = []): PositionRun[] {
  return runsOfPositions(elements, shape).map(([element, elementStep, slot, slotStep, count]) => [
    slot,
    slotStep,
    element,
    elementStep,
    count,
  ]);
}
