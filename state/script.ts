import { parse } from '../compiler/syntax/parser.ts';
import type { Script } from '../compiler/syntax/tree.ts';
import { applyEdits, type TextEdit } from '../formats/common/diagnostic.ts';
import type { State } from './state.ts';

export interface ScriptState {
  text: string;
  /** The syntax tree of `text`: never behind it. */
  script: Script;
  past: string[];
  future: string[];
  /** What the next edit may be grouped with. */
  lastEdit: { group: string; at: number } | null;
}

interface EditOptions {
  /** Quick edits in a row that give the same word are one step of undo, as typing is. */
  group?: string;
}

const GROUP_MS = 1000;
const MOST_UNDOS = 300;
const MOST_UNDO_CHARACTERS = 20_000_000;

export function freshScript(text: string): ScriptState {
  return { text, script: parse(text).script, past: [], future: [], lastEdit: null };
}

function remembered(past: string[], text: string): string[] {
  const kept = [...past.slice(1 - MOST_UNDOS), text];
  let characters = 0;
  const tooOld = kept.findLastIndex((old) => (characters += old.length) > MOST_UNDO_CHARACTERS);
  return kept.slice(tooOld + 1);
}

export function setScript(state: State, next: string, { group }: EditOptions = {}): void {
  const { text, past, lastEdit } = state.script.getState();
  if (next === text) return;
  const at = Date.now();
  const continues = lastEdit !== null && lastEdit.group === group && at - lastEdit.at < GROUP_MS;
  state.script.setState({
    ...freshScript(next),
    past: continues ? past : remembered(past, text),
    lastEdit: group === undefined ? null : { group, at },
  });
}

/** The edits must have been made for the present text. */
export function editScript(state: State, edits: readonly TextEdit[], options?: EditOptions): void {
  setScript(state, applyEdits(state.script.getState().text, edits), options);
}

/** Starts afresh, with nothing to undo. */
export function loadScript(state: State, text: string): void {
  state.script.setState(freshScript(text));
}

export function undo(state: State): void {
  const { text, past, future } = state.script.getState();
  const previous = past.at(-1);
  if (previous === undefined) return;
  state.script.setState({ ...freshScript(previous), past: past.slice(0, -1), future: [...future, text] });
}

export function redo(state: State): void {
  const { text, past, future } = state.script.getState();
  const next = future.at(-1);
  if (next === undefined) return;
  state.script.setState({ ...freshScript(next), past: [...past, text], future: future.slice(0, -1) });
}
