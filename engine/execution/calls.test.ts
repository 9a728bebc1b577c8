import { beforeAll, describe, expect, test } from 'vitest';
import { operationNames, operations } from '../../compiler/operations.ts';
import { readValue } from '../../formats/seal/read.ts';
import type { Report } from '../report.ts';
import { callSuites } from '../testing/call-cases.ts';
import { Bench, stepOf, valuesOf } from '../testing/harness.ts';

describe.each(callSuites)('$scheme', ({ scheme, script, cases, within }) => {
  const bench = new Bench();
  let report: Report;
  beforeAll(async () => {
    report = await bench.run(script);
  });

  test('the table has every call of the scheme', () => {
    const wanted = operationNames.filter((name) => operations[name].schemes.includes(scheme));
    expect(new Set(['load', ...cases.map(({ op }) => op)])).toEqual(new Set(wanted));
  });

  test("nothing is said against the script, but for BFV's ruinous mod_reduce", () => {
    const errors = report.diagnostics.filter(({ severity }) => severity === 'error');
    const blamed = errors.map(({ step }) => report.program!.steps[step!]?.op);
    expect(blamed).toEqual(scheme === 'bfv' ? ['mod_reduce_to_next'] : []);
  });

  test.each(cases)('$name', ({ output, expected }) => {
    const gaps = valuesOf(report, output)?.map((value, index) => Math.abs(value - expected[index]));
    expect(gaps).toHaveLength(expected.length);
    expect(Math.max(...gaps!)).toBeLessThanOrEqual(within);
    expect(report.outputs.find(({ name }) => name === output)?.status).toBe('correct');
  });

  test("each step's level, parts, scale and form are SEAL's", async () => {
    const { steps, parameters } = report.program!;
    for (const { id, label, result } of steps.filter((step) => step.result.kind !== 'cleartext')) {
      const { kind, level, size, scale, ntt } = readValue(
        label,
        await bench.save({ kind: 'value', step: id }),
        parameters,
      );
      // A BGV ciphertext loads into NTT form, whatever form it was saved in.
      const form = scheme === 'bgv' && kind === 'ciphertext' ? {} : { ntt };
      expect(result, label).toMatchObject({ kind, level, size, scale, ...form });
    }
  });

  test('load reads a ciphertext and a plaintext back', async () => {
    const files = new Map<string, Uint8Array>();
    for (const name of ['x', 'p'])
      files.set(name, await bench.save({ kind: 'value', step: stepOf(report, name) }));
    const settings = script.slice(0, script.indexOf('x ='));
    const loaded = await bench.run(
      `${settings}r = add_plain(load("x", length: 3), load("p", length: 3))\noutput r`,
      { files },
    );
    const expected = scheme === 'ckks' ? [3.5, -5, 0.75] : [6, -8, 10];
    expect(valuesOf(loaded, 'r')).toEqual(expected.map((value) => expect.closeTo(value, 4)));
    expect(loaded.outputs[0]?.status).toBe('unchecked');
  });
});

test('a product of one factor needs no keys, so one prime serves it', async () => {
  const report = await new Bench().run('x = encrypt([7])\ny = multiply_many([exponentiate(x, 1)])\noutput y');
  expect(report.program.parameters.primes).toHaveLength(1);
  expect(valuesOf(report, 'y')).toEqual([7]);
});
