import { createEngineClient } from '../../workers/client.ts';
import { timeCall } from './calls.ts';

export interface TaskRun {
  /** From sending the text to the worker until the page has the decrypted outputs. */
  ms: number;
  values: number[];
  parameters: string;
  /** Until the engine first reports, so with the way to the worker. */
  compileMs: number;
  setupMs: number;
  stepsMs: number;
}

declare global {
  /** The files are in base64. */
  var runTask: (text: string, files: [string, string][]) => Promise<TaskRun>;
  var timeSealCall: typeof timeCall;
}

/** Under other parameters than any task's, so that a task finds no instance, context or key to use again. */
const FORGET = 'degree: 2048\nx = encrypt(1)\noutput x';

const client = createEngineClient();

globalThis.timeSealCall = timeCall;

globalThis.runTask = async (text, packed) => {
  const files = new Map(packed.map(([name, base64]) => [name, Uint8Array.fromBase64(base64)]));
  await client.run({ text: FORGET, files: new Map(), keys: null });
  const outputs = Promise.withResolvers<number>();
  const compiled = Promise.withResolvers<number>();
  const start = performance.now();
  const report = await client.run({ text, files, keys: null }, (event) => {
    compiled.resolve(performance.now() - start);
    if (event.kind === 'outputs') outputs.resolve(performance.now() - start);
  });
  if (!report?.program || report.outputs.some(({ status }) => status !== 'correct'))
    throw new Error(report?.diagnostics[0]?.message ?? 'The task has no result.');
  const { degree, primes } = report.program.parameters;
  return {
    ms: await outputs.promise,
    values: report.outputs.flatMap(({ values }) => values?.map(Number) ?? []),
    parameters: `${degree}, [${primes.map((prime) => prime.toString(2).length).join(', ')}]`,
    compileMs: await compiled.promise,
    setupMs: report.ms.setup,
    stepsMs: report.ms.steps,
  };
};
