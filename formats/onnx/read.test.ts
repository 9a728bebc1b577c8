import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { PbfWriter } from 'pbf';
import { expect, test } from 'vitest';
import { damagedCopies, joined, problemOf, resultOrProblem, SEED } from '../bytes/testing/damage.ts';
import { readModel, weightFiles } from './read.ts';
import { withWeightFiles } from './recognise.ts';

const fixture = (name) => Uint8Array.from(readFileSync(new URL(`fixtures/${name}`, import.meta.url)));
const [dynamo, weights, logistic] = [
  'pictures-dynamo.onnx',
  'pictures-dynamo.onnx.data',
  'logistic.onnx',
].map(fixture);
const NONE = new Map();

/** Fields as [number, value], where a value is an integer, a text, bytes, or more fields. */
function encoded(fields) {
  const writer = new PbfWriter();
  for (const [field, value] of fields)
    if (typeof value === 'number') writer.writeVarintField(field, value);
    else writer.writeBytesField(field, Array.isArray(value) ? encoded(value) : Buffer.from(value));
  return writer.finish();
}

const modelOf = (...graph) =>
  encoded([
    [1, 10],
    [7, [...graph, [12, [[1, 'w']]]]],
    [8, [[2, 17]]],
  ]);
const withTensor = (...fields) => modelOf([5, [[8, 'w'], ...fields]]);
const external = (location) =>
  withTensor(
    [2, 1],
    [14, 1],
    [
      13,
      [
        [1, 'location'],
        [2, location],
      ],
    ],
  );

test('a graph has its ports, nodes and attributes', () => {
  const { inputs, outputs, nodes } = readModel(logistic, 'm', NONE);
  expect(inputs).toEqual([{ name: 'X', type: 'float32', shape: [null, 4] }]);
  expect(outputs.map(({ type }) => type)).toEqual(['int64', 'other']);
  expect(nodes[1].attributes.get('classlabels_ints').numbers).toEqual([3, 5, 9]);
});

test.each([
  [
    'float16 in integers',
    [
      [2, 10],
      [5, 0x3c00],
      [5, 0xc100],
    ],
    [1, -2.5],
  ],
  [
    'raw bfloat16',
    [
      [2, 16],
      [9, Uint8Array.of(0x80, 0x3f, 0x20, 0xc0)],
    ],
    [1, -2.5],
  ],
  [
    'packed doubles',
    [
      [2, 11],
      [10, new Uint8Array(Float64Array.of(0.1, 2).buffer)],
    ],
    [0.1, 2],
  ],
  [
    'negative integers',
    [
      [2, 7],
      [7, -1],
      [7, 2 ** 40],
    ],
    [-1, 2 ** 40],
  ],
  [
    'raw int8',
    [
      [2, 3],
      [9, Uint8Array.of(255, 3)],
    ],
    [-1, 3],
  ],
])('a tensor of %s', (_, fields, values) => {
  expect([...readModel(withTensor([1, 2], ...fields), 'm', NONE).constants.get('w').values]).toEqual(values);
});

test('weights are looked for beside the model', () => {
  const name = 'nets/pictures-dynamo.onnx.data';
  expect(weightFiles(dynamo, 'nets/a.onnx')).toEqual([name]);
  const others = [name, 'nets/onnx.data', 'pictures-dynamo.onnx.data'].map(
    (file) => [file, weights] as const,
  );
  expect(withWeightFiles(['nets/a.onnx'], new Map([['nets/a.onnx', dynamo], ...others]))).toEqual([
    'nets/a.onnx',
    name,
  ]);
  expect(
    readModel(dynamo, 'nets/a.onnx', new Map([[name, weights]])).constants.get('dense.weight').values,
  ).toHaveLength(288);
  expect(problemOf(() => readModel(dynamo, 'nets/a.onnx', NONE)).message).toContain(
    `in "${name}", and there is no such file`,
  );
  expect(
    problemOf(() => readModel(dynamo, 'nets/a.onnx', new Map([[name, weights.slice(0, -1)]]))).message,
  ).toContain('cut short');
});

test.each(['../secret', '/secret', 'C:\\secret'])('and never at %s', (location) => {
  expect(weightFiles(external(location), 'm')).toEqual([]);
  expect(
    problemOf(() => readModel(external(location), 'm', new Map([[location, new Uint8Array(4)]]))).message,
  ).toContain('outside its folder');
});

test.each([
  ['bad-file', 'not an ONNX model', Buffer.from('a,b\n1,2')],
  ['bad-file', 'torch.onnx.export', joined(Buffer.from('PK'), [3, 4])],
  ['bad-file', 'does not have its stated size', withTensor([1, 3], [2, 1], [9, new Uint8Array(8)])],
  [
    'bad-file',
    'read before anything gives it',
    modelOf([
      1,
      [
        [1, 'w'],
        [2, 'w'],
        [4, 'Relu'],
      ],
    ]),
  ],
  ['limit', 'weights', withTensor([1, 2 ** 40], [2, 1])],
  ['limit', 'nodes', modelOf(...Array(2001).fill([1, []]))],
])('%s: %s', (code, words, bytes) => {
  expect(problemOf(() => readModel(bytes, 'm', NONE))).toMatchObject({
    code,
    message: expect.stringContaining(words),
  });
});

test('a file that is cut anywhere before its opsets is refused', () => {
  for (let length = 0; length < logistic.length - 25; length += 1)
    expect(problemOf(() => readModel(logistic.slice(0, length), 'm', NONE)).code).toBe('bad-file');
});

test('a damaged file gives a graph or a clear error', () => {
  const check = (copy) => void resultOrProblem(() => readModel(copy, 'm', NONE));
  fc.assert(fc.property(damagedCopies(logistic), check), { seed: SEED, numRuns: 300 });
});
