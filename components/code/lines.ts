import type { LineRange, ProjectFile } from '../../codegen/project.ts';
import type { Program, Step } from '../../compiler/program.ts';
import type { Selection } from '../../state/selection.ts';

/** The lines of one step, or of all that a formula became. */
export function selectedLines(file: ProjectFile, { steps }: Program, { line, step }: Selection): LineRange[] {
  const one = steps[step ?? -1];
  const chosen = one?.line === line ? [one] : steps.filter((each) => each.line === line);
  return chosen.flatMap(({ id }) => file.steps[id] ?? []).toSorted(([a], [b]) => a - b);
}

export function stepAtLine(file: ProjectFile, { steps }: Program, line: number): Step | undefined {
  return steps.findLast(({ id }) => file.steps[id]?.some(([first, last]) => first <= line && line <= last));
}
