import { expect, test } from 'vitest';
import { readArray } from './array.ts';
import { writeNpy, writeNpz } from './write.ts';

test.each([
  { shape: [2, 1, 2], values: [1n, -2n, 2n ** 60n + 1n, 0n] },
  { shape: [3], values: [0.1, -1e-300, 2] },
  { shape: [], values: [0.5] },
])('an array of shape $shape reads back exactly', ({ shape, values }) => {
  const files = [
    readArray(writeNpy({ shape, values }), 'y.npy'),
    readArray(writeNpz([{ name: 'y', shape, values }]), 'all.npz', 'y'),
  ];
  for (const read of files) expect([read.shape, [...read.values]]).toEqual([shape, values]);
});
