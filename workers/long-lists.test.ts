import { expect, test } from 'vitest';
import { pack, unpack } from './long-lists.ts';

const long = (of) => Array.from({ length: 2000 }, (_, index) => of(index));
const sent = (value) => unpack(structuredClone(pack(value)));

test.each([
  ['floats', long((index) => [index / 7, NaN, -0, Infinity][index % 4])],
  ['integers', long((index) => BigInt(index) - 2n ** 63n)],
  ['integers past 64 bits', long((index) => BigInt(index) << 60n)],
  ['a mixture', long((index) => (index % 2 ? 1n : 0.5))],
  ['texts', long(String)],
  ['objects', long((index) => ({ index }))],
])('a long list of %s arrives as it was', (_, values) => {
  const message = { outputs: [null, { values, bytes: new Uint8Array(2), names: new Map([[1, 2]]) }] };
  expect(structuredClone(sent(message))).toStrictEqual(message);
});

test('it travels as a typed array, once, and the original is left alone', () => {
  const step = { values: long(Math.sqrt) };
  const message = { a: step, b: [step] };
  expect(Object.values(pack(message).a.values)).toEqual([expect.any(Float64Array)]);
  expect(message.a.values).toHaveLength(2000);
  const { a, b } = sent(message);
  expect(a).toBe(b[0]);
});

test('what was received travels on as it came', () => {
  const packed = pack({ values: long(Math.sqrt) });
  expect(pack({ again: unpack(packed) }).again).toBe(packed);
});
