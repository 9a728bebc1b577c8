import type { BenchApi } from './bench.worker.ts';
import BenchWorker from './bench.worker.ts?worker';
import { type Bridge, createBridge } from './bridge.ts';
import { createCompilerClient, createEngineClient } from './client.ts';
import type { CodeApi } from './code.worker.ts';
import CodeWorker from './code.worker.ts?worker';
import { createFilesClient, type FilesClient } from './files/client.ts';
import type { PartyApi } from './party-api.ts';
import PartyWorker from './party.worker.ts?worker';
import { SealChoice } from './seal-choice.ts';

/** All that the state asks of other threads. A worker starts at its first call. */
export interface Workers {
  /** Each call gives a worker of its own. */
  compiler: typeof createCompilerClient;
  engine: typeof createEngineClient;
  files: FilesClient;
  code: Bridge<CodeApi>;
  bench: Bridge<BenchApi>;
  /** The two parties share nothing. The evaluator is only ever sent a request, and a script of its own. */
  owner: Bridge<PartyApi>;
  evaluator: Bridge<PartyApi>;
  /** A change reaches the workers that start after it. */
  seal: SealChoice;
}

export function createWorkers(): Workers {
  const seal = new SealChoice();
  return {
    seal,
    compiler: createCompilerClient,
    engine: (onEnd) => createEngineClient(onEnd, () => seal.workerName('engine')),
    files: createFilesClient(),
    code: createBridge(() => new CodeWorker({ name: 'code' })),
    bench: createBridge(() => new BenchWorker({ name: seal.workerName('benchmark') })),
    owner: createBridge(() => new PartyWorker({ name: seal.workerName('owner') })),
    evaluator: createBridge(() => new PartyWorker({ name: seal.workerName('evaluator') })),
  };
}
