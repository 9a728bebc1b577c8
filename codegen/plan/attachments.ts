import type { Program } from '../../compiler/program.ts';
import { Problem } from '../../formats/common/diagnostic.ts';
import type { Files } from '../../formats/common/values.ts';
import { readValue } from '../../formats/seal/read.ts';
import { fileNamer } from './file-names.ts';
import type { Attachment } from './model.ts';

function stemOf(path: string): string {
  return path.replace(/^.*[/\\]/s, '').replace(/\.[a-z0-9]{1,8}$/i, '');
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
        path: `files/${fileName(stemOf(file), '.seal')}`,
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
