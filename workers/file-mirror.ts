import type { Files } from '../formats/common/values.ts';

/** Null stands for the bytes that were last sent under that name. */
export type FileChanges = ReadonlyMap<string, Uint8Array | null>;

/** Copying large files to a worker at every keystroke would block the page, so only changed ones travel. */
export function fileChanges(sent: Files, files: Files): FileChanges {
  return new Map([...files].map(([name, bytes]) => [name, sent.get(name) === bytes ? null : bytes]));
}

export function withChanges(held: Files, changes: FileChanges): Files {
  const files = new Map<string, Uint8Array>();
  for (const [name, sent] of changes) {
    const bytes = sent ?? held.get(name);
    if (bytes) files.set(name, bytes);
  }
  return files;
}
