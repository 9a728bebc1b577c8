import { fingerprint, modulusBits, slotCount } from '../../formats/parameters/facts.ts';
import { sealWords } from '../seal/errors.ts';
import { chooseArithmetic, loadSeal } from '../seal/load.ts';
import { createFixture } from './fixture.ts';
import {
  type BenchOperationName,
  type Group,
  GROUP_LABELS,
  operationLabel,
  operationsOf,
  type OperationsPlan,
  parametersOf,
  type Setup,
} from './plan.ts';
import type { BenchEvent, OperationRow } from './results.ts';
import { createStopwatch, measure, type Stopwatch } from './timing.ts';
import { createOperands, trials } from './trials.ts';

/** Each group has an instance of SEAL to itself, because an instance never gives memory back. */
async function openGroup(
  setup: Setup,
  group: Group,
  { effort, stock }: OperationsPlan,
  stopwatch: Stopwatch,
): Promise<(operation: BenchOperationName) => OperationRow> {
  const seal = await loadSeal(chooseArithmetic(stock));
  const parameters = parametersOf(setup, group);
  const operands = createOperands(createFixture(seal, parameters));
  return (operation) => {
    const trial = trials[operation](operands);
    const { median, low, high, samples, batch } = measure(trial, effort, stopwatch);
    const bytes = trial.bytes();
    trial.release?.();
    return {
      setup: setup.id,
      label: setup.label,
      parameters: fingerprint(parameters),
      degree: setup.degree,
      modulusBits: modulusBits(parameters),
      group,
      operation,
      slots: group === 'keys' ? null : slotCount(parameters),
      medianMs: median,
      lowMs: low,
      highMs: high,
      samples,
      batch,
      bytes,
      memoryBytes: seal.memoryBytes(),
    };
  };
}

/** Time grows with the degree and the number of primes, so the progress bar moves by that. */
function weight({ degree, primes }: Setup): number {
  return degree * primes.length + 20_000;
}

export async function runOperations(
  plan: OperationsPlan,
  listen: (event: BenchEvent) => void,
): Promise<void> {
  const stopwatch = createStopwatch();
  const groups: Group[] = ['keys', ...plan.schemes];
  const jobs = plan.setups.flatMap((setup) => groups.map((group) => ({ setup, group })));
  const total = jobs.reduce(
    (sum, { setup, group }) => sum + weight(setup) * operationsOf(setup, group).length,
    0,
  );
  let done = 0;
  for (const { setup, group } of jobs) {
    const place = `${setup.label}, ${GROUP_LABELS[group]}`;
    listen({ kind: 'progress', done, total, what: `${place}: setting up` });
    try {
      const run = await openGroup(setup, group, plan, stopwatch);
      for (const operation of operationsOf(setup, group)) {
        listen({ kind: 'progress', done, total, what: `${place}: ${operationLabel(operation)}` });
        listen({ kind: 'operation', row: run(operation) });
        done += weight(setup);
      }
    } catch (error) {
      // A workspace's primes need not suit the other schemes, and a C++ exception cannot leave a worker.
      const words = sealWords(error);
      throw words === null ? error : new Error(`SEAL refused ${place}: "${words}". Leave that scheme out.`);
    }
  }
}
