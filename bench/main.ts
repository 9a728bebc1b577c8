// Ringside's own speed against its goals, as a Markdown table. docs/speed.md gives the method.
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { Argument, InvalidArgumentError, program } from 'commander';
import { buildHarness, buildInto } from './browser.ts';
import type { Line, Row } from './row.ts';
import { calls } from './rows/calls.ts';
import { compiling, million } from './rows/compiler.ts';
import { edit, overhead, rotation, scaling } from './rows/engine.ts';
import { exported } from './rows/exports.ts';
import { bytes, thread } from './rows/page.ts';
import { arrays, tasks } from './rows/tasks.ts';

const ROWS: Readonly<Record<string, Row>> = {
  calls,
  tasks,
  arrays,
  compiling,
  million,
  exported,
  overhead,
  edit,
  rotation,
  scaling,
  thread,
  bytes,
};

function parseRounds(text: string): number {
  if (!/^[1-9]\d?$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1 to 99.');
  return Number(text);
}

function print({ what, measured, against, ratio, goal, holds }: Line): void {
  const verdict = holds ? 'yes' : '**no**';
  console.log(`| ${[what, measured, against, ratio, goal, holds === null ? '' : verdict].join(' | ')} |`);
}

async function bench(
  names: string[],
  { rounds, site: given }: { rounds: number; site?: string },
): Promise<void> {
  let built = given;
  const site = async (): Promise<string> =>
    (built ??= await buildInto({ root: join(import.meta.dirname, '..') }));
  let builtHarness: string | undefined;
  const harness = async (): Promise<string> => (builtHarness ??= await buildHarness());
  console.log(
    `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, Node ${process.versions.node}.\n`,
  );
  console.log('| What | Measured | Against | Ratio | Goal | Holds |\n| --- | --- | --- | --- | --- | --- |');
  for (const [name, row] of Object.entries(ROWS)) {
    if (names.length > 0 && !names.includes(name)) continue;
    const lines = await row({ rounds, site, harness });
    lines.forEach(print);
    if (lines.some(({ holds }) => holds === false)) process.exitCode = 1;
  }
}

await program
  .name('npm run bench --')
  .description("measure Ringside's own speed; the exit status is 1 where a goal is missed")
  .addArgument(new Argument('[rows...]', 'only these rows').choices(Object.keys(ROWS)))
  .option('--rounds <number>', 'how often each side is measured, after a warm-up', parseRounds, 7)
  .option('--site <folder>', 'a build of the page to use, in place of a fresh one')
  .action(bench)
  .parseAsync();
