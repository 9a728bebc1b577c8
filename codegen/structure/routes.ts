// A step that has no key takes several rotations. They become one, and the manifest has its route.
import type { ExportCall, ExportRoutine } from '../plan/model.ts';
import { readersOf } from '../plan/stages.ts';
import { isRotation } from './ladders.ts';

/** The steps with keys that each other step is made of. */
export type Routes = Map<number, number[]>;

/** Gives the calls that are left. Of two routes to one step it keeps the shorter, which adds less noise. */
export function withRoutes(
  { nodes, results }: Pick<ExportRoutine, 'nodes' | 'results'>,
  routes: Routes,
): ExportCall[] {
  const readers = readersOf(nodes);
  const kept = new Set(results);
  const hops = new Map<ExportCall, number[]>();
  const absorbed = new Set<ExportCall>();
  for (const node of nodes.filter((each) => isRotation(each) && each.reason !== null)) {
    const [source = node] = node.operands;
    const isOnTheWay = !source.named && !kept.has(source) && readers.get(source)?.length === 1;
    const before = isOnTheWay ? hops.get(source) : undefined;
    hops.set(node, [...(before ?? []), ...node.numbers]);
    if (!before) continue;
    hops.delete(source);
    absorbed.add(source);
    node.operands = source.operands;
    node.steps = [...source.steps, ...node.steps];
  }
  const keyed = new Set(nodes.filter(isRotation).flatMap(({ numbers }) => numbers));
  for (const [node, route] of hops) {
    const step = route.reduce((sum, hop) => sum + hop);
    node.numbers = [step];
    if (!keyed.has(step) && route.length < (routes.get(step)?.length ?? Infinity)) routes.set(step, route);
  }
  return nodes.filter((node) => !absorbed.has(node));
}

/** The rotations that no other helper has taken. Those of a line are called alike, so that one loop can serve them. */
export function callRoutes(nodes: readonly ExportCall[], routes: Routes): void {
  const rotations = nodes.filter((node) => isRotation(node) && node.reason !== null);
  for (const line of Map.groupBy(rotations, ({ value, section }) => `${value} ${section}`).values()) {
    if (line.some(({ numbers: [step = 0] }) => routes.has(step)))
      for (const node of line) node.op = 'rotate_by_route';
  }
}
