import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { compile } from '../../compiler/compile.ts';
import type { ModelSummary } from '../../compiler/front/models/summary.ts';
import { previewTable } from '../../formats/tables/preview.ts';
import { fittingOf, leftOutColumn, sourcesIn } from './samples.ts';
import { firstTrial, fittingFor, misfitOf, trialScript } from './trial.ts';

function csv(
  titles: string[],
  rows: number,
  cell = (row: number, column: number) => (row * 7 + column) % 256,
) {
  const lines = Array.from({ length: rows }, (_, row) => titles.map((_title, column) => cell(row, column)));
  return new TextEncoder().encode([titles, ...lines].join('\n'));
}

function sourceOf(bytes: Uint8Array) {
  return sourcesIn({ kind: 'table', name: 't.csv', bytes, sheets: previewTable('t.csv', bytes) })[0];
}

function taking(...row: number[]): ModelSummary {
  const rest = { producer: '', opset: 13, outputs: [], output: 'y', weights: 0, refusal: null };
  const inputs = [{ name: 'x', type: 'float32', shape: [null, ...row] }];
  return { ...rest, inputs, weightFiles: [], missingFiles: [], layers: [] } as ModelSummary;
}

function scriptFor(model: ModelSummary, bytes: Uint8Array, file = 'm.onnx') {
  const trial = firstTrial(model, sourceOf(bytes));
  return trialScript(file, model, trial, fittingFor(model, trial)!);
}

const numbered = (count: number) => Array.from({ length: count }, (_, at) => `p${at}`);

describe('data is fitted to a model', () => {
  it.each([
    [[5, 784], [1, 28, 28], 5, 'reshape(d, [-1, 1, 28, 28])'],
    [[5, 28, 28], [784], 5, 'reshape(d, [-1, 784])'],
    [[28, 28], [1, 28, 28], 1, 'reshape(d, [-1, 1, 28, 28])'],
    [[5, 8, 8, 3], [3, 8, 8], 5, 'transpose(d, [0, 3, 1, 2])'],
    [[5, 2, 9], [2, null], 5, 'd'],
  ])('%j as rows of %j', (shape, wanted, rows, text) => {
    const fitting = fittingOf(shape, wanted)!;
    expect([fitting.rows, fitting.wrap('d')]).toEqual([rows, text]);
  });

  it('but never by scrambling its values', () => {
    expect(fittingOf([5, 4, 6], [6, 4])).toBeNull();
    expect(fittingOf([0, 4], [4])).toBeNull();
  });
});

describe('the script for a table', () => {
  it('leaves out ids and labels, and names a few columns but not many', () => {
    expect(scriptFor(taking(2), csv(['patient_id', 'age', 'pay', 'label'], 3))).toContain(
      'table("t.csv", ["age", "pay"])',
    );
    expect(scriptFor(taking(30), csv(numbered(30), 3))).toContain('data = table("t.csv")\n');
  });

  it('reads pictures that have a column for each pixel', () => {
    expect(scriptFor(taking(1, 28, 28), csv(['label', ...numbered(784)], 50))).toContain(
      'data = reshape(table("t.csv")[:, 1:785], [-1, 1, 28, 28]) / 255\n',
    );
  });

  it('is not written where the table is too narrow', () => {
    const trial = firstTrial(taking(4), sourceOf(csv(['a', 'b'], 3)));
    expect(fittingFor(taking(4), trial)).toBeNull();
    expect(misfitOf(taking(4), trial)).toBe('t.csv has 2 columns of numbers, and the model takes 4.');
  });

  it('names the cell that keeps a column out', () => {
    const [sheet] = previewTable('t.csv', new TextEncoder().encode('name,a,b\nx,1,2\ny,3 or so,4\n'));
    expect(leftOutColumn(sheet)).toMatch(/^The column a is left out\. .*"3 or so"/);
  });

  it('compiles with the model, on some rows of a long table', () => {
    const bytes = csv(numbered(4), 5000, (row, column) => ((row * 37 + column * 11) % 100) / 2);
    const files = new Map([
      ['t.csv', bytes],
      ['m.onnx', new Uint8Array(readFileSync('public/data/penguins.onnx'))],
    ]);
    const { program, diagnostics } = compile(scriptFor(taking(4), bytes), files);
    expect(diagnostics).toEqual([]);
    expect(program!.outputs[0].shape).toEqual([1000, 3]);
  });
});
