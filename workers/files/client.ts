import type { Remote } from 'comlink';
import { createBridge } from '../bridge.ts';
import FilesWorker from '../files.worker.ts?worker';
import type { FilesApi } from './api.ts';

/** Long enough for a row of files to share one worker. */
const IDLE_MS = 2000;

export type FilesClient = <Result>(ask: (worker: Remote<FilesApi>) => Promise<Result>) => Promise<Result>;

/** The worker ends when it has nothing to do, and with it what it read: large files, keys and passphrases. */
export function createFilesClient(): FilesClient {
  const bridge = createBridge<FilesApi>(() => new FilesWorker({ name: 'files' }));
  let calls = 0;
  let idle: ReturnType<typeof setTimeout> | undefined;
  return async (ask) => {
    clearTimeout(idle);
    calls += 1;
    try {
      return await bridge.call(ask);
    } finally {
      calls -= 1;
      if (calls === 0) idle = setTimeout(() => bridge.end(), IDLE_MS);
    }
  };
}
