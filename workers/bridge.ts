import { releaseProxy, type Remote, wrap } from 'comlink';

/** The worker ended before it answered. */
export class WorkerEnded extends Error {
  /** False where it was ended on purpose. */
  readonly crashed: boolean;

  constructor(message: string, crashed: boolean) {
    super(message);
    this.name = 'WorkerEnded';
    this.crashed = crashed;
  }
}

export interface Bridge<Api> {
  /** Starts a worker if there is none. Rejects with `WorkerEnded` if that worker ends first. */
  call<Result>(ask: (api: Remote<Api>) => Promise<Result>): Promise<Result>;
  /** Ends the worker at once, whatever it is doing. */
  end(): void;
}

interface Connection<Api> {
  worker: Worker;
  api: Remote<Api>;
  waiting: Set<(reason: WorkerEnded) => void>;
}

export function createBridge<Api>(spawn: () => Worker, onEnd?: (reason: WorkerEnded) => void): Bridge<Api> {
  let current: Connection<Api> | null = null;

  function close(connection: Connection<Api> | null, reason: WorkerEnded): void {
    if (!connection || connection !== current) return;
    current = null;
    connection.worker.terminate();
    // Else Comlink's registry keeps the worker for ever, and with it the data and keys of its unanswered calls.
    connection.api[releaseProxy]();
    for (const reject of connection.waiting) reject(reason);
    onEnd?.(reason);
  }

  function open(): Connection<Api> {
    const worker = spawn();
    const connection: Connection<Api> = { worker, api: wrap<Api>(worker), waiting: new Set() };
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      close(connection, new WorkerEnded(event.message || 'Its script could not be loaded.', true));
    });
    worker.addEventListener('messageerror', () =>
      close(connection, new WorkerEnded('Its answer was too large to receive.', true)),
    );
    return connection;
  }

  return {
    call: (ask) =>
      new Promise((resolve, reject) => {
        const { api, waiting } = (current ??= open());
        waiting.add(reject);
        void ask(api)
          .then(resolve, reject)
          .finally(() => waiting.delete(reject));
      }),
    end: () => close(current, new WorkerEnded('The work was stopped.', false)),
  };
}
