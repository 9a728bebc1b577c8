import { globSync } from 'node:fs';
import { join } from 'node:path';
import { KEY_SETTINGS } from '../../engine/keys/sources.ts';
import type { Engine, Report, Saveable, SaveOptions } from '../../engine/report.ts';
import { isError } from '../../formats/common/diagnostic.ts';
import { KEY_KINDS } from '../../formats/parameters/keys.ts';
import { writeLines } from '../text.ts';
import { exists, type FileToWrite, writeFiles } from '../write.ts';
import { arrayFiles, valueFiles } from './array-files.ts';

/** What `--out` writes: the parameters, each key that the run had, and each output that has a SEAL form. */
export function filesOfRun(engine: Engine, report: Report, options: SaveOptions): FileToWrite[] {
  const file = (name: string, what: Saveable): FileToWrite => ({
    path: `${name}.seal`,
    content: () => engine.save(what, options),
    secret: what.kind === 'key' && what.key === 'secret',
  });
  const keys = KEY_KINDS.filter((key) => report.keys[key].present).map((key) =>
    file(KEY_SETTINGS[key], { kind: 'key', key }),
  );

  const { program } = report;
  const outputs = report.outputs.flatMap((result, index) => {
    const { name, step, status } = result;
    const output = program?.outputs[index];
    if (!output || step === null || status === 'skipped') return [];
    if (output.placement || output.revealed.length > 0)
      return arrayFiles(program, output, result, (path, tile) => file(path, { kind: 'value', step: tile }));
    const saved =
      program.steps[step]?.result.kind === 'cleartext'
        ? []
        : [file(`outputs/${name}`, { kind: 'value', step })];
    return [...saved, ...(result.shape.length > 1 ? valueFiles(result) : [])];
  });
  return keys.length + outputs.length === 0
    ? []
    : [file('parameters', { kind: 'parameters' }), ...keys, ...outputs];
}

/** A run with an error replaces nothing. New keys also displace what an earlier run made with its own. */
export async function writeRun(
  folder: string,
  files: FileToWrite[],
  report: Report,
  force: boolean,
): Promise<void> {
  const keys = KEY_KINDS.map((key) => `${KEY_SETTINGS[key]}.seal`);
  const isNewPair = report.keys.secret.origin === 'generated' && files.length > 0;
  const replacesPair = isNewPair && exists(join(folder, `${KEY_SETTINGS.secret}.seal`));
  const outdated = replacesPair
    ? [...keys, ...globSync(['outputs/*.seal', 'outputs/*.layout.json'], { cwd: folder })]
    : [];
  if (force && report.diagnostics.some(isError) && files.some(({ path }) => exists(join(folder, path))))
    writeLines(process.stderr, [
      `Nothing was written, and ${folder} was kept as it is: the script has an error.`,
    ]);
  else await writeFiles(folder, files, force, outdated);
}
