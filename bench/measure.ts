import { quantile } from '../engine/bench/timing.ts';
import { formatRatio, formatTime } from '../formats/common/units.ts';
import type { Line } from './row.ts';

/** This thread's CPU time, which other programs disturb less than they do the wall clock. */
export function cpuMs(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

export async function cpuTime(work: () => unknown): Promise<number> {
  const start = cpuMs();
  await work();
  return cpuMs() - start;
}

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

/** Each side's median. The sides take turns, so that a slow spell falls on all; round 0 is a warm-up. */
export async function inTurns(
  rounds: number,
  sides: readonly ((round: number) => Promise<number>)[],
): Promise<number[]> {
  const samples = sides.map((): number[] => []);
  for (let round = 0; round <= rounds; round += 1) {
    for (const [index, side] of sides.entries()) {
      // Or one side would pay for freeing what the other left, such as a whole instance of SEAL.
      globalThis.gc?.();
      const ms = await side(round);
      if (round > 0) samples[index]?.push(ms);
    }
  }
  return samples.map(median);
}

export function timeLine(
  what: string,
  [ms = NaN, otherMs = NaN]: readonly (number | undefined)[],
  other: string,
  most: number | null,
): Line {
  return {
    what,
    measured: formatTime(ms),
    against: `${other} ${formatTime(otherMs)}`,
    ratio: formatRatio(ms / otherMs),
    goal: most === null ? '' : `${most}×`,
    holds: most === null ? null : ms / otherMs <= most,
  };
}

export function geometricMean(values: readonly number[]): number {
  return values.reduce((product, value) => product * value) ** (1 / values.length);
}

/** A time means nothing if the work was not done. */
export function insist(holds: boolean, what: string): asserts holds {
  if (!holds) throw new Error(`The benchmark expected that ${what}.`);
}
