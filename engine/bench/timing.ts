export type Clock = () => number;

/** Milliseconds for one call. `low` and `high` are the quartiles. */
export interface Timing {
  median: number;
  low: number;
  high: number;
  samples: number;
  /** Calls between two readings of the clock. */
  batch: number;
}

export interface TimedWork {
  run(index: number): void;
  /** For calls that use up their operand: makes that many, outside the timed stretch. */
  prepare?(count: number): void;
  /** The most that `prepare` has memory for. */
  maxBatch?: number;
}

export interface Effort {
  /** Sampling goes on for this long. */
  ms: number;
  minSamples: number;
}

export interface Stopwatch {
  now: Clock;
  /** The shortest stretch that it reads to within a twentieth. */
  shortestMs: number;
}

const MAX_SAMPLES = 51;
const LONG_WORK_MS = 40;

/** Browsers coarsen their clocks, to between 5 µs and 100 ms. */
export function createStopwatch(now: Clock = () => performance.now()): Stopwatch {
  const nextTick = (from: number): number => {
    let time = now();
    while (time === from) time = now();
    return time;
  };
  const ticks = Array.from({ length: 5 }, () => {
    const start = nextTick(now());
    return nextTick(start) - start;
  });
  return { now, shortestMs: Math.max(1, 20 * quantile(ticks, 0.5)) };
}

export function quantile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const position = (sorted.length - 1) * share;
  const below = sorted[Math.floor(position)] ?? NaN;
  const above = sorted[Math.ceil(position)] ?? NaN;
  return below + (above - below) * (position % 1);
}

function timeBatch(work: TimedWork, count: number, now: Clock): number {
  work.prepare?.(count);
  const start = now();
  for (let index = 0; index < count; index += 1) work.run(index);
  return now() - start;
}

function sample(work: TimedWork, batch: number, effort: Effort, now: Clock): Timing {
  const samples: number[] = [];
  const end = now() + effort.ms;
  while (samples.length < effort.minSamples || (samples.length < MAX_SAMPLES && now() < end)) {
    samples.push(timeBatch(work, batch, now) / batch);
  }
  return {
    median: quantile(samples, 0.5),
    low: quantile(samples, 0.25),
    high: quantile(samples, 0.75),
    samples: samples.length,
    batch,
  };
}

export function measure(work: TimedWork, effort: Effort, { now, shortestMs }: Stopwatch): Timing {
  // The first call fills SEAL's memory pool. It and the search for a batch size are the warm-up.
  let elapsed = timeBatch(work, 1, now);
  if (elapsed < 100 * shortestMs) elapsed = timeBatch(work, 1, now);
  for (let batch = 1; ; batch *= 2) {
    const isLargest = batch * 2 > (work.maxBatch ?? Infinity);
    if (isLargest || elapsed >= shortestMs) {
      const timing = sample(work, batch, effort, now);
      // A stall makes one batch look long enough. The samples tell whether it is.
      if (isLargest || timing.median * batch >= shortestMs / 2) return timing;
    }
    elapsed = timeBatch(work, batch * 2, now);
  }
}

/** For work that may take seconds: then it runs once. Short work is easily disturbed, and gets a median. */
export function timeWork<T>(work: () => T, stopwatch: Stopwatch): { ms: number; result: T } {
  const start = stopwatch.now();
  let result = work();
  const ms = stopwatch.now() - start;
  if (ms >= Math.max(stopwatch.shortestMs, LONG_WORK_MS)) return { ms, result };
  const { median } = measure({ run: () => (result = work()) }, { ms: 0, minSamples: 5 }, stopwatch);
  return { ms: median, result };
}
