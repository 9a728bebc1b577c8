// Slices, joins and transposes over many ciphertexts may have no pattern for a loop. They become a table of stages.
import type { ExportCall, ExportRoutine } from '../plan/model.ts';
import { readersOf } from '../plan/stages.ts';

import { stretches } from './loops.ts';
import { fitsStage, PRODUCTS, tableOf } from './stages.ts';

/** A linear map that takes more statements than this is easier to read as one. */
const MOST_STATEMENTS = 16;

/** Calls of one line that are all linear, or else none is. Each needs only the phases before it. */
interface Phase {
  isLinear: boolean;
  calls: ExportCall[];
}

function phasesOf(line: readonly ExportCall[], stored: ReadonlySet<ExportCall>): Phase[] {
  const isLinear = (node: ExportCall): boolean =>
    node.reason !== null && fitsStage(node, stored) && !PRODUCTS.has(node.op);
  // The even phases are the linear ones.
  const phases = new Map<ExportCall, number>();
  for (const node of line) {
    const earliest = node.operands.reduce((most, operand) => Math.max(most, phases.get(operand) ?? 0), 0);
    phases.set(node, earliest + Number(isLinear(node) !== (earliest % 2 === 0)));
  }
  return [...Map.groupBy(line, (node) => phases.get(node) ?? 0)]
    .toSorted(([a], [b]) => a - b)
    .map(([phase, calls]) => ({ isLinear: phase % 2 === 0, calls }));
}

/** One call that gives a list, and its items, which are the calls that others read. */
function asTable(
  calls: readonly ExportCall[],
  kept: ReadonlySet<ExportCall>,
  readers: Map<ExportCall, ExportCall[]>,
): ExportCall[] {
  const own = new Set(calls);
  const isInner = (node: ExportCall): boolean => {
    const after = readers.get(node) ?? [];
    return !kept.has(node) && after.length > 0 && after.every((reader) => own.has(reader));
  };
  const results = calls.filter((node) => !isInner(node));
  const last = results.at(-1);
  if (!last) return [];
  const table: ExportCall = {
    ...last,
    ...tableOf(calls, new Set(results), readers, new Map()),
    op: 'run_stages',
    numbers: [results.length],
    name: results.every(({ name }) => name === last.name) ? last.name : null,
  };
  for (const [at, node] of results.entries())
    Object.assign(node, { op: 'rung', operands: [table], numbers: [at], steps: [] });
  return [table, ...results];
}

/** `printed` has one step of each statement that the calls take without tables. */
export function withTables(
  { nodes, results }: Pick<ExportRoutine, 'nodes' | 'results'>,
  stored: ReadonlySet<ExportCall>,
  printed: ReadonlySet<number | undefined>,
): ExportCall[] {
  const isIrregular = ({ isLinear, calls }: Phase): boolean =>
    isLinear && new Set(calls.flatMap(({ steps }) => steps)).intersection(printed).size > MOST_STATEMENTS;
  const [kept, readers] = [new Set(results), readersOf(nodes)];
  return stretches(nodes, ({ value, section }) => `${value} ${section}`).flatMap((line) => {
    const phases = phasesOf(line, stored);
    if (!phases.some(isIrregular)) return line;
    return phases.flatMap((phase) =>
      isIrregular(phase) ? asTable(phase.calls, kept, readers) : phase.calls,
    );
  });
}
