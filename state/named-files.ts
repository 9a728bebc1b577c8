import { referencedFiles } from '../compiler/references.ts';
import type { Files } from '../formats/common/values.ts';
import type { State } from './state.ts';

/** The attachments that a script names, and no others: the rest may be large, or secret. */
export function namedFiles(state: State, text: string): Files {
  const named = new Set(referencedFiles(text));
  return new Map([...state.files.getState().files].filter(([name]) => named.has(name)));
}
