import type { Command } from 'commander';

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
  if (statusOf(compilation.diagnostics) === 0) process.stdout.write(expand(compilation));
  reportDiagnostics(script, withFileReasons(script, compilation.diagnostics));
}

export function register(program: Command): void {
  program
    .command('expand')
    .description('print a script with every setting written out, and SEAL calls only')
    .argument('<file>', 'a script or a workspace file; - reads standard input')
    .action(printExpanded);
}
