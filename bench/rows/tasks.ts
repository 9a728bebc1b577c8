import type { Page } from '@playwright/test';
import { formatRatio, formatTime } from '../../formats/common/units.ts';
import { withPage } from '../browser.ts';
import type { TaskRun } from '../harness/main.ts';
import { geometricMean, insist, inTurns, median, timeLine } from '../measure.ts';
import { type Peer, startPeer } from '../python.ts';
import type { Line, Row } from '../row.ts';
import { arrayTasks, filesOf, type Task, vectorTasks } from '../tasks.ts';

/** The peer's parameters leave no margin, so it is not held to the precision, only checked for having done the task. */
const PEER_SLACK = 20;

function isClose(values: readonly number[], { expected }: Task, tolerance: number): boolean {
  return expected.every((value, index) => Math.abs(value - (values[index] ?? NaN)) <= tolerance);
}

/** Ringside's time, then TenSEAL's on its vectors, and by hand. Where Ringside's starts at the keys, that of compiling follows. */
async function race(
  page: Page,
  peer: Peer,
  task: Task,
  rounds: number,
  fromKeys: boolean,
): Promise<number[]> {
  const runs: TaskRun[] = [];
  const files = [...filesOf(task)].map(([name, bytes]): [string, string] => [
    name,
    Buffer.from(bytes).toString('base64'),
  ]);
  const given = { text: [`precision: ${task.precision}`, ...task.script].join('\n'), files };
  const native = (style: string) => async (): Promise<number> => {
    const { ms, values = [] } = await peer.ask({
      task: task.name,
      style,
      operands: Object.values(task.arrays),
    });
    insist(isClose(values, task, PEER_SLACK * task.precision), `TenSEAL (${style}) gets ${task.name} right`);
    return ms;
  };
  const times = await inTurns(rounds, [
    async () => {
      const run = await page.evaluate(({ text, files }) => runTask(text, files), given);
      insist(isClose(run.values, task, task.precision), `Ringside gets ${task.name} right`);
      runs.push(run);
      return run.ms - (fromKeys ? run.compileMs : 0);
    },
    native('vectors'),
    native('by hand'),
  ]);
  const part = (name: 'compileMs' | 'setupMs' | 'stepsMs'): string =>
    formatTime(median(runs.slice(1).map((run) => run[name])));
  console.error(
    `  ${task.name} at ${runs[0]?.parameters}: compiling ${part('compileMs')}, set-up ${part('setupMs')}, steps ${part('stepsMs')}`,
  );
  return fromKeys ? [...times, median(runs.slice(1).map(({ compileMs }) => compileMs))] : times;
}

function line(
  what: string,
  [ours = NaN, vectors = NaN, byHand = NaN, compiling]: number[],
  goal: number | null,
): Line {
  const base = timeLine(what, [ours, vectors], 'TenSEAL', goal);
  return {
    ...base,
    measured: compiling ? `${base.measured} (+ ${formatTime(compiling)})` : base.measured,
    ratio: `${base.ratio} (${formatRatio(ours / byHand)})`,
  };
}

function rowOf(what: string, makeTasks: () => Task[], goal: number, fromKeys: boolean): Row {
  return async ({ rounds, harness }) => {
    using peer = startPeer('tenseal_tasks.py');
    return await withPage(await harness(), async (page, url) => {
      await page.goto(url);
      const races: { task: Task; times: number[] }[] = [];
      for (const task of makeTasks())
        races.push({ task, times: await race(page, peer, task, rounds, fromKeys) });
      const means = [0, 1, 2].map((side) => geometricMean(races.map(({ times }) => times[side] ?? NaN)));
      return [
        ...races.map(({ task, times }) => line(task.title, times, task.goal ?? null)),
        line(what, means, goal),
      ];
    });
  };
}

export const tasks = rowOf('**Those three**', vectorTasks, 0.7, false);
export const arrays = rowOf('**Those four**', arrayTasks, 0.5, true);
