import { referencedFiles } from '../compiler/references.ts';
import type { Files } from '../formats/common/values.ts';
import { useFiles } from './files.ts';

/** The attachments that a script names, and no others: the rest may be large, or secret. */
export function namedFiles(text: string): Files {
  const named = new Set(referencedFiles(text));
  return new Map([...useFiles.getState().files].filter(([name]) => named.has(name)));
}
