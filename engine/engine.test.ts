import { describe, expect, test, vi } from 'vitest';
import { Checker } from './checks/checker.ts';
import { createEngine } from './engine.ts';
import { calls } from './execution/calls.ts';
import { Context } from './seal/context.ts';
import { Bench, said, SMALL, statusOf, stepOf, valuesOf } from './testing/harness.ts';

const bfv = (...lines: string[]) => SMALL.bfv + lines.join('\n');
const LINES = ['x = encrypt([1, 2, 3])', 'a = relinearize(square(x))', 'b = negate(x)'];
const redone = (report: Awaited<ReturnType<Bench['run']>>) =>
  report.program!.steps.filter(({ id }) => !report.steps[id].reused).map(({ op }) => op);

describe('after an edit', () => {
  const bench = new Bench();

  test('only what depends on it runs again', async () => {
    await bench.run(bfv(...LINES, 'y = add(a, b)', 'output y'));
    const report = await bench.run(bfv('# moved down', ...LINES, 'renamed = sub(a, b)', 'output renamed'));
    expect([redone(report), valuesOf(report, 'renamed')]).toEqual([['sub'], [2, 6, 12]]);
  });

  test('a change of one number in the middle of a list is seen', async () => {
    await bench.run(bfv('x = encrypt([1, 2, 3, 4, 5])', 'output x'));
    expect(valuesOf(await bench.run(bfv('x = encrypt([1, 9, 3, 4, 5])', 'output x')), 'x')).toEqual([
      1, 9, 3, 4, 5,
    ]);
  });

  test('a half-typed line does not cost the results below it', async () => {
    await bench.run(bfv(...LINES));
    await bench.run(bfv('x = encrypt([1, 2, 3]) +', ...LINES.slice(1)));
    expect(redone(await bench.run(bfv(...LINES)))).toEqual([]);
  });

  test('two encryptions of the same data stay two', async () => {
    const report = await bench.run(bfv('y = sub(encrypt([7]), encrypt([7]))', 'output y'));
    expect([said(report), valuesOf(report, 'y')]).toEqual([[], [0]]);
  });

  test('a file with the same name and other content is read again', async () => {
    const made = await bench.run(bfv(...LINES));
    const [a, b] = [
      await bench.save({ kind: 'value', step: stepOf(made, 'a') }),
      await bench.save({ kind: 'value', step: stepOf(made, 'b') }),
    ];
    const text = bfv('y = load("f", length: 3)', 'output y');
    expect(valuesOf(await bench.run(text, { files: new Map([['f', a]]) }), 'y')).toEqual([1, 4, 9]);
    expect(valuesOf(await bench.run(text, { files: new Map([['f', b]]) }), 'y')).toEqual([-1, -2, -3]);
  });

  test('a first step below the top level keeps the keys', async () => {
    const { keySet } = await bench.run(bfv(...LINES));
    const report = await bench.run(bfv(...LINES, 'y = mod_switch_to_next(a)', 'output y'));
    expect([report.keySet, valuesOf(report, 'y')]).toEqual([keySet, [1, 4, 9]]);
  });
});

describe('a run', () => {
  const bench = new Bench();

  test('can stop at a line', async () => {
    const report = await bench.run(bfv(...LINES, 'output a, b'), { untilLine: 7 });
    expect(['a', 'b'].map((name) => statusOf(report, name))).toEqual(['ok', 'not-run']);
    expect(report.outputs.map(({ status }) => status)).toEqual(['correct', 'skipped']);
  });

  test('without checks calls nothing correct', async () => {
    const report = await bench.run(bfv(...LINES, 'output a'), { checks: false });
    expect(report.outputs[0]).toMatchObject({ status: 'unchecked', values: [1n, 4n, 9n], expected: null });
    expect(report.steps.filter(({ noiseBudget }) => noiseBudget !== null)).toEqual([]);
  });

  test('sends its outputs ahead of the report', async () => {
    await bench.run(bfv(...LINES, 'output b'));
    expect(bench.events).toContainEqual({
      kind: 'outputs',
      outputs: [expect.objectContaining({ values: [-1n, -2n, -3n] })],
    });
  });

  test('is dropped for a later one, waiting or under way', async () => {
    const engine = createEngine();
    const request = (value: number) => ({
      text: bfv(`x = encrypt([${value}])`, 'output x'),
      files: new Map(),
      keys: null,
    });
    const later: ReturnType<typeof engine.run>[] = [];
    const waiting = engine.run(request(1));
    const underWay = engine.run(
      request(2),
      ({ kind }) => kind === 'keys' && later.push(engine.run(request(3))),
    );
    expect([await waiting, await underWay]).toEqual([null, null]);
    expect(valuesOf((await later[0])!, 'x')).toEqual([3]);
  });

  test('can be inspected in every slot', async () => {
    const report = await bench.run(bfv(...LINES, 'r = rotate_rows(b, 1)'));
    const { values, expected, noiseBudget, sample } = await bench.engine.inspect(stepOf(report, 'r'));
    expect([values?.length, values?.[0], values?.[511], values]).toEqual([1024, -2n, -1n, expected]);
    expect(noiseBudget).toBe(report.steps.at(-1)?.noiseBudget);
    expect(new Set(sample).size).toBeGreaterThan(200);
  });
});

describe.each(['bfv', 'ckks'] as const)('with no room for spare %s results', (scheme) => {
  test('they are computed again from the same ciphertexts', async () => {
    const bench = new Bench({ keptBytes: 0 });
    const lines = Array.from({ length: 30 }, (_, k) => `v${k + 1} = add(v${k}, v0)`);
    const report = await bench.run(`${SMALL[scheme]}v0 = encrypt([1, 2])\n${lines.join('\n')}\noutput v30`);
    expect(report.steps.slice(1).map(({ preview }) => Math.round(Number(preview?.[0])))).toEqual(
      Array.from({ length: 31 }, (_, k) => k + 1),
    );
    const saved = () => bench.save({ kind: 'value', step: stepOf(report, 'v12') });
    const first = await saved();
    const add = vi.spyOn(calls, 'add');
    expect(Number((await bench.engine.inspect(stepOf(report, 'v20'))).values?.[1])).toBeCloseTo(42);
    expect(await saved()).toEqual(first);
    expect(add.mock.calls.length).toBeGreaterThanOrEqual(20);
    add.mockRestore();
  });
});

test('a preview keeps a small value beside a large error, and shows a zero as one', async () => {
  const report = await new Bench().run(
    `${SMALL.ckks.replace('2^40', '2^30').replaceAll('40', '30')}y = encrypt([4000.0, 2, 0])^3`,
  );
  expect(report.steps.at(-1)!.preview!.slice(1)).toEqual([expect.closeTo(8, 2), 0]);
});

test('a plaintext that is read through an earlier one can make room too', async () => {
  const lines = ['p = transform_to_ntt(encode([4, 5]))', 'x = encrypt([1])', 'y = negate(x)', 'output y'];
  const report = await new Bench({ keptBytes: 0 }).run(bfv(...lines));
  expect(report.steps[stepOf(report, 'p')]?.preview).toEqual([4n, 5n]);
});

describe("SEAL's hazards", () => {
  test('more exceptions than an instance survives', async () => {
    const bench = new Bench();
    const failing = Array.from({ length: 400 }, (_, k) => `z${k} = sub(a, b)`);
    const report = await bench.run(
      bfv('x = encrypt([4])', 'a = add(x, x)', 'b = multiply_plain(x, encode(2))', ...failing, 'output a'),
    );
    expect(report.steps.filter(({ status }) => status === 'failed')).toHaveLength(400);
    expect(valuesOf(report, 'a')).toEqual([8]);
    expect(
      new Set(
        bench.events.flatMap((event) => (event.kind === 'keys' ? event.keySet.bytes.secret!.join() : [])),
      ).size,
    ).toBe(1);
  });

  test('a trap fails its step, and the rest runs in a new instance with the same keys', async () => {
    const bench = new Bench();
    const { keySet } = await bench.run(bfv(LINES[0]));
    const negate = vi.spyOn(calls, 'negate').mockImplementationOnce(() => {
      throw new WebAssembly.RuntimeError('memory access out of bounds');
    });
    const report = await bench.run(bfv(...LINES, 'output a, b'));
    negate.mockRestore();
    expect([said(report), valuesOf(report, 'a'), report.keySet]).toEqual([['limit@8'], [1, 4, 9], keySet]);
  });

  test('a result that SEAL will not decrypt fails its step', async () => {
    const budget = vi.spyOn(Checker.prototype, 'outputSlots').mockImplementationOnce(() => {
      throw { message: ['std::invalid_argument', 'scale out of bounds'] };
    });
    const report = await new Bench().run(bfv(...LINES, 'output b, a'));
    budget.mockRestore();
    expect([said(report), valuesOf(report, 'a')]).toEqual([['scale-out-of-bounds@8'], [1, 4, 9]]);
  });

  test('every result that a script no longer holds is freed', async () => {
    const made = [vi.spyOn(Context.prototype, 'newCiphertext'), vi.spyOn(Context.prototype, 'newPlaintext')];
    const bench = new Bench({ keptBytes: 0 });
    await bench.run(
      bfv(
        ...LINES,
        'c = rotate_rows(exponentiate(x, 3), 1)',
        'd = transform_to_ntt(c)',
        'e = add(a, negate(a))',
        'output c, d',
      ),
    );
    await bench.run(SMALL.bfv);
    const handles = made.flatMap((spy) => spy.mock.results.map(({ value }) => value));
    expect(handles.length).toBeGreaterThan(15);
    expect(handles.filter((handle) => !handle.isDeleted())).toEqual([]);
    vi.restoreAllMocks();
  });
});

test('a script too large for memory is refused before it starts, with parameters that fit', async () => {
  const bench = new Bench();
  const lines = 's = encrypt([1])\nfor i in range(450):\n    s = s + encrypt([i])\noutput s';
  const report = await bench.run(`scheme: bfv\ndegree: 32768\ncoeff_modulus: default\n${lines}`);
  expect([said(report), bench.events]).toEqual([['limit@1'], []]);
  expect(report.diagnostics[0].fixes.map(({ title, weakens }) => [title, weakens])).toEqual([
    [expect.stringContaining('the primes'), undefined],
  ]);
});
