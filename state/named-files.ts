import { referencedFiles } from '../compiler/references.ts';
import type { Files } from '../formats/common/values.ts';
import { withWeightFiles } from '../formats/onnx/recognise.ts';
import type { State } from './state.ts';

/** The attachments that a script names, with its models' weights, and no others: the rest may be large, or secret. */
export function namedFiles(state: State, text: string): Files {
  const { files } = state.files.getState();
  const names = new Set(withWeightFiles(files.size > 0 ? referencedFiles(text) : [], files));
  return new Map([...files].filter(([name]) => names.has(name)));
}
