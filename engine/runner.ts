import type { Compilation } from '../compiler/compilation.ts';
import { memoryOf } from '../compiler/memory/total.ts';
import { type Diagnostic, Problem, START } from '../formats/common/diagnostic.ts';
import { LIMITS } from '../formats/common/limits.ts';
import { formatBytes } from '../formats/common/units.ts';
import { counted } from '../formats/common/words.ts';
import { keyBytes } from '../formats/parameters/facts.ts';
import type { KeySet } from '../formats/parameters/keys.ts';
import { batchOf } from './batch.ts';
import { unreadOutput } from './checks/verdict.ts';
import { diagnose } from './diagnosis/diagnose.ts';
import { crashOf, refusalOf } from './execution/refusal.ts';
import { idleStep, isWithin, type Job, Run, WornOut } from './execution/run.ts';
import { planKeys } from './keys/plan.ts';
import { keySources } from './keys/sources.ts';
import type { KeyState, Report } from './report.ts';
import { isFatal, sealWords } from './seal/errors.ts';
import type { Session } from './session.ts';

export interface Outcome {
  report: Omit<Report, 'pace'>;
  run: Run | null;
}

/** After this many, the trouble is not one step's. */
const MOST_CRASHES = 3;

async function allDiagnostics(compilation: Compilation, found: Diagnostic[]): Promise<Diagnostic[]> {
  const bare = [...compilation.diagnostics, ...found];
  if (bare.length === 0) return bare;
  // The page's first result needs no fixes, so they are a download of their own.
  const all = (await import('../editing/fixes/index.ts')).withFixes(compilation, bare);
  return all.toSorted((a, b) => a.span.line - b.span.line || a.span.column - b.span.column);
}

/** The outcome where SEAL was given nothing to do. */
export async function notRun(
  compilation: Compilation,
  keySet: KeySet | null,
  found: Diagnostic[] = [],
): Promise<Outcome> {
  const { program, choices } = compilation;
  const absent = (): KeyState => ({ present: false, origin: null, bytes: 0, galoisSteps: [] });
  const report = {
    program,
    choices,
    keySet,
    keys: { secret: absent(), public: absent(), relin: absent(), galois: absent() },
    ms: { setup: 0, steps: 0, checks: 0 },
    steps:
      program?.steps.map((step) => idleStep(step, step.status === 'refused' ? 'failed' : 'skipped')) ?? [],
    outputs: program?.outputs.map((output) => unreadOutput(program, output, 'skipped')) ?? [],
    diagnostics: await allDiagnostics(compilation, found),
  };
  return { report, run: null };
}

/** SEAL may spin for ever when its memory runs out, so it is never asked to try. */
async function tooLarge({ program, compilation }: Job, bytes: number): Promise<Diagnostic> {
  const count = Number(program.keys.relin) + program.keys.galoisSteps.length;
  const keys = keyBytes(program.parameters, 'galois', count);
  const byKeys = keys > bytes / 2;
  const message =
    `This script needs about ${formatBytes(bytes)} of memory, and SEAL can have ${formatBytes(LIMITS.memoryBytes)}. ` +
    (byKeys
      ? `Its ${counted(count, 'evaluation key')} take ${formatBytes(keys)}. Use fewer different rotations, fewer primes or a smaller degree.`
      : 'Use smaller arrays, fewer inputs and outputs, fewer primes or a smaller degree.');
  const culprit = byKeys ? program.steps.findLast((step) => step.galoisSteps?.length) : undefined;
  const { memoryFixes } = await import('../editing/fixes/memory.ts');
  const fixes = memoryFixes(compilation);
  return new Problem('limit', message, { fixes }).at(culprit?.span ?? START);
}

async function complete(job: Job, run: Run, keySet: KeySet | null, bytes: number): Promise<Outcome> {
  const { program, compilation, request } = job;
  const { keys } = run.machine;
  const steps = program.steps.filter((step) => step.status === 'ready' && isWithin(program, step, request));
  const plan = planKeys(program, steps, program.files.secret === undefined ? keySet : null, bytes);
  await run.makeKeys(plan);
  await run.runSteps();
  const judged = program.outputs.map((output) => ({ output, report: run.readOutput(output) }));
  job.listen({ kind: 'outputs', outputs: judged.map(({ report }) => report) });
  await run.checkSteps();
  const diagnosis = run.timed('checks', () =>
    diagnose(
      run.evidence(),
      judged.map(({ output, report }) => ({ output, report: run.withShares(report, output) })),
    ),
  );
  const measured = program.steps.map((step) => run.stepReport(step, diagnosis.statuses.get(step.id) ?? 'ok'));
  const report = {
    program,
    choices: compilation.choices,
    keySet,
    keys: {
      secret: keys.state('secret'),
      public: keys.state('public'),
      relin: keys.state('relin'),
      galois: keys.state('galois'),
    },
    ms: run.ms,
    steps: measured,
    outputs: diagnosis.outputs.map((each) => ({
      ...each.report,
      batch: batchOf(program, each.output, each.report, measured),
    })),
    diagnostics: await allDiagnostics(compilation, [
      ...diagnosis.diagnostics,
      ...(plan.warning ? [plan.warning] : []),
    ]),
  };
  return { report, run };
}

async function begin(session: Session, job: Job): Promise<{ run: Run; keySet: KeySet | null }> {
  const start = performance.now();
  const before = session.machine;
  job.listen({ kind: 'progress', phase: 'keys', done: 0, total: 1, what: 'parameters and key pair' });
  const { machine, keySet } = await session.open(job.program, job.request);
  if (keySet && (machine !== before || keySet.fingerprint !== job.request.keys?.fingerprint))
    job.listen({ kind: 'keys', keySet });
  const setup = performance.now() - start;
  const run = new Run(job, machine);
  run.ms.setup = setup;
  return { run, keySet };
}

/** An exception gets this far only where SEAL computed a step and then would not decrypt it. */
function failuresAfter(error: unknown, run: Run | null): Job['failures'] | undefined {
  const [failures, words] = [run?.failures(), isFatal(error) ? null : sealWords(error)];
  if (run?.current)
    failures?.set(run.current.id, words === null ? crashOf(run.current) : refusalOf(run.current, words));
  return failures;
}

/** SEAL copies a key file twice as it loads it. */
function memoryFor({ program, request }: Job): number {
  const { files } = keySources(program, request.files, request.keys);
  return memoryOf(program) + 2 * (files.galois?.bytes.length ?? 0);
}

/** Runs a program, in a new instance with the same keys as often as one wears out or crashes. */
export async function runProgram(session: Session, first: Job): Promise<Outcome> {
  const bytes = memoryFor(first);
  if (bytes > LIMITS.memoryBytes)
    return notRun(first.compilation, first.request.keys, [await tooLarge(first, bytes)]);
  let job = first;
  for (let crashes = 0; crashes < MOST_CRASHES;) {
    let run: Run | null = null;
    try {
      const begun = await begin(session, job);
      run = begun.run;
      job = { ...job, request: { ...job.request, keys: begun.keySet } };
      return await complete(job, run, begun.keySet, bytes);
    } catch (error) {
      const isCrash = isFatal(error) || sealWords(error) !== null;
      if (!isCrash && !(error instanceof WornOut)) throw error;
      session.abandon();
      crashes += Number(isCrash);
      job = { ...job, failures: failuresAfter(error, run) ?? job.failures };
    } finally {
      run?.end();
    }
  }
  const message =
    'SEAL ran out of memory or stopped, time after time. Use a smaller degree, fewer primes or fewer rotations.';
  return notRun(job.compilation, job.request.keys, [new Problem('limit', message).at(START)]);
}
