import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Page } from '@playwright/test';
import * as z from 'zod/mini';
import { formatRatio, formatTime } from '../../formats/common/units.ts';
import { tool } from '../../scripts/native/toolchain.ts';
import { buildInto, withPage } from '../browser.ts';
import type { TaskRun } from '../harness/main.ts';
import { insist, inTurns, median, timeLine } from '../measure.ts';
import type { Line, Row } from '../row.ts';
import { PRECISION, type Task, TASKS } from '../tasks.ts';

const answer = z.object({ ms: z.number(), values: z.array(z.number()) });

/** At the tutorials' scale TenSEAL does not always reach our precision, and it is not held to it. */
const TENSEAL_TOLERANCE = 1e-2;

function isClose(values: readonly number[], { expected }: Task, tolerance: number): boolean {
  return expected.every((value, index) => Math.abs(value - (values[index] ?? NaN)) <= tolerance);
}

function startTenseal(): Disposable & { time: (task: Task) => Promise<number> } {
  const python = spawn(tool('python'), [join(import.meta.dirname, '../tenseal_tasks.py')], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const lines = createInterface({ input: python.stdout })[Symbol.asyncIterator]();
  return {
    async time(task) {
      python.stdin.write(`${JSON.stringify({ task: task.task, operands: task.operands })}\n`);
      const line = await lines.next();
      insist(line.done !== true, 'TenSEAL answers');
      const { ms, values } = z.parse(answer, JSON.parse(line.value));
      insist(isClose(values, task, TENSEAL_TOLERANCE), `TenSEAL gets the ${task.task} right`);
      return ms;
    },
    [Symbol.dispose]: () => python.stdin.end(),
  };
}

async function race(
  page: Page,
  task: Task,
  rounds: number,
  native: (task: Task) => Promise<number>,
): Promise<{ lines: Line[]; ratio: number; sparedRatio: number }> {
  const runs: TaskRun[] = [];
  const { spared } = task;
  const [ours = NaN, theirs = NaN, lean = theirs] = await inTurns(rounds, [
    async (round) => {
      const run = await page.evaluate((text) => runTask(text), task.script);
      insist(isClose(run.values, task, PRECISION), `Ringside gets the ${task.task} right`);
      if (round > 0) runs.push(run);
      return run.ms;
    },
    () => native(task),
    ...(spared ? [() => native({ ...task, operands: spared })] : []),
  ]);
  const part = (name: 'setupMs' | 'stepsMs'): string => formatTime(median(runs.map((run) => run[name])));
  const line = timeLine(`${task.title} (${runs[0]?.parameters})`, [ours, theirs], 'TenSEAL', task.goal);
  return {
    lines: [
      { ...line, measured: `${line.measured} (set-up ${part('setupMs')}, steps ${part('stepsMs')})` },
      ...(spared ? [timeLine('The same', [ours, lean], 'TenSEAL, spared its Galois keys', null)] : []),
    ],
    ratio: ours / theirs,
    sparedRatio: ours / lean,
  };
}

function meanLine(against: string, ratios: readonly number[], most: number | null): Line {
  const mean = ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);
  return {
    what: 'The three tasks',
    measured: 'geometric mean',
    against,
    ratio: formatRatio(mean),
    goal: most === null ? '' : `at most ${most}×`,
    holds: most === null ? null : mean <= most,
  };
}

export const tasks: Row = async ({ rounds }) => {
  using tenseal = startTenseal();
  const harness = await buildInto({
    root: join(import.meta.dirname, '../harness'),
    configFile: false,
    worker: { format: 'es', rolldownOptions: { external: ['module'] } },
  });
  return await withPage(harness, async (page, url) => {
    await page.goto(url);
    const races = [];
    for (const task of TASKS) races.push(await race(page, task, rounds, tenseal.time));
    return [
      ...races.flatMap(({ lines }) => lines),
      meanLine(
        'TenSEAL',
        races.map(({ ratio }) => ratio),
        1,
      ),
      meanLine(
        'TenSEAL, with the cubic spared',
        races.map(({ sparedRatio }) => sparedRatio),
        null,
      ),
    ];
  });
};
