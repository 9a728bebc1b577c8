// Ringside's own speed against its goals, as a Markdown table, with progress on standard error. docs/speed.md gives the method.
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { Argument, InvalidArgumentError, program } from 'commander';
import { formatTime } from '../formats/common/units.ts';
import { buildHarness, buildInto } from './browser.ts';
import type { Line, Row } from './row.ts';
import { calls } from './rows/calls.ts';
import { compiling, million } from './rows/compiler.ts';
import { edit, overhead, rotation, scaling } from './rows/engine.ts';
import { exported } from './rows/exports.ts';
import { bytes, thread } from './rows/page.ts';
import { arrays, tasks } from './rows/tasks.ts';
import { threads } from './rows/threads.ts';
import { rowText, tableOf } from './table.ts';

const ROWS: Readonly<Record<string, Row>> = {
  calls,
  tasks,
  arrays,
  threads,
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

async function bench(
  names: string[],
  { rounds, site: given }: { rounds: number; site?: string },
): Promise<void> {
  let built = given;
  const site = async (): Promise<string> =>
    (built ??= await buildInto({ root: join(import.meta.dirname, '..') }));
  let builtHarness: string | undefined;
  const harness = async (): Promise<string> => (builtHarness ??= await buildHarness());
  const lines: Line[] = [];
  for (const [name, row] of Object.entries(ROWS)) {
    if (names.length > 0 && !names.includes(name)) continue;
    const start = performance.now();
    try {
      const found = await row({ rounds, site, harness });
      lines.push(...found);
      console.error(
        [...found.map(rowText), `${name} took ${formatTime(performance.now() - start)}.`].join('\n'),
      );
    } catch (error) {
      // The other rows are minutes of work.
      console.error(`${name} failed, and is not in the table:`, error);
      process.exitCode = 1;
    }
  }
  if (lines.some(({ holds }) => holds === false)) process.exitCode = 1;
  const machine = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, Node ${process.versions.node}`;
  process.stdout.write(`${machine}:\n\n${await tableOf(lines)}`);
}

await program
  .name('npm run bench --')
  .description("measure Ringside's own speed; the exit status is 1 where a goal is missed")
  .addArgument(new Argument('[rows...]', 'only these rows').choices(Object.keys(ROWS)))
  .option('--rounds <number>', 'how often each side is measured, after a warm-up', parseRounds, 7)
  .option('--site <folder>', 'a build of the page to use, in place of a fresh one')
  .action(bench)
  .parseAsync();
