// The passes that turn a routine's calls into helpers and batches, in their order.
import type { ExportCall, ExportRoutine } from '../plan/model.ts';
import { fuse } from './fuse.ts';
import { withTables } from './irregular.ts';
import { Batches } from './loops.ts';
import { withPolynomials } from './polynomials.ts';
import { callRoutes, type Routes, withRoutes } from './routes.ts';

export interface Arrangement {
  nodes: ExportCall[];
  batches: Batches;
}

/** Changes the routine's own calls. `stored` are the constants of the weights file, which are no calls here. */
export function arrange(
  routine: ExportRoutine,
  stored: ReadonlySet<ExportCall>,
  routes: Routes,
): Arrangement {
  const { stage, given, results } = routine;
  const batched = (calls: ExportCall[]): Arrangement => {
    const nodes = fuse(calls, results, stored);
    callRoutes(nodes, routes);
    return { nodes, batches: new Batches(given, nodes, new Batches(given, nodes).chancePairs()) };
  };
  const own = routine.nodes.filter((node) => !stored.has(node));
  if (stage !== 'compute') return batched(own);

  const nodes = withPolynomials({ nodes: withRoutes({ nodes: own, results }, routes), results }, stored);
  // Only a trial shows how long a linear map gets. Fusing changes the calls, so they are put back after it.
  const before = nodes.map((node) => ({ ...node }));
  const printed = new Set(batched(nodes).batches.all.map(({ first }) => first.steps.at(-1)));
  for (const [at, node] of nodes.entries()) Object.assign(node, before[at]);
  return batched(withTables({ nodes, results }, stored, printed));
}
