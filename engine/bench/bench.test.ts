import Papa from 'papaparse';
import { beforeAll, describe, expect, test } from 'vitest';
import { ciphertextBytes } from '../../formats/parameters/facts.ts';
import { defaultPrimes } from '../../formats/parameters/tables.ts';
import { loadSeal } from '../seal/load.ts';
import { crossover } from './crossover.ts';
import { operationsCsv } from './csv.ts';
import { GROUPS, operationsOf, ownSetup, parametersOf, standardSetups } from './plan.ts';
import published from './published.json' with { type: 'json' };
import { createResult, operationRatio, readResult, writeResult } from './results.ts';
import { runTask } from './run-costs.ts';
import { runOperations } from './run-operations.ts';
import { bfv } from './schemes/bfv.ts';
import { cipher, cleartext } from './schemes/ordinary.ts';
import { paillier } from './schemes/paillier.ts';
import { createStopwatch, measure } from './timing.ts';
import { formatTime } from '../../formats/common/units.ts';

const setup = (id) => standardSetups().find((known) => known.id === id);

async function rowsOf(setups, schemes) {
  const rows = [];
  await runOperations({ setups, schemes, effort: { ms: 0, minSamples: 1 } }, (event) => {
    if (event.kind === 'operation') rows.push(event.row);
  });
  return rows;
}

describe('timing', () => {
  test.each([0.005, 1, 100])('finds a 30 µs call with a clock that ticks every %d ms', (tick) => {
    let time = 0;
    const stopwatch = createStopwatch(() => Math.floor((time += 0.0001 * tick) / tick) * tick);
    const { median } = measure({ run: () => (time += 0.03) }, { ms: 0, minSamples: 5 }, stopwatch);
    expect(Math.abs(median / 0.03 - 1)).toBeLessThan(0.05);
  });

  test.each([0, 1, 2, 40])('is not misled by a stall in call %d', (stalled) => {
    let [time, calls] = [0, 0];
    const run = () => (time += calls++ === stalled ? 500 : 0.001);
    const stopwatch = { now: () => Math.floor(time * 10) / 10, shortestMs: 2 };
    const { median } = measure({ run }, { ms: 0, minSamples: 3 }, stopwatch);
    expect(Math.abs(median / 0.001 - 1)).toBeLessThan(0.1);
  });

  test('leaves out the warm-up, the preparation and a stray slow sample', () => {
    let time = 0;
    const costs = [90, 50, 2, 2, 40, 2, 2];
    const trial = { prepare: () => (time += 7), run: () => (time += costs.shift()) };
    const timing = measure(trial, { ms: 0, minSamples: 5 }, { now: () => time, shortestMs: 1 });
    expect(timing).toEqual({ median: 2, low: 2, high: 2, samples: 5, batch: 1 });
  });

  test('times are shown to three digits', () => {
    expect([0.0000042, 0.0123, 0.99999, 1234].map(formatTime)).toEqual([
      '4.20 ns',
      '12.3 µs',
      '1.00 ms',
      '1.23 s',
    ]);
  });
});

test('every published figure has its operation here, and the other way round', () => {
  const planned = standardSetups()
    .slice(0, 6)
    .flatMap((each) =>
      ['keys', 'bfv', 'ckks'].flatMap((group) =>
        operationsOf(each, group).map((name) => `${each.degree} ${group} ${name}`),
      ),
    );
  expect(planned.toSorted()).toEqual(Object.keys(published).toSorted());
});

describe('operations', () => {
  let rows;
  beforeAll(async () => {
    rows = await rowsOf([setup('1024'), setup('4096')], ['bfv', 'bgv', 'ckks']);
  });

  test('all run in every scheme, with the size of what they make', () => {
    const at4096 = rows.filter((row) => row.degree === 4096);
    expect(at4096.map((row) => row.operation)).toEqual(
      GROUPS.flatMap((group) => operationsOf(setup('4096'), group)),
    );
    const bytes = (operation) =>
      at4096.find((row) => row.group === 'bgv' && row.operation === operation).bytes;
    const fresh = ciphertextBytes(parametersOf(setup('4096'), 'bgv'));
    expect(['EncryptPublic', 'EvaluateRelinInplace'].map(bytes)).toEqual([fresh, fresh]);
    expect(['EvaluateMulCt', 'EvaluateModSwitchInplace'].map(bytes)).toEqual([fresh + 65536, fresh - 65536]);
    expect(rows.every((row) => row.medianMs > 0 && row.memoryBytes > 2 ** 20)).toBe(true);
  });

  test('a workspace without batching is measured as far as it goes', async () => {
    const own = ownSetup({
      scheme: 'bfv',
      degree: 4096,
      primes: defaultPrimes(4096, 128),
      plainModulus: 1024n,
    });
    const names = (await rowsOf([own], ['bfv'])).map((row) => row.operation);
    expect(names).toContain('EvaluateRelinInplace');
    expect(names).not.toContain('EncodeBatch');
  });

  test('a saved result is a baseline for the rows with the same parameters', () => {
    const slower = rows.map((row) => ({ ...row, medianMs: 2 * row.medianMs }));
    const baseline = readResult('old.json', writeResult(createResult('test', slower, [])));
    expect(rows.every((row) => operationRatio(row, baseline) === 0.5)).toBe(true);
    expect(operationRatio({ ...rows[0], parameters: 'other' }, baseline)).toBeNull();
    const [first] = Papa.parse(operationsCsv(rows, baseline), { header: true }).data;
    expect(first).toMatchObject({
      operation: 'Secret',
      baseline_ratio: '0.5',
      other_machine_native_us: '125',
    });
  });
});

test.each([
  ['degree,group\n', 'is not a benchmark result'],
  ['{"format": "ringside-benchmark", "version": 2}', 'format version 2'],
  [
    '{"format": "ringside-benchmark", "version": 1, "date": "", "platform": "", "operations": [1]}',
    'damaged at operations.0',
  ],
])('%j is no baseline', (text, why) => {
  expect(() => readResult('old.json', text)).toThrow(why);
});

describe('what it costs', () => {
  const stopwatch = { now: () => performance.now(), shortestMs: 0 };

  test.each([
    ['cleartext', async () => cleartext(), 100, 400],
    ['the cipher', async () => cipher(), 100, 440],
    ['Paillier', async () => paillier(512), 10, 1280],
    ['BFV alone', async () => bfv(await loadSeal(), 1), 3, 3 * 131_185],
    ['BFV batched, part of a row', async () => bfv(await loadSeal(), 4096), 5, 131_185],
    ['BFV batched, many ciphertexts', async () => bfv(await loadSeal(), 4096), 65536, 16 * 131_185],
  ])('%s gets the total', async (_, make, count, bytes) => {
    expect(runTask(await make(), count, stopwatch)).toMatchObject({ correct: true, bytes });
  });

  test('a wrong total is called wrong', () => {
    expect(runTask({ ...cleartext(), decrypt: (total) => total + 1 }, 4, stopwatch).correct).toBe(false);
  });

  test('the crossover follows from the rows', () => {
    const row = (contender, count, encryptMs, bytes, keyBytes) => ({
      contender,
      count,
      encryptMs,
      computeMs: 0,
      decryptMs: 0,
      bytes,
      keyBytes,
    });
    const rows = [
      ...[1, 4, 16].map((count) => row('paillier', count, 10 * count, 100 * count, 0)),
      ...[1, 4, 16, 64].map((count) => row('bfv-batched', count, 30, 1000, 2000)),
    ];
    expect(crossover(rows)).toEqual({ time: 4, bytes: 11, bytesWithKeys: 31 });
  });
});
