// The inputs of runs that are worked out in the clear.
import type { Scalar } from '../../formats/common/values.ts';
import { type Checked, inputData, type Node, valuesOf } from '../graph/nodes.ts';

export type Inputs = ReadonlyMap<Node, readonly Scalar[]>;

/** About how many values are worked out to judge something on the samples. */
const TRIAL_VALUES = 1_000_000;

/** The script's own data. */
export function ownRun({ nodes }: Checked): Inputs {
  return new Map(
    nodes.flatMap((node) => {
      const data = inputData(node);
      return data ? [[node, valuesOf(data)] as const] : [];
    }),
  );
}

/** How many values one run works out. */
export function valuesInRun({ nodes }: Checked): number {
  return nodes.reduce((sum, { type, length }) => sum + (type === 'data' ? 0 : length), 0);
}

/** Some of the runs that the samples make, evenly spread. */
export function sampleRuns(checked: Checked, most = TRIAL_VALUES / valuesInRun(checked)): Inputs[] {
  const total = Math.max(0, ...Array.from(checked.samples.values(), (runs) => runs.length));
  const count = Math.min(total, Math.max(1, Math.floor(most)));
  const inputs = Array.from(ownRun(checked), ([node, own]) => ({
    node,
    runs: checked.samples.get(node) ?? [own],
  }));
  return Array.from({ length: count }, (_, index) => {
    const run = Math.floor((index * total) / count);
    return new Map(inputs.map(({ node, runs }) => [node, runs[run % runs.length] ?? []]));
  });
}
