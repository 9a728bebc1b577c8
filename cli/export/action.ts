import { parse } from 'node:path';
import { generate, isTargetName, targetNames } from '../../codegen/index.ts';
import { describeSizes } from '../../codegen/sizes.ts';
import { compile } from '../../compiler/compile.ts';
import { estimate } from '../../engine/estimate.ts';
import type { Diagnostic } from '../../formats/common/diagnostic.ts';
import { fingerprint } from '../../formats/parameters/facts.ts';
import { reportDiagnostics } from '../diagnostics.ts';
import { UsageError } from '../errors.ts';
import { type Loaded, loadScript, withFileReasons } from '../load.ts';
import { writeLines } from '../text.ts';
import { writeFiles } from '../write.ts';

export interface ExportOptions {
  lang: string;
  out: string;
  split?: boolean;
  withSecretKey?: boolean;
  check: boolean;
  force?: boolean;
}

/** A script that is estimated to take longer is exported on the compiler's word alone. */
const QUICK_MS = 5000;

async function diagnosticsOfRun({ text, files, keys }: Loaded): Promise<Diagnostic[] | undefined> {
  const { createEngine } = await import('../../engine/engine.ts');
  const engine = createEngine();
  try {
    return (await engine.run({ text, files, keys }))?.diagnostics;
  } finally {
    engine.dispose();
  }
}

export async function exportScript(path: string, options: ExportOptions): Promise<void> {
  const { lang, out, split, check, force = false } = options;
  if (!isTargetName(lang))
    throw new UsageError(`There is no target "${lang}". Choose one of ${targetNames.join(', ')}.`);

  const script = await loadScript(path);
  const compilation = compile(script.text, script.files);
  const { program } = compilation;
  if (!program) {
    reportDiagnostics(script, withFileReasons(script, compilation.diagnostics));
    writeLines(process.stderr, ['Nothing was written: the script has no valid parameters.']);
    return;
  }

  const quick = estimate(program).ms <= QUICK_MS;
  const found = check && quick ? await diagnosticsOfRun(script) : undefined;
  const diagnostics = withFileReasons(script, found ?? compilation.diagnostics);
  const keySetFits = script.keys?.fingerprint === fingerprint(program.parameters);
  const project = generate(program, script.files, {
    target: lang,
    split,
    diagnostics,
    name: parse(path).name,
    includeSecretKey: options.withSecretKey,
    keys: keySetFits ? script.keys?.bytes : undefined,
  });
  const { files, warnings } = project;
  await writeFiles(
    out,
    files.map((file) => ({ ...file, content: () => file.content })),
    force,
  );

  reportDiagnostics(script, diagnostics);
  const unchecked =
    'The script takes too long to try here, so its results were not checked: use `ringside run`.';
  const notes = check && !quick ? [...warnings, unchecked] : warnings;
  writeLines(
    process.stderr,
    notes.map((note) => `warning: ${note}`),
  );
  writeLines(process.stdout, [
    describeSizes(project),
    `Wrote ${files.length} files to ${out}. Its README.md says how to run it.`,
  ]);
}
