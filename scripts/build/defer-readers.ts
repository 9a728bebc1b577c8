import { join } from 'node:path';
import type { Plugin } from 'vite';

const READER =
  /\/(?:seal\/(?:read|describe|write)|tables\/(?:column|table)|numpy\/array|pictures\/image)\.ts$/;
const PART_OF_THE_READERS = /\/formats\/(?:seal|tables|pictures|numpy|onnx)\/|\/workers\/readers\.ts$/;

/** Keeps the readers of files out of the first download of SEAL's worker: see workers/deferred-readers.ts. */
export function deferReaders(): Plugin {
  let entry: string | undefined;
  return {
    name: 'ringside:defer-readers',
    enforce: 'pre',
    // What both parts share goes in a chunk of its own: Safari runs a worker's entry again if it is imported.
    options: (options) => ({ ...options, preserveEntrySignatures: 'strict' }),
    buildStart({ input }) {
      entry = Object.values(input).find((path) => path.endsWith('seal.worker.ts'));
    },
    resolveId(source, importer) {
      if (!entry || !importer || PART_OF_THE_READERS.test(importer)) return null;
      return READER.test(source) ? entry.replace('seal.worker.ts', 'deferred-readers.ts') : null;
    },
  };
}

/** The page and the other workers only list the functions, or wait for a model: see workers/deferred-models.ts. */
export function deferModels(): Plugin {
  return {
    name: 'ringside:defer-models',
    enforce: 'pre',
    apply: 'build',
    resolveId: (source) =>
      source === '../models/call.ts' ? join(import.meta.dirname, '../../workers/deferred-models.ts') : null,
  };
}
