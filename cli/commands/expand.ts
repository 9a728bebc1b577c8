import type { Command } from 'commander';
import { Problem, START } from '../../formats/common/diagnostic.ts';

async function printExpanded(path: string): Promise<void> {
  const [{ compile }, { expand }, { loadScript, withFileReasons }, { reportDiagnostics, statusOf }] =
    await Promise.all([
      import('../../compiler/compile.ts'),
      import('../../compiler/expand.ts'),
      import('../load.ts'),
      import('../diagnostics.ts'),
    ]);
  const script = await loadScript(path);
  const compilation = compile(script.text, script.files);
  const diagnostics = withFileReasons(script, compilation.diagnostics);
  try {
    if (statusOf(diagnostics) === 0) process.stdout.write(expand(compilation));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    diagnostics.push(error.at(START));
  }
  reportDiagnostics(script, diagnostics);
}

export function register(program: Command): void {
  program
    .command('expand')
    .description('print a script with every setting written out, and SEAL calls only')
    .argument('<file>', 'a script or a workspace file; - reads standard input')
    .action(printExpanded);
}
