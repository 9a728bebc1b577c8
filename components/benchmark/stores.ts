import { app } from '../../state/app.ts';
import { benchmarkStore } from '../../state/benchmark.ts';

export const useBenchmark = benchmarkStore(app);
