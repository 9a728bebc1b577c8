import type { Command } from 'commander';

export function register(program: Command): void {
  program
    .command('inspect')
    .description('say what each SEAL file, NumPy array or ONNX model is')
    .argument(
      '<file...>',
      'SEAL files in any wrapper; where one holds parameters, the others are held against them',
    )
    .option('--json', 'print one JSON array, with an object for each file')
    .action(async (files: string[], options: { json?: boolean }) =>
      (await import('../inspect/action.ts')).inspect(files, options.json ?? false),
    );
}
