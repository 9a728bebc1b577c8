import type { Command } from 'commander';
import { UsageError } from '../errors.ts';

async function explain(code: string): Promise<void> {
  const { explanations, isDiagnosticCode } = await import('../../editing/explanations.ts');
  if (!isDiagnosticCode(code))
    throw new UsageError(`There is no code ${code}. The codes are ${Object.keys(explanations).join(', ')}.`);
  const { title, what, cure } = explanations[code];
  process.stdout.write(`${code}: ${title}\n\n${what}\n\n${cure}\n`);
}

export function register(program: Command): void {
  program
    .command('explain')
    .description('say what a diagnostic code means')
    .argument('<code>', 'such as noise-exhausted')
    .action(explain);
}
