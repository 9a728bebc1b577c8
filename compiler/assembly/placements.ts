import { itemAt } from '../graph/nodes.ts';
import { elementsBy, inOrder, relabelled } from '../layout/tiles.ts';
import type { Lowered } from '../levels/schedule/lowering.ts';
import type { Placement } from '../program.ts';

/** Where the elements `from` to `to` of a value lie. Ciphertexts that hold none of them are left out. */
export function placementOf(
  { steps, located }: Lowered,
  length: number,
  slots: number,
  from = 0,
  to = length,
): Placement {
  const ids = steps.map(({ id }) => id);
  if (!located)
    return {
      steps: ids,
      layout: [inOrder(length)],
      positions: inOrder(length),
      why: 'A list lies in the leading slots.',
    };
  const { tiles, positions, why } = located;
  const layout = tiles.map(({ elements }) => elements);
  if (from === 0 && to === length) return { steps: ids, layout, positions, why };
  const places = elementsBy(to - from, (element) => positions[from + element] ?? -1);
  const kept = [...new Set(places.map((place) => Math.floor(place / slots)))].filter((tile) => tile >= 0);
  if (kept.length === 0) kept.push(0);
  return {
    steps: kept.map((tile) => itemAt(ids, tile)),
    layout: kept.map((tile) =>
      relabelled(itemAt(layout, tile), (element) => (element >= from && element < to ? element - from : -1)),
    ),
    positions: relabelled(
      places,
      (place) => kept.indexOf(Math.floor(place / slots)) * slots + (place % slots),
    ),
    why,
  };
}
