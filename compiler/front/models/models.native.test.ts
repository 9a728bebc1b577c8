import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { tool } from '../../../scripts/native/toolchain.ts';
import { compile } from '../../compile.ts';
import { largestGap, onCleartext } from '../../testing/compiled.ts';
import { OPERATORS } from './operators/index.ts';
import { inTheClear } from './testing/clear.ts';

const folder = mkdtempSync(join(tmpdir(), 'ringside-models-'));
afterAll(() => rmSync(folder, { recursive: true }));
execFileSync(tool('python'), [join(import.meta.dirname, 'testing/cases.py'), folder, ...OPERATORS.keys()]);
const cases = JSON.parse(readFileSync(join(folder, 'cases.json'), 'utf8'));

const filesOf = (stem) =>
  new Map(['onnx', 'npy'].map((end) => [`net.${end}`, readFileSync(join(folder, `${stem}.${end}`))]));

/** ONNX computes with 32-bit floats. */
function expectNear(got, { shape, values }, share = 1e-5) {
  expect(got.shape).toEqual(shape);
  expect(largestGap(got.values, values)).toBeLessThan(share * Math.max(1, ...values.map(Math.abs)));
}

describe.each(['operators', 'networks'])("ONNX Runtime's answer for %s", (group) => {
  test.each(cases[group])('$name', ({ stem, rows, outputs }) => {
    for (const wanted of outputs) {
      const call = `model("net.onnx", x, output: "${wanted.name}")`;
      expectNear(inTheClear(`x = array("net.npy")[:${rows}]\ny = ${call}`, filesOf(stem)), wanted);
      const input = `x = encrypt(data[:${rows}], samples: data)`;
      const text = `precision: 0.05\ndata = array("net.npy")\n${input}\ny = ${call}\noutput y`;
      const { program, diagnostics } = compile(text, filesOf(stem));
      expect(diagnostics.filter(({ code }) => code !== 'too-close')).toEqual([]);
      expect(program.outputs[0].shape).toEqual(wanted.shape);
      expect(largestGap(onCleartext(program).y, wanted.values)).toBeLessThan(0.05);
    }
  });
});

describe("the specification's examples", () => {
  test.each(cases.specification)('$name', ({ stem, outputs }) => {
    for (const wanted of outputs) {
      const text = `y = model("net.onnx", array("net.npy"), output: "${wanted.name}")`;
      expectNear(inTheClear(text, filesOf(stem)), wanted, 1e-3);
    }
  });
});
