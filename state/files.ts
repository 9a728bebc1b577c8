import { create } from 'zustand';
import type { Files } from '../formats/common/values.ts';
import { freeName, sameBytes } from './storage/model.ts';

/** The open workspace's attachments. */
export const useFiles = create<{ files: Files }>(() => ({ files: new Map() }));

/** The name that these bytes would be attached under: another file of that name keeps it. */
export function nameForFile(name: string, bytes: Uint8Array): string {
  const others = [...useFiles.getState().files].filter(([, held]) => !sameBytes(held, bytes));
  const dot = name.lastIndexOf('.');
  const [stem, ending] = dot > 0 ? [name.slice(0, dot), name.slice(dot)] : [name, ''];
  return freeName(name, new Map(others).keys(), (count) => `${stem}-${count}${ending}`);
}

export function replaceFile(name: string, bytes: Uint8Array): void {
  useFiles.setState(({ files }) => ({ files: new Map(files).set(name, bytes) }));
}

/** Never overwrites. Gives the name that the file has in the workspace. */
export function attachFile(name: string, bytes: Uint8Array): string {
  const free = nameForFile(name, bytes);
  if (!useFiles.getState().files.has(free)) replaceFile(free, bytes);
  return free;
}

export function removeFiles(names: readonly string[]): void {
  const { files } = useFiles.getState();
  if (names.some((name) => files.has(name)))
    useFiles.setState({ files: new Map([...files].filter(([name]) => !names.includes(name))) });
}
