// Under a long chain one Galois key takes 100 MB. Where they would not all fit, some turns are made from the keys of others.
import { LIMITS } from '../../../formats/common/limits.ts';
import { keyBytes } from '../../../formats/parameters/facts.ts';
import type { SealParameters } from '../../../formats/parameters/model.ts';
import type { Term } from '../../layout/terms/term.ts';

/** The rest is for ciphertexts, and for a second copy of the keys while they are saved. */
const SHARE_OF_MEMORY = 0.4;
const LONGEST_ROUTE = 8;

/** For each step that has no key of its own, the steps that add up to it. */
export type Routes = ReadonlyMap<number, readonly number[]>;

/** Breadth first, so each is a shortest one. Null where a step cannot be reached. */
function routesOver(keys: readonly number[], wanted: readonly number[], row: number): Routes | null {
  const found = new Map<number, number[]>([[0, []]]);
  const placeOf = (step: number): number => (step + row) % row;
  let missing = wanted;
  for (let length = 0; length < LONGEST_ROUTE && missing.length > 0; length += 1) {
    for (const [place, route] of Array.from(found).filter(([, each]) => each.length === length))
      for (const key of keys)
        if (!found.has(placeOf(place + key))) found.set(placeOf(place + key), [...route, key]);
    missing = missing.filter((step) => !found.has(placeOf(step)));
  }
  return missing.length > 0 ? null : new Map(wanted.map((step) => [step, found.get(placeOf(step)) ?? []]));
}

/** Drops one key after another, each time the one that adds the fewest rotations. */
export function routesWithin(most: number, uses: ReadonlyMap<number, number>, row: number): Routes {
  const rotationsBy = (routes: Routes): number =>
    Array.from(routes).reduce(
      (count, [step, route]) => count + (uses.get(step) ?? 0) * (route.length - 1),
      0,
    );
  let routes: Routes = new Map();
  while (uses.size - routes.size > most) {
    const dropped = [...routes.keys()];
    const keys = [...uses.keys()].filter((step) => !dropped.includes(step));
    const [best] = keys
      .flatMap((key, index) => routesOver(keys.toSpliced(index, 1), [...dropped, key], row) ?? [])
      .toSorted((a, b) => rotationsBy(a) - rotationsBy(b));
    if (!best) break;
    routes = best;
  }
  return routes;
}

export function routesFor(terms: readonly Term[], parameters: SealParameters): Routes {
  const uses = new Map<number, number>();
  for (const term of terms)
    if (term.kind === 'rotation' && term.step !== 0) uses.set(term.step, (uses.get(term.step) ?? 0) + 1);
  const most = Math.floor((SHARE_OF_MEMORY * LIMITS.memoryBytes) / keyBytes(parameters, 'galois'));
  return routesWithin(most, uses, parameters.degree / 2);
}
