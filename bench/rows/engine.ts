import { createFixture } from '../../engine/bench/fixture.ts';
import { createEngine, type SealEngine } from '../../engine/engine.ts';
import type { Report, RunEvent } from '../../engine/report.ts';
import { loadSeal } from '../../engine/seal/load.ts';
import type { KeySet } from '../../formats/parameters/keys.ts';
import { batchingPrime } from '../../formats/parameters/primes.ts';
import { defaultPrimes } from '../../formats/parameters/tables.ts';
import { chainScript, straightChain } from '../chain.ts';
import { cpuMs, cpuTime, insist, inTurns, median, timeLine } from '../measure.ts';
import type { Row } from '../row.ts';

interface Timed {
  ms: number;
  /** When the outputs were sent. */
  outputsMs: number;
  report: Report;
}

/** An engine that keeps its keys from run to run, as the page's does. Each time includes compiling the script. */
function keeper(): { engine: SealEngine; run: (text: string, checks?: boolean) => Promise<Timed> } {
  const engine = createEngine();
  let keys: KeySet | null = null;
  async function run(text: string, checks = true): Promise<Timed> {
    const start = cpuMs();
    let outputsMs = NaN;
    const report = await engine.run({ text, files: new Map(), keys, checks }, (event) => {
      if (event.kind === 'outputs') outputsMs = cpuMs() - start;
    });
    const ms = cpuMs() - start;
    insist(report?.outputs[0]?.status === (checks ? 'correct' : 'unchecked'), 'the chain runs right');
    keys = report.keySet;
    return { ms, outputsMs, report };
  }
  return { engine, run };
}

export const overhead: Row = async ({ rounds }) => {
  const straight = await straightChain(50);
  const [bare, checked] = [keeper(), keeper()];
  const shown: number[] = [];
  // The goal is no wider than the spread of single rounds, so this takes more of them.
  const [bareMs, straightMs, checkedMs = NaN] = await inTurns(3 * rounds, [
    async (seed) => (await bare.run(chainScript(50, seed), false)).ms,
    (seed) => cpuTime(() => straight(seed)),
    async (seed) => {
      const { ms, outputsMs, report } = await checked.run(chainScript(50, seed));
      insist(report.steps.length === 50 && !report.steps.some(({ reused }) => reused), 'all 50 steps run');
      insist(String(report.outputs[0]?.values) === String(straight(seed)), 'both sides compute the same');
      if (seed > 0) shown.push(outputsMs);
      return ms;
    },
  ]);
  const withChecks = timeLine('… checked', [checkedMs, straightMs], 'node-seal', 2);
  return [
    timeLine('50 steps, unchecked', [bareMs, straightMs], 'node-seal', 1.1),
    {
      ...withChecks,
      holds: withChecks.holds === true && median(shown) < checkedMs,
    },
  ];
};

export const edit: Row = async ({ rounds }) => {
  const { engine, run } = keeper();
  const [fullMs, editMs] = await inTurns(rounds, [
    async (seed) => (await run(chainScript(50, seed))).ms,
    async (seed) => (await run(chainScript(50, seed, 'sub'))).ms,
  ]);
  const stale = engine.run({ text: chainScript(50, rounds + 1), files: new Map(), keys: null });
  await run(chainScript(50, rounds + 2));
  insist((await stale) === null, 'a stale run is dropped');
  return [timeLine('… last line edited', [editMs, fullMs], 'all:', 0.1)];
};

const ROTATION =
  'scheme: bfv\ndegree: 16384\ncoeff_modulus: default\nplain_modulus: 20 bits\nx = encrypt([1, 2, 3])\ny = rotate_rows(x, 1)\noutput y\n';

/** From nothing to the first step: SEAL's instance, the context, the key pair and the one Galois key. */
async function setUp(): Promise<number> {
  const start = cpuMs();
  let ms = NaN;
  const hear = (event: RunEvent): void => {
    if (event.kind === 'progress' && event.phase === 'steps' && Number.isNaN(ms)) ms = cpuMs() - start;
  };
  const report = await createEngine().run({ text: ROTATION, files: new Map(), keys: null }, hear);
  insist(report?.outputs[0]?.status === 'correct' && ms > 0, 'the rotation runs right');
  return ms;
}

export const rotation: Row = async ({ rounds }) => {
  const parameters = {
    scheme: 'bfv',
    degree: 16384,
    primes: defaultPrimes(16384, 128),
    plainModulus: batchingPrime(16384, 20),
  } as const;
  const times = await inTurns(Math.min(rounds, 5), [
    setUp,
    async () => {
      // A new instance, as on the other side: memory that was used before is quicker to fill.
      const { generator } = createFixture(await loadSeal(), parameters);
      return cpuTime(() => generator.createGaloisKeys());
    },
  ]);
  return [timeLine("One rotation's set-up", times, 'all keys:', 0.1)];
};

export const scaling: Row = async ({ rounds }) => {
  const [long, short] = [keeper(), keeper()];
  const times = await inTurns(Math.min(rounds, 3), [
    async (seed) => (await long.run(chainScript(500, seed))).ms,
    async (seed) => (await short.run(chainScript(50, seed))).ms,
  ]);
  const early = await long.engine.inspect(7);
  insist(
    early.values !== null && String(early.values) === String(early.expected),
    'an early value can still be read',
  );
  const line = timeLine('500 steps', times, '50:', 11);
  return [{ ...line, measured: `${line.measured}, ${Math.round(long.engine.memoryBytes / 1e6)} MB` }];
};
