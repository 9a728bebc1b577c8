import { compile } from '../../compiler/compile.ts';
import { smallerParameters } from '../../editing/fixes/advice.ts';
import { clientAdvice } from '../../editing/fixes/client.ts';
import { createEngine } from '../../engine/engine.ts';
import { reportJson } from '../../engine/json.ts';
import type { Compression, Consumer } from '../../formats/seal/model.ts';
import { reportDiagnostics, statusOf } from '../diagnostics.ts';
import { loadScript, withFileReasons } from '../load.ts';
import { withProgress } from '../progress.ts';
import { writeLines } from '../text.ts';
import { filesOfRun, writeRun } from './files.ts';
import { summaryOf } from './summary.ts';

export interface RunOptions {
  json?: boolean;
  steps?: boolean;
  out?: string;
  force?: boolean;
  for: Consumer;
  compression: Compression;
  seeded?: boolean;
}

export async function run(path: string, options: RunOptions): Promise<void> {
  const script = await loadScript(path);
  const { text, files, keys } = script;
  const compiled = compile(text, files);
  const engine = createEngine();
  const bare = await withProgress((listen) => engine.run({ text, files, keys, compiled }, listen));
  if (!bare) return;
  const report = { ...bare, diagnostics: withFileReasons(script, bare.diagnostics) };
  if (options.out !== undefined) {
    const form = { consumer: options.for, compression: options.compression, seeded: options.seeded ?? false };
    await writeRun(options.out, filesOfRun(engine, report, form), report, options.force ?? false);
  }
  process.exitCode = statusOf(report.diagnostics);
  if (options.json) {
    process.stdout.write(`${JSON.stringify(reportJson(report))}\n`);
    return;
  }
  const summary = summaryOf(report, options.steps ?? false);
  writeLines(
    process.stdout,
    summary.length > 0 && report.diagnostics.length > 0 ? [...summary, ''] : summary,
  );
  reportDiagnostics(script, report.diagnostics);
  const advice = process.exitCode === 0 && smallerParameters(compiled);
  if (advice)
    writeLines(process.stdout, ['', `${advice.message} Leave the settings out to have them chosen.`]);
  const offer = process.exitCode === 0 && clientAdvice(compiled);
  if (offer) writeLines(process.stdout, ['', `${offer.message} ${offer.fix.title}.`]);
  if (report.outputs.length === 0 && process.exitCode === 0)
    writeLines(process.stderr, [`${path} has no output. To see a value, add a line such as: output y`]);
}
