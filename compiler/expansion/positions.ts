/** `count` elements that lie at even steps: slot, slot step, element, element step, count. */
export type PositionRun = [number, number, number, number, number];

/** Says briefly in which slot each element lies. A negative position is left out. */
export function runsOfPositions(positions: ArrayLike<number>): PositionRun[] {
  const runs: PositionRun[] = [];
  for (let element = 0; element < positions.length; element += 1) {
    const [slot = -1, last] = [positions[element], runs.at(-1)];
    if (slot < 0) continue;
    if (last?.[4] === 1) [last[1], last[3]] = [slot - last[0], element - last[2]];
    if (last && slot === last[0] + last[1] * last[4] && element === last[2] + last[3] * last[4]) last[4] += 1;
    else runs.push([slot, 1, element, 1, 1]);
  }
  return runs;
}
