import { create } from 'zustand';
import { parse } from '../compiler/syntax/parser.ts';
import type { Script } from '../compiler/syntax/tree.ts';
import { applyEdits, type TextEdit } from '../formats/common/diagnostic.ts';
import { OPENING_EXAMPLE } from './opening-example.ts';

interface ScriptState {
  text: string;
  /** The syntax tree of `text`: never behind it. */
  script: Script;
  past: string[];
  future: string[];
}

interface EditOptions {
  /** Quick edits in a row that give the same word are one step of undo, as typing is. */
  group?: string;
}

const GROUP_MS = 1000;
const MOST_UNDOS = 300;
const MOST_UNDO_CHARACTERS = 20_000_000;

function parsed(text: string): Pick<ScriptState, 'text' | 'script'> {
  return { text, script: parse(text).script };
}

export const useScript = create<ScriptState>(() => ({ ...parsed(OPENING_EXAMPLE), past: [], future: [] }));

let lastEdit: { group: string; at: number } | null = null;

function remembered(past: string[], text: string): string[] {
  const kept = [...past.slice(1 - MOST_UNDOS), text];
  let characters = 0;
  const tooOld = kept.findLastIndex((old) => (characters += old.length) > MOST_UNDO_CHARACTERS);
  return kept.slice(tooOld + 1);
}

export function setScript(next: string, { group }: EditOptions = {}): void {
  const { text, past } = useScript.getState();
  if (next === text) return;
  const at = Date.now();
  const continues = lastEdit !== null && lastEdit.group === group && at - lastEdit.at < GROUP_MS;
  lastEdit = group === undefined ? null : { group, at };
  useScript.setState({ ...parsed(next), past: continues ? past : remembered(past, text), future: [] });
}

/** The edits must have been made for the present text. */
export function editScript(edits: readonly TextEdit[], options?: EditOptions): void {
  setScript(applyEdits(useScript.getState().text, edits), options);
}

/** Starts afresh, with nothing to undo. */
export function loadScript(text: string): void {
  lastEdit = null;
  useScript.setState({ ...parsed(text), past: [], future: [] });
}

export function undo(): void {
  const { text, past, future } = useScript.getState();
  const previous = past.at(-1);
  if (previous === undefined) return;
  lastEdit = null;
  useScript.setState({ ...parsed(previous), past: past.slice(0, -1), future: [...future, text] });
}

export function redo(): void {
  const { text, past, future } = useScript.getState();
  const next = future.at(-1);
  if (next === undefined) return;
  lastEdit = null;
  useScript.setState({ ...parsed(next), past: [...past, text], future: future.slice(0, -1) });
}
