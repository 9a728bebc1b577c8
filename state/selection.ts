import type { NamedValue, Program, Step } from '../compiler/program.ts';
import { allStatements, type Script, type Statement } from '../compiler/syntax/tree.ts';
import type { State } from './state.ts';

export interface Selection {
  /** The first line of the selected statement. */
  line: number | null;
  /** One of the steps inside that statement. Null means its result. */
  step: number | null;
  /** For a line in a block, the time that it was reached, as an index in `Program.values`. Left out, the last. */
  value?: number;
  /** A layer of a model, as an index in `Program.layers`. */
  layer?: number;
}

/** `picks` goes up when something is selected, and not when the selection merely follows an edit. */
export type SelectionState = Selection & { picks: number };

export function select(state: State, { line, step, value, layer }: Selection): void {
  state.selection.setState(({ picks }) => ({ line, step, value, layer, picks: picks + 1 }));
}

export function selectLine(state: State, line: number | null): void {
  select(state, { line, step: null });
}

export function selectStep(state: State, { id, line }: Pick<Step, 'id' | 'line'>): void {
  select(state, { line, step: id });
}

/** A line in a block stands for the last time that it was reached, and a loop for its last line. */
function valueAt({ values }: Program, line: number | null): NamedValue | undefined {
  return values.findLast(
    (value) =>
      value.line === line || value.within.some((frame) => frame.kind === 'round' && frame.line === line),
  );
}

export function selectedStep(program: Program | null, { line, step }: Selection): Step | null {
  const inner = step === null ? undefined : program?.steps[step];
  if (inner?.line === line) return inner;
  return program?.steps[valueAt(program, line)?.step ?? -1] ?? null;
}

/** The named value that is selected. There is none where the selection is a single call. */
export function selectedValue(program: Program, { line, step, value }: Selection): NamedValue | undefined {
  if (value !== undefined) return program.values[value];
  return step === null ? valueAt(program, line) : undefined;
}

/** With nothing selected, or an output line, the views show the last output. */
export function focusedStep(program: Program, selection: Selection): Step | null {
  const { line } = selection;
  if (valueAt(program, line) || program.steps[selection.step ?? -1]?.line === line)
    return selectedStep(program, selection);
  const output = program.outputs.find((one) => one.line === line) ?? program.outputs.at(-1);
  return program.steps.at(output?.step ?? -1) ?? null;
}

/** As `focusedStep`, for the named value. */
export function focusedValue(program: Program, selection: Selection): NamedValue | undefined {
  const { line, step, value } = selection;
  if (value !== undefined || step !== null || valueAt(program, line))
    return selectedValue(program, selection);
  const output = program.outputs.find((one) => one.line === line) ?? program.outputs.at(-1);
  return program.values[output?.value ?? -1];
}

function nameIn(statement: Statement): string | null {
  return 'nameSpan' in statement ? statement.name : null;
}

/** The selection stays with its name as lines move. */
function followedLine(line: number, before: Script, after: Script): number | null {
  const old = allStatements(before.statements).find((statement) => statement.span.line === line);
  const statements = [...allStatements(after.statements)];
  const lines = statements
    .filter((statement) => statement.kind === old?.kind && nameIn(old) && nameIn(statement) === nameIn(old))
    .map((statement) => statement.span.line);
  const [nearest] = lines.toSorted((a, b) => Math.abs(a - line) - Math.abs(b - line));
  return nearest ?? (statements.some((statement) => statement.span.line === line) ? line : null);
}

export function followLines(state: State): void {
  state.script.subscribe((now, before) => {
    const { line } = state.selection.getState();
    if (line !== null && now.script !== before.script)
      state.selection.setState({
        line: followedLine(line, before.script, now.script),
        step: null,
        value: undefined,
        layer: undefined,
      });
  });
}
