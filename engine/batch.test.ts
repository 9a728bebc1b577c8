import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createEngine } from './engine.ts';

const fixture = (name: string) => readFileSync(new URL(`../formats/onnx/fixtures/${name}`, import.meta.url));
const expected = JSON.parse(String(fixture('expected.json')));

test.each([
  ['logistic-binary', true, ['ill', 'well']],
  ['mlp-binary', true, ['0', '7']],
  ['ridge', false, null],
])('a batch through %s is reported with the labels that it has', async (name, hasLabels, classes) => {
  const { x } = expected[name];
  const text = `precision: 0.05\nx = ${JSON.stringify(x)}\noutput y = model("m.onnx", encrypt(x, samples: x))`;
  const files = new Map([['m.onnx', fixture(`${name}.onnx`)]]);
  const { outputs } = await createEngine().run({ text, files, keys: null });
  expect(outputs[0].batch).toMatchObject({
    rows: x.length,
    equalLabels: hasLabels ? x.length : null,
    classes,
  });
});
