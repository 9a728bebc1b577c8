// As deferred-readers.ts, for the ONNX reader and its operators: they are downloaded when a model comes.
import type * as Models from '../compiler/front/models/call.ts';

let models: typeof Models | null = null;

export async function loadModels(): Promise<void> {
  models ??= await import('../compiler/front/models/call.ts');
}

export const callModel: typeof Models.callModel = (...given) => {
  if (!models) throw new Error('A model was read before loadModels().');
  return models.callModel(...given);
};
