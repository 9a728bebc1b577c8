// The readers of files, with their decompressors, are a third of the worker, and a first visit has no files. The
// hosted build points the compiler's and the engine's imports of them here, so they are downloaded when needed.
import type * as Readers from './readers.ts';

let readers: typeof Readers | null = null;

export async function loadReaders(): Promise<void> {
  readers ??= await import('./readers.ts');
}

function loaded(): typeof Readers {
  if (!readers) throw new Error('A file was read before loadReaders().');
  return readers;
}

export const readColumn: typeof Readers.readColumn = (...given) => loaded().readColumn(...given);
export const readTable: typeof Readers.readTable = (...given) => loaded().readTable(...given);
export const readArray: typeof Readers.readArray = (...given) => loaded().readArray(...given);
export const readImage: typeof Readers.readImage = (...given) => loaded().readImage(...given);
export const describeFile: typeof Readers.describeFile = (...given) => loaded().describeFile(...given);
export const parametersOfKey: typeof Readers.parametersOfKey = (...given) =>
  loaded().parametersOfKey(...given);
export const readKey: typeof Readers.readKey = (...given) => loaded().readKey(...given);
export const readParameters: typeof Readers.readParameters = (...given) => loaded().readParameters(...given);
export const readValue: typeof Readers.readValue = (...given) => loaded().readValue(...given);
export const saveFor: typeof Readers.saveFor = (...given) => loaded().saveFor(...given);
