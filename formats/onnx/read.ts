import { isSafePath } from '../archive/names.ts';
import { elementBytes } from '../bytes/elements.ts';
import { about, badFile } from '../bytes/problems.ts';
import { Problem } from '../common/diagnostic.ts';
import type { Files } from '../common/values.ts';
import { excerpt, formatCount } from '../common/words.ts';
import { readGraph } from './graph.ts';
import { type ExternalData, type OnnxModel, type OnnxTensor, valueCount } from './model.ts';
import { besideModel, looksLikeOnnx } from './recognise.ts';
import { floatsOf } from './tensor.ts';

/** A model may not name a file outside its own folder. */
function fileOf(fileName: string, { location }: ExternalData): string {
  if (!isSafePath(besideModel('', location)))
    throw badFile(`looks for its weights in ${excerpt(location)}, which is outside its folder.`);
  return besideModel(fileName, location);
}

function withValues(tensor: OnnxTensor, fileName: string, files: Files): OnnxTensor {
  const { external, type, shape } = tensor;
  if (!external || type === 'string' || type === 'other') return tensor;
  const name = fileOf(fileName, external);
  const bytes = files.get(name);
  if (!bytes)
    throw badFile(
      `has its weights in "${name}", and there is no such file. Attach it in the page, or put it beside the model.`,
    );
  const end = external.offset + valueCount(shape) * elementBytes(type);
  if (end > bytes.length)
    throw badFile(
      `has weights up to byte ${formatCount(end)} of "${name}", which has ${formatCount(bytes.length)}. That file is cut short, or is another model's.`,
    );
  return { ...tensor, values: floatsOf(bytes.subarray(external.offset, end), type), external: null };
}

/** A model with all its weights. Those in other files are looked for in `files`, beside `fileName`. */
export function readModel(bytes: Uint8Array, fileName: string, files: Files): OnnxModel {
  return about(fileName, () => {
    const model = readGraph(bytes);
    const constants = [...model.constants].map(
      ([name, tensor]) => [name, withValues(tensor, fileName, files)] as const,
    );
    return { ...model, constants: new Map(constants) };
  });
}

/** The files that a model needs beside it. None for any other file, and for a model that cannot be read. */
export function weightFiles(bytes: Uint8Array, fileName: string): string[] {
  try {
    const tensors = looksLikeOnnx(bytes) ? [...readGraph(bytes).constants.values()] : [];
    return [...new Set(tensors.flatMap(({ external }) => (external ? [fileOf(fileName, external)] : [])))];
  } catch (error) {
    if (error instanceof Problem) return [];
    throw error;
  }
}
