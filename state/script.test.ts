import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { editScript, loadScript, redo, setScript, undo } from './script.ts';
import { selectLine } from './selection.ts';
import type { State } from './state.ts';
import { freshState } from './testing/state.ts';

let state: State;
const text = () => state.script.getState().text;

beforeEach(() => {
  state = freshState();
  loadScript(state, 'a = 1\n');
});
afterEach(() => vi.useRealTimers());

it('undoes and redoes edits, and forgets the future at a new one', () => {
  editScript(state, [{ start: 4, end: 5, text: '2' }]);
  undo(state);
  expect(text()).toBe('a = 1\n');
  redo(state);
  expect(state.script.getState().script.statements).toMatchObject([{ value: { value: 2n } }]);
  undo(state);
  setScript(state, 'b = 1\n');
  redo(state);
  expect(text()).toBe('b = 1\n');
});

it('takes a burst of typing back at once, but not across a pause or a fix', () => {
  vi.useFakeTimers();
  for (const typed of ['a = 12', 'a = 123']) setScript(state, typed, { group: 'typing' });
  vi.advanceTimersByTime(5000);
  setScript(state, 'a = 1234', { group: 'typing' });
  setScript(state, 'fixed');
  setScript(state, 'fixed!', { group: 'typing' });
  expect(state.script.getState().past).toEqual(['a = 1\n', 'a = 123', 'a = 1234', 'fixed']);
});

it('keeps a bounded history', () => {
  for (let count = 0; count < 400; count += 1) setScript(state, `a = ${count}`);
  expect(state.script.getState().past).toHaveLength(300);
});

it('keeps the selection with its name as lines move', () => {
  selectLine(state, 1);
  setScript(state, 'degree: 4096\n\nb = 2\na = 1\n');
  expect(state.selection.getState().line).toBe(4);
});
