import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createEngine } from './engine.ts';

const fixture = (name: string) => readFileSync(new URL(`../formats/onnx/fixtures/${name}`, import.meta.url));
const expected = JSON.parse(String(fixture('expected.json')));

test.each([
  ['logistic-binary', 'p', true, ['ill', 'well']],
  ['logistic-binary', 'argmax(p, axis: 1)', true, ['ill', 'well']],
  ['logistic-binary', 'p[:, ::-1]', true, null],
  ['mlp-binary', 'p', true, ['0', '7']],
  ['ridge', 'p', false, null],
])(
  'a batch through %s, read as %s, is reported with the labels that it has',
  async (name, formula, hasLabels, classes) => {
    const { x } = expected[name];
    const text = `precision: 0.05\nx = ${JSON.stringify(x)}\np = model("m.onnx", encrypt(x, samples: x))\noutput y = ${formula}`;
    const files = new Map([['m.onnx', fixture(`${name}.onnx`)]]);
    const { outputs } = await createEngine().run({ text, files, keys: null });
    expect(outputs[0].batch).toMatchObject({
      rows: x.length,
      equalLabels: hasLabels ? x.length : null,
      classes,
    });
  },
);
