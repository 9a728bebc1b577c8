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
  type OperationRow,
  readResult,
} from '../engine/bench/results.ts';
import type { Scheme } from '../formats/parameters/model.ts';
import { decodeText } from '../formats/tables/text.ts';
import type { BenchApi } from '../workers/bench.worker.ts';
import BenchWorker from '../workers/bench.worker.ts?worker';
import { createBridge, WorkerEnded } from '../workers/bridge.ts';
import { messageOf, notifyError } from './notices.ts';
import { type RunState, useRun } from './run.ts';

export type BenchKind = 'operations' | 'costs';

interface BenchmarkState {
  /** Ids of setups. */
  chosen: string[];
  schemes: Scheme[];
  effort: EffortName;
  maxCount: number;
  patienceMs: number;
  running: BenchKind | null;
  progress: Extract<BenchEvent, { kind: 'progress' }> | null;
  /** Why the last run of each kind ended early, if it did. */
  endings: Record<BenchKind, { stopped: boolean; message: string } | null>;
  operations: OperationRow[];
  costs: CostRow[];
  baseline: (BenchResult & { name: string }) | null;
}

export const useBenchmark = create<BenchmarkState>(() => ({
  chosen: [...USUAL_SETUPS],
  schemes: [...SCHEMES],
  effort: 'quick',
  maxCount: Math.max(...COUNTS),
  patienceMs: 8000,
  running: null,
  progress: null,
  endings: { operations: null, costs: null },
  operations: [],
  costs: [],
  baseline: null,
}));

const bridge = createBridge<BenchApi>(() => new BenchWorker({ name: 'benchmark' }));

export function availableSetups(analysis: RunState['analysis']): Setup[] {
  const own = analysis?.program?.parameters;
  return own ? [...standardSetups(), ownSetup(own)] : standardSetups();
}

function hear(event: BenchEvent): void {
  useBenchmark.setState(({ operations, costs }) => {
    if (event.kind === 'progress') return { progress: event };
    return event.kind === 'cost'
      ? { costs: [...costs, event.row] }
      : { operations: [...operations, event.row] };
  });
}

function start(api: Remote<BenchApi>, kind: BenchKind, listen: typeof hear): Promise<void> {
  const { chosen, schemes, effort, maxCount, patienceMs } = useBenchmark.getState();
  if (kind === 'costs') return api.runCosts({ maxCount, patienceMs }, listen);
  const setups = availableSetups(useRun.getState().analysis).filter(({ id }) => chosen.includes(id));
  return api.runOperations({ setups, schemes, effort: EFFORTS[effort] }, listen);
}

export async function runBenchmark(kind: BenchKind): Promise<void> {
  if (useBenchmark.getState().running) return;
  const end = (ending: BenchmarkState['endings'][BenchKind]): void =>
    useBenchmark.setState(({ endings }) => ({ endings: { ...endings, [kind]: ending } }));
  useBenchmark.setState({ running: kind, progress: null, [kind]: [] });
  end(null);
  let live = true;
  try {
    await bridge.call((api) =>
      start(
        api,
        kind,
        proxy((event) => (live ? hear(event) : undefined)),
      ),
    );
  } catch (error) {
    end({ stopped: error instanceof WorkerEnded && !error.crashed, message: messageOf(error) });
  }
  live = false;
  // Only the end of the worker is sure to give its memory back.
  bridge.end();
  useBenchmark.setState({ running: null, progress: null });
}

export function stopBenchmark(): void {
  bridge.end();
}

export function currentResult(): BenchResult {
  const { operations, costs } = useBenchmark.getState();
  return createResult(navigator.userAgent, operations, costs);
}

export async function loadBaseline(file: File): Promise<void> {
  try {
    if (file.size > MAX_RESULT_BYTES)
      throw new Error(`${file.name} is far too large to be a benchmark result.`);
    useBenchmark.setState({
      baseline: {
        ...readResult(file.name, decodeText(new Uint8Array(await file.arrayBuffer()))),
        name: file.name,
      },
    });
  } catch (error) {
    notifyError(error);
  }
}
