import type { Program } from '../../compiler/program.ts';
import { referencedFiles } from '../../compiler/references.ts';
import { Problem } from '../../formats/common/diagnostic.ts';
import type { Files } from '../../formats/common/values.ts';
import { readValue } from '../../formats/seal/read.ts';
import { fileNamer } from './file-names.ts';
import type { Attachment } from './model.ts';

function stemAndExtension(path: string): [stem: string, extension: string] {
  const name = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  const extension = /\.[a-z0-9]{1,8}$/i.exec(name)?.[0] ?? '';
  return [name.slice(0, name.length - extension.length), extension.toLowerCase()];
}

/** What `load` reads, as plain SEAL files that every target takes, by the script's name for each. */
export function loadedFiles(program: Program, files: Files): Map<string, Attachment> {
  const fileName = fileNamer();
  const loaded = new Map<string, Attachment>();
  for (const { file, status } of program.steps) {
    const content = file === undefined ? undefined : files.get(file);
    if (file === undefined || !content || status !== 'ready' || loaded.has(file)) continue;
    try {
      const { bytes } = readValue(file, content, program.parameters);
      loaded.set(file, {
        path: `files/${fileName(stemAndExtension(file)[0], '.seal')}`,
        bytes,
        secret: false,
      });
    } catch (error) {
      // Its step is then left out, and a warning names the line.
      if (!(error instanceof Problem)) throw error;
    }
  }
  return loaded;
}

/** The tables and pictures that the script reads. Only lines that compile count: a broken one may name a key. */
export function dataFiles(program: Program, files: Files): Attachment[] {
  const fileName = fileNamer();
  const loaded = new Set(program.steps.map((step) => step.file));
  const names = program.values
    .filter(({ kind, source }) => kind !== 'broken' && source.includes('"'))
    .flatMap(({ source }) => referencedFiles(`data = ${source}`));
  return [...new Set(names)].flatMap((name) => {
    const bytes = files.get(name);
    if (!bytes || loaded.has(name)) return [];
    return [{ path: `data/${fileName(...stemAndExtension(name))}`, bytes, secret: false }];
  });
}
