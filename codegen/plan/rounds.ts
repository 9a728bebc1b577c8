// The compiler unrolls a loop. Rounds that are alike become one line again, so that they can be printed as tiles are.
import type { NamedValue, Program } from '../../compiler/program.ts';
import { ciphertextBytes } from '../../formats/parameters/facts.ts';
import type { ExportCall } from './model.ts';

/** Fewer rounds at one level read as well one after the other. */
const LEAST_ROUNDS = 4;
/** A printed loop keeps a value of every round until the sum that reads them. */
const MOST_BYTES = 2 ** 29;

/** Calls that the user wrote stay call for call. A line such as `a = b` has none. */
function canMerge({ kind, within, step }: NamedValue, index: number, { steps }: Program): boolean {
  const hasCalls = kind === 'call' && steps[step ?? -1]?.value === index;
  return !hasCalls && within.some((frame) => frame.kind === 'round');
}

/** For each round of such a line, all its rounds. They are indices in `Program.values`. */
export function alikeRounds(program: Program): Map<number, number[]> {
  const { values, steps, parameters } = program;
  const rounds = values.flatMap((value, index) => (canMerge(value, index, program) ? index : []));
  const alike = Map.groupBy(rounds, (index) => values[index]?.line)
    .values()
    .filter((line) => {
      const levels = new Set(line.flatMap((index) => steps[values[index]?.step ?? -1]?.result.level ?? []));
      const fits = line.length * ciphertextBytes(parameters) <= MOST_BYTES;
      return fits && line.length >= LEAST_ROUNDS * Math.max(1, levels.size);
    });
  return new Map(alike.flatMap((line) => line.map((index) => [index, line] as const)));
}

/** The calls of all rounds join the first. A name that every round binds again need not outlive a sum. */
export function mergeRounds(nodes: readonly ExportCall[], rounds: ReadonlyMap<number, number[]>): void {
  for (const node of nodes) {
    const [first] = rounds.get(node.value ?? -1) ?? [];
    if (first !== undefined) Object.assign(node, { value: first, named: false });
  }
}
