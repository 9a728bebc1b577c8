// Under a long chain one Galois key takes 100 MB, and a key file has only what its maker needed. So some turns are made from the keys of others.
import { LIMITS } from '../../../formats/common/limits.ts';
import { keyBytes } from '../../../formats/parameters/facts.ts';
import type { SealParameters } from '../../../formats/parameters/model.ts';
import { readKey } from '../../../formats/seal/read.ts';
import { COSTS } from '../../layout/cost.ts';
import type { Term } from '../../layout/terms/term.ts';
import type { Plan } from '../../plan.ts';

/** Keys are copied once as they are saved. */
const SHARE_OF_MEMORY = 0.4;
const CIPHERTEXT_BYTES = 2 ** 29;
/** SEAL's tables and scratch space for all levels, in polynomials, over the square of the number of primes. */
const CONTEXT_SIZE = 18;
/** Keys are most of a first request. */
const WISHED_BYTES = 2 ** 28;
const FEWEST_KEYS = 2;
const LONGEST_ROUTE = 128;
/** Whoever made a key file left no room for this noise. So many turns take two bits. */
const LONGEST_OVER_GIVEN = 16;

/** For each step that has no key of its own, the steps that add up to it. */
export type Routes = ReadonlyMap<number, readonly number[]>;

/** Breadth first, so each is a shortest one. Null where a step cannot be reached. */
function routesOver(
  keys: readonly number[],
  wanted: readonly number[],
  row: number,
  longest = LONGEST_ROUTE,
): Routes | null {
  const found = new Map<number, number[]>([[0, []]]);
  const placeOf = (step: number): number => (step + row) % row;
  let [missing, frontier] = [wanted, [...found]];
  for (let length = 0; length < longest && missing.length > 0; length += 1) {
    const next: typeof frontier = [];
    for (const [place, route] of frontier)
      for (const key of keys) {
        const reached: [number, number[]] = [placeOf(place + key), [...route, key]];
        if (found.has(reached[0])) continue;
        found.set(...reached);
        next.push(reached);
      }
    [missing, frontier] = [missing.filter((step) => !found.has(placeOf(step))), next];
  }
  return missing.length > 0 ? null : new Map(wanted.map((step) => [step, found.get(placeOf(step)) ?? []]));
}

/** Drops one key after another, each time the one that adds the fewest rotations: to `most`, and while that is cheap, to `wished`. */
export function routesWithin(
  most: number,
  uses: ReadonlyMap<number, number>,
  row: number,
  wished = most,
): Routes {
  const rotationsBy = (routes: Routes): number =>
    Array.from(routes).reduce(
      (count, [step, route]) => count + (uses.get(step) ?? 0) * (route.length - 1),
      0,
    );
  let routes: Routes = new Map();
  while (uses.size - routes.size > Math.min(most, wished)) {
    const dropped = [...routes.keys()];
    const keys = [...uses.keys()].filter((step) => !dropped.includes(step));
    const [best] = keys
      .flatMap((key, index) => routesOver(keys.toSpliced(index, 1), [...dropped, key], row) ?? [])
      .toSorted((a, b) => rotationsBy(a) - rotationsBy(b));
    if (!best || (keys.length <= most && rotationsBy(best) - rotationsBy(routes) > COSTS.key)) break;
    routes = best;
  }
  return routes;
}

/** Below zero where not even the context fits. */
function keysThatFit(parameters: SealParameters): number {
  const { degree, primes } = parameters;
  const left = LIMITS.memoryBytes - CIPHERTEXT_BYTES - CONTEXT_SIZE * 8 * degree * primes.length ** 2;
  const room = Math.min(SHARE_OF_MEMORY * LIMITS.memoryBytes, left - keyBytes(parameters, 'relin'));
  return Math.round(room / keyBytes(parameters, 'galois'));
}

/** Whether the engine has room for the keys. Exported code may have more memory, so this only keeps parameters from being advised. */
export function keysFit(terms: readonly Term[], parameters: SealParameters): boolean {
  return keysThatFit(parameters) >= (terms.some(({ kind }) => kind === 'rotation') ? FEWEST_KEYS : 0);
}

/** The steps of the script's file of Galois keys. A bad file is reported before any lowering but a trial. */
function givenSteps({ settings, files }: Plan, parameters: SealParameters): number[] | null {
  const name = settings.files.galois;
  const bytes = name === undefined ? undefined : files.get(name);
  return name !== undefined && bytes ? readKey(name, bytes, 'galois', parameters).galoisSteps : null;
}

export function routesFor(terms: readonly Term[], plan: Plan, parameters: SealParameters): Routes {
  const uses = new Map<number, number>();
  for (const term of terms)
    if (term.kind === 'rotation' && term.step !== 0) uses.set(term.step, (uses.get(term.step) ?? 0) + 1);
  const [given, row] = [givenSteps(plan, parameters), parameters.degree / 2];
  const lacking = [...uses.keys()].filter((step) => !given?.includes(step));
  const overGiven = given && routesOver(given, lacking, row, LONGEST_OVER_GIVEN);
  if (overGiven) return overGiven;
  const wished = Math.floor(WISHED_BYTES / keyBytes(parameters, 'galois'));
  return routesWithin(Math.max(FEWEST_KEYS, keysThatFit(parameters)), uses, row, wished);
}
