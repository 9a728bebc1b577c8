import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createEngine } from '../../engine/engine.ts';
import { describeFile } from './describe.ts';

test.each([
  ['bfv', null, [1, -2, 3]],
  ['ckks', 2 ** 20, [1.5, -2.25, 3]],
])("Pyfhel's %s files decrypt", async (scheme, scale, values) => {
  const read = (name) => readFileSync(new URL(`fixtures/pyfhel/${scheme}-${name}.bin`, import.meta.url));
  const files = new Map(['context', 'secret', 'x'].map((name) => [name, read(name)]));
  expect(describeFile('context', files.get('context'))).toMatchObject({
    wrapper: 'pyfhel-context',
    objects: [{ scale }],
  });
  const text = 'parameters: "context"\nsecret_key: "secret"\nx = load("x", length: 3)\noutput x';
  const { outputs } = await createEngine().run({ text, files, keys: null });
  expect(outputs[0].values.map(Number)).toEqual(values.map((value) => expect.closeTo(value, 1)));
});
