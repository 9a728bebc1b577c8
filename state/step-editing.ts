import { parse } from '../compiler/syntax/parser.ts';
import { isBlock } from '../compiler/syntax/tree.ts';
import { nameProblem, renamedName, renameStep } from '../editing/edits/steps-names.ts';
import { isOff, nameOf, outdents, type ScriptRow, type Rows, rowsOf } from '../editing/edits/steps-rows.ts';
import {
  deleteStep,
  insertStep,
  lastStep,
  moveStep,
  retypeStep,
  setOutput,
  sourceOf,
} from '../editing/edits/steps.ts';
import { withTypedLines } from '../editing/edits/typed-lines.ts';
import { applyEdits, type TextEdit } from '../formats/common/diagnostic.ts';
import { editScript, setScript } from './script.ts';
import { selectLine } from './selection.ts';
import type { State } from './state.ts';
import { rowsOfScript } from './step-facts.ts';
import { showOutputsAgain } from './view.ts';

/** For a row, or for a new step after one (null is the end). */
export type StepForm = { edit: string } | { after: string | null };

/** Rows are named by their keys. */
export interface StepListState {
  /** The row that is being typed in. */
  typing: { key: string; part: 'name' | 'source' } | null;
  form: StepForm | null;
  /** Rows, and the parts in them. */
  unfolded: ReadonlySet<string>;
  /** The part that was selected last. */
  picked: string | null;
  /** The line whose row should take the focus as soon as it is drawn. */
  focusLine: number | null;
  /** For screen readers: what an edit did. */
  announcement: string;
}

export const IDLE_LIST: StepListState = {
  typing: null,
  form: null,
  unfolded: new Set(),
  picked: null,
  focusLine: null,
  announcement: '',
};

export function presentRows(state: State): Rows {
  return rowsOfScript(state.script.getState().script);
}

/** The rows, from a text in which no line can slip into a block when rows come, go or move. */
function rowsToEdit(state: State): Rows {
  const rows = presentRows(state);
  const edits = rows.rows.some((row) => isBlock(row.statement)) ? outdents(rows) : [];
  return edits.length > 0 ? edited(rows, edits) : rows;
}

function edited({ text }: Rows, edits: readonly TextEdit[]): Rows {
  return rowsOf(parse(applyEdits(text, edits)).script);
}

/** Applies an edit to a row of the present script. */
export function editRow(state: State, key: string, edit: (rows: Rows, row: ScriptRow) => TextEdit[]): void {
  const rows = rowsToEdit(state);
  const row = rows.rows.find((other) => other.key === key);
  if (row) setScript(state, applyEdits(rows.text, edit(rows, row)));
}

export function focusRow(state: State, row: ScriptRow | undefined, announcement = ''): void {
  const line = row?.statement.span.line ?? null;
  selectLine(state, line);
  state.stepList.setState({ focusLine: line, announcement });
}

export function setUnfolded(state: State, key: string, wanted: boolean): void {
  const unfolded = new Set(state.stepList.getState().unfolded);
  if (wanted) unfolded.add(key);
  else unfolded.delete(key);
  state.stepList.setState({ unfolded });
}

export function startTyping(state: State, row: ScriptRow, part: 'name' | 'source'): void {
  if (!isOff(row) && (part === 'source' || renamedName(row) !== null))
    state.stepList.setState({ typing: { key: row.key, part } });
}

/** Gives the reason where the text is refused. */
export function finishTyping(
  state: State,
  row: ScriptRow,
  part: 'name' | 'source',
  typed: string,
): string | null {
  const rows = presentRows(state);
  const text = typed.trim();
  const problem =
    part === 'name'
      ? nameProblem(rows, text, row)
      : text === ''
        ? 'Type something, or delete the step.'
        : null;
  if (problem) return problem;
  if (part === 'name') editScript(state, renameStep(rows, row, text));
  else if (text !== sourceOf(rows, row)) editScript(state, retypeStep(row, text));
  state.stepList.setState({ typing: null });
  return null;
}

export function moveRow(state: State, key: string, to: number): void {
  const rows = rowsToEdit(state);
  const from = rows.rows.findIndex((row) => row.key === key);
  const [row, target] = [rows.rows[from], rows.rows[to]];
  if (!row || !target || from === to) return;
  setScript(state, applyEdits(rows.text, moveStep(rows, row, target, to < from ? 'before' : 'after')));
  focusRow(
    state,
    presentRows(state).rows[to],
    `${nameOf(row) ?? 'The line'} moved to place ${to + 1} of ${rows.rows.length}.`,
  );
}

export function deleteRow(state: State, row: ScriptRow): void {
  const index = presentRows(state).rows.findIndex((other) => other.key === row.key);
  editRow(state, row.key, deleteStep);
  const { rows } = presentRows(state);
  focusRow(state, rows[index] ?? rows.at(-1), `${nameOf(row) ?? 'The line'} deleted.`);
}

/** Takes the edited rows as the script, with the row at an index made an output or not: one step of undo. */
function showEdited(state: State, rows: Rows, index: number, isOutput: boolean): void {
  const row = rows.rows[index];
  setScript(state, applyEdits(rows.text, row ? setOutput(rows, row, isOutput) : []));
  selectLine(state, presentRows(state).rows[index]?.statement.span.line ?? null);
  if (isOutput) showOutputsAgain(state);
}

/** The name changes after the `edits` of the value, which may read that name. */
export function saveStep(
  state: State,
  row: ScriptRow,
  edits: readonly TextEdit[],
  name: string,
  isOutput: boolean,
): void {
  const index = presentRows(state).rows.indexOf(row);
  const rows = edited(presentRows(state), edits);
  const saved = rows.rows[index];
  showEdited(state, saved ? edited(rows, renameStep(rows, saved, name)) : rows, index, isOutput);
}

export function addStep(state: State, line: string, isOutput: boolean, afterKey: string | null = null): void {
  const rows = rowsToEdit(state);
  const after = rows.rows.find((row) => row.key === afterKey) ?? lastStep(rows);
  showEdited(
    state,
    edited(rows, insertStep(rows, line, after)),
    after ? rows.rows.indexOf(after) + 1 : 0,
    isOutput,
  );
  state.stepList.setState({ announcement: 'Step added.' });
}

/** One step of undo, however many lines there are. */
export function addTypedLines(state: State, lines: string): void {
  const { text, row, shows } = withTypedLines(state.script.getState().script, lines);
  setScript(state, text);
  if (shows) showOutputsAgain(state);
  if (row === null) return;
  selectLine(state, presentRows(state).rows[row]?.statement.span.line ?? null);
  state.stepList.setState({ announcement: 'Step added.' });
}
