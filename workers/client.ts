import { proxy, type Remote } from 'comlink';
import type { Engine, Report, RunEvent, RunRequest } from '../engine/report.ts';
import type { TextEdit } from '../formats/common/diagnostic.ts';
import type { Files } from '../formats/common/values.ts';
import type { Analysis } from './analysis.ts';
import type { WorkerApi } from './api.ts';
import { type Bridge, createBridge, WorkerEnded } from './bridge.ts';
import { type FileChanges, fileChanges } from './file-mirror.ts';
import { pack, type Packed, unpack } from './long-lists.ts';
import SealWorker from './seal.worker.ts?worker';

/** How long stale work may keep its worker. Ending one loses what it has cached. */
const PATIENCE_MS = 1500;

interface Connection extends Bridge<WorkerApi> {
  withFiles<Result>(
    files: Files,
    ask: (api: Remote<WorkerApi>, changes: FileChanges) => Promise<Result>,
  ): Promise<Result>;
}

function connect(name: () => string, onEnd?: (reason: WorkerEnded) => void): Connection {
  let sent: Files = new Map();
  const bridge = createBridge<WorkerApi>(
    () => new SealWorker({ name: name() }),
    (reason) => {
      sent = new Map();
      onEnd?.(reason);
    },
  );
  return {
    ...bridge,
    withFiles: (files, ask) =>
      bridge.call((api) => {
        const changes = fileChanges(sent, files);
        sent = files;
        return ask(api, changes);
      }),
  };
}

function wasStopped(error: unknown): boolean {
  return error instanceof WorkerEnded && !error.crashed;
}

export interface EngineClient extends Omit<Engine, 'dispose'> {
  /** Starts the worker ahead of its first run. */
  warm(): void;
  /** Ends the worker. A run under way resolves to null, and the next call starts a new worker. */
  stop(): void;
}

/** SEAL in a disposable worker. `run` rejects only where the worker failed, and that worker is then gone. */
export function createEngineClient(
  onEnd?: (reason: WorkerEnded) => void,
  name = (): string => 'engine',
): EngineClient {
  const connection = connect(name, onEnd);
  const unanswered = new Set<object>();
  let latest: object | null = null;

  async function run(
    { files, ...request }: RunRequest,
    listen?: (event: RunEvent) => void,
  ): Promise<Report | null> {
    const ticket = (latest = {});
    const earlier = [...unanswered];
    let evicted = false;
    // The engine drops a stale run between two calls of SEAL, but one call can take many seconds.
    const timer = setTimeout(() => {
      evicted = latest === ticket && earlier.some((other) => unanswered.has(other));
      if (evicted) connection.end();
    }, PATIENCE_MS);
    const hear = proxy((event: Packed<RunEvent>) =>
      latest === ticket ? listen?.(unpack(event)) : undefined,
    );
    unanswered.add(ticket);
    try {
      const packed = await connection.withFiles(files, (api, changes) =>
        api.run(pack(request), changes, hear),
      );
      if (latest !== ticket || !packed) return null;
      const report = unpack(packed);
      return { ...report, program: request.compiled?.program ?? report.program };
    } catch (error) {
      if (latest !== ticket) return null;
      if (wasStopped(error)) return evicted ? run({ files, ...request }, listen) : null;
      connection.end();
      throw error;
    } finally {
      clearTimeout(timer);
      unanswered.delete(ticket);
    }
  }

  return {
    run,
    inspect: (step) => connection.call((api) => api.inspect(step)),
    inspectArray: (value) => connection.call((api) => api.inspectArray(value)).then(unpack),
    save: (what, options) => connection.call((api) => api.save(what, options)),
    // Whatever kept it from starting is reported by the first run.
    warm: () => void connection.call((api) => api.ready()).catch(() => null),
    stop: () => connection.end(),
  };
}

export interface CompilerClient {
  /** `pace` is that of the last report: it fits the estimate to this machine. */
  analyse(text: string, files: Files, pace?: number): Promise<Analysis>;
  advise(text: string, files: Files): Promise<Pick<Analysis, 'advice' | 'diagnostics'>>;
  expandLine(text: string, files: Files, line: number): Promise<TextEdit[]>;
  stop(): void;
}

/** The compiler in a worker of its own, so that it never waits for a run. */
export function createCompilerClient(): CompilerClient {
  const connection = connect(() => 'compiler');
  return {
    analyse: (text, files, pace) =>
      connection.withFiles(files, (api, changes) => api.analyse(text, changes, pace)).then(unpack),
    advise: (text, files) => connection.withFiles(files, (api, changes) => api.advise(text, changes)),
    expandLine: (text, files, line) =>
      connection.withFiles(files, (api, changes) => api.expandLine(text, changes, line)),
    stop: () => connection.end(),
  };
}
