import { createEngine } from '../../engine/engine.ts';
import { api as filesApi } from '../../workers/files/api.ts';
import { api as partyApi } from '../../workers/party-api.ts';
import { analysisOf } from './state.ts';

/** What the workers do, on the test's own thread. */
export function realWorkers() {
  const bridge = () => ({ call: (ask) => ask(partyApi), end() {} });
  return {
    compiler: () => ({
      analyse: async (text, files) => analysisOf(text, files),
      advise: async () => null,
      stop() {},
    }),
    engine: () => Object.assign(createEngine(), { warm() {}, stop() {} }),
    files: async (ask) => ask(filesApi),
    owner: bridge(),
    evaluator: bridge(),
  };
}
