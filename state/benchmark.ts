import { proxy, type Remote } from 'comlink';
import { create } from 'zustand';
import { COUNTS } from '../engine/bench/contenders.ts';
import {
  type EffortName,
  EFFORTS,
  ownSetup,
  SCHEMES,
  type Setup,
  standardSetups,
  USUAL_SETUPS,
} from '../engine/bench/plan.ts';
import {
  type BenchEvent,
  type BenchResult,
  type CostRow,
  createResult,
  MAX_RESULT_BYTES,
  measurements,
  type OperationRow,
  readResult,
} from '../engine/bench/results.ts';
import { decodeText } from '../formats/bytes/text.ts';
import type { Scheme } from '../formats/parameters/model.ts';
import type { BenchApi } from '../workers/bench.worker.ts';
import { WorkerEnded } from '../workers/bridge.ts';
import { messageOf, notifyError } from './notices.ts';
import type { RunState } from './run.ts';
import type { State, Store } from './state.ts';
import { stored } from './storage/stored.ts';

export type BenchKind = 'operations' | 'costs';

interface BenchmarkState {
  /** Ids of setups. */
  chosen: string[];
  schemes: Scheme[];
  effort: EffortName;
  /** Whether this browser runs stock node-seal, here and in the sandbox. */
  stock: boolean;
  /** Whether stock node-seal is measured first, as the baseline. */
  againstStock: boolean;
  maxCount: number;
  patienceMs: number;
  running: BenchKind | null;
  progress: Extract<BenchEvent, { kind: 'progress' }> | null;
  /** How the last run of each kind ended. Null where there was none since the page opened. */
  endings: Record<BenchKind, { how: 'finished' | 'stopped' } | { how: 'failed'; message: string } | null>;
  operations: OperationRow[];
  costs: CostRow[];
  baseline: (BenchResult & { name: string }) | null;
}

function createBenchmark(state: State): Store<BenchmarkState> {
  const kept = stored('benchmark', 1, measurements, { operations: [], costs: [] });
  const store = create<BenchmarkState>(() => ({
    chosen: [...USUAL_SETUPS],
    schemes: [...SCHEMES],
    effort: 'quick',
    stock: state.workers.seal.stock,
    againstStock: false,
    maxCount: Math.max(...COUNTS),
    patienceMs: 8000,
    running: null,
    progress: null,
    endings: { operations: null, costs: null },
    ...kept.use.getState().value,
    baseline: null,
  }));
  store.subscribe((now, before) => {
    for (const kind of ['operations', 'costs'] as const)
      if (now[kind] !== before[kind]) kept.update((value) => ({ ...value, [kind]: now[kind] }));
  });
  return store;
}

export function benchmarkStore(state: State): Store<BenchmarkState> {
  return state.part(createBenchmark);
}

export function availableSetups(analysis: RunState['analysis']): Setup[] {
  const own = analysis?.program?.parameters;
  return own ? [...standardSetups(), ownSetup(own)] : standardSetups();
}

function hear(state: State, event: BenchEvent): void {
  benchmarkStore(state).setState(({ operations, costs }) => {
    if (event.kind === 'progress') return { progress: event };
    return event.kind === 'cost'
      ? { costs: [...costs, event.row] }
      : { operations: [...operations, event.row] };
  });
}

async function start(
  state: State,
  api: Remote<BenchApi>,
  kind: BenchKind,
  listen: (event: BenchEvent) => void,
): Promise<void> {
  const store = benchmarkStore(state);
  const { chosen, schemes, effort, maxCount, patienceMs, stock, againstStock } = store.getState();
  if (kind === 'costs') return api.runCosts({ maxCount, patienceMs }, listen);
  const setups = availableSetups(state.run.getState().analysis).filter(({ id }) => chosen.includes(id));
  const plan = { setups, schemes, effort: EFFORTS[effort] };
  if (againstStock && !stock) {
    await api.runOperations({ ...plan, stock: true }, listen);
    store.setState({
      baseline: { ...currentResult(state), costs: [], name: 'stock node-seal' },
      operations: [],
    });
  }
  return api.runOperations(plan, listen);
}

/** Keys and ciphertexts serve with either, so only the workers have to start again. */
export function chooseStock(state: State, stock: boolean): void {
  const { seal, bench, owner, evaluator } = state.workers;
  seal.stock = stock;
  for (const worker of [bench, owner, evaluator]) worker.end();
  state.runner.restartEngine();
  benchmarkStore(state).setState({ stock });
}

export async function runBenchmark(state: State, kind: BenchKind): Promise<void> {
  if (benchmarkStore(state).getState().running) return;
  const end = (ending: BenchmarkState['endings'][BenchKind]): void =>
    benchmarkStore(state).setState(({ endings }) => ({ endings: { ...endings, [kind]: ending } }));
  benchmarkStore(state).setState({ running: kind, progress: null, [kind]: [] });
  let live = true;
  try {
    await state.workers.bench.call((api) =>
      start(
        state,
        api,
        kind,
        proxy((event) => (live ? hear(state, event) : undefined)),
      ),
    );
    end({ how: 'finished' });
  } catch (error) {
    const stopped = error instanceof WorkerEnded && !error.crashed;
    end(stopped ? { how: 'stopped' } : { how: 'failed', message: messageOf(error) });
  }
  live = false;
  // Only the end of the worker is sure to give its memory back.
  state.workers.bench.end();
  benchmarkStore(state).setState({ running: null, progress: null });
}

export function stopBenchmark(state: State): void {
  state.workers.bench.end();
}

export function currentResult(state: State): BenchResult {
  const { operations, costs } = benchmarkStore(state).getState();
  return createResult(navigator.userAgent, operations, costs);
}

export async function loadBaseline(state: State, file: File): Promise<void> {
  try {
    if (file.size > MAX_RESULT_BYTES)
      throw new Error(`${file.name} is far too large to be a benchmark result.`);
    benchmarkStore(state).setState({
      baseline: {
        ...readResult(file.name, decodeText(new Uint8Array(await file.arrayBuffer()))),
        name: file.name,
      },
    });
  } catch (error) {
    notifyError(state, error);
  }
}
