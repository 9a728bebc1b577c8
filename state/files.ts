import type { State } from './state.ts';
import { freeName, sameBytes } from './storage/model.ts';

/** The name that these bytes would be attached under: another file of that name keeps it. */
export function nameForFile(state: State, name: string, bytes: Uint8Array): string {
  const others = [...state.files.getState().files].filter(([, held]) => !sameBytes(held, bytes));
  const dot = name.lastIndexOf('.');
  const [stem, ending] = dot > 0 ? [name.slice(0, dot), name.slice(dot)] : [name, ''];
  return freeName(name, new Map(others).keys(), (count) => `${stem}-${count}${ending}`);
}

export function replaceFile(state: State, name: string, bytes: Uint8Array): void {
  state.files.setState(({ files }) => ({ files: new Map(files).set(name, bytes) }));
}

/** Never overwrites. Gives the name that the file has in the workspace. */
export function attachFile(state: State, name: string, bytes: Uint8Array): string {
  const free = nameForFile(state, name, bytes);
  if (!state.files.getState().files.has(free)) replaceFile(state, free, bytes);
  return free;
}

export function removeFiles(state: State, names: readonly string[]): void {
  const { files } = state.files.getState();
  if (names.some((name) => files.has(name)))
    state.files.setState({ files: new Map([...files].filter(([name]) => !names.includes(name))) });
}
