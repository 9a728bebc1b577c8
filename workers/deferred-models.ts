// As deferred-readers.ts, for the ONNX reader and its operators: they are downloaded when a model comes.
import type * as Models from '../compiler/front/models/call.ts';
import type { Files } from '../formats/common/values.ts';
import { looksLikeOnnx } from '../formats/onnx/recognise.ts';

let models: typeof Models | null = null;

export async function loadModelsFor(files: Files): Promise<void> {
  if (files.values().some(looksLikeOnnx)) models ??= await import('../compiler/front/models/call.ts');
}

export const callModel: typeof Models.callModel = (...given) => {
  if (!models) throw new Error('A model was read before loadModelsFor().');
  return models.callModel(...given);
};
