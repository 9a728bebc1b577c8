import { readFileSync } from 'node:fs';
import { crc32, deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { damagedCopies, joined, patched, problemOf, resultOrProblem, SEED } from '../bytes/testing/damage.ts';
import { readImage } from './image.ts';

const fixture = (name) => Uint8Array.from(readFileSync(new URL(`fixtures/${name}.png`, import.meta.url)));
const GREY = [0, 255, 76, 150, 29, 51];

function chunk(type, data) {
  const word = (value) => new Uint8Array(Uint32Array.of(value).buffer).reverse();
  return joined(word(data.length), type, data, word(crc32(joined(type, data))));
}

/** Three by two pixels of 8-bit grey, from the bytes of their rows. */
function greyPng(rows, interlaced = 0) {
  const header = chunk('IHDR', [0, 0, 0, 3, 0, 0, 0, 2, 8, 0, 0, 0, interlaced]);
  return joined(
    fixture('grey').subarray(0, 8),
    header,
    chunk('IDAT', deflateSync(Uint8Array.from(rows))),
    chunk('IEND', []),
  );
}

test.each([
  ['rgb', GREY],
  ['grey', GREY],
  ['grey-16', GREY],
  ['palette-4', GREY],
  ['black-white', [0, 255, 0, 255, 0, 0]],
  ['alpha', [255, 255, 76, 150, 29, 153]],
])('%s gives its grey levels', (name, values) => {
  expect(readImage(name, fixture(name))).toEqual({ width: 3, height: 2, values });
});

test('an interlaced picture is put in order', () => {
  expect(readImage('p', greyPng([0, 1, 0, 3, 0, 2, 0, 4, 5, 6], 1)).values).toEqual([1, 2, 3, 4, 5, 6]);
});

test.each([
  [
    'a huge picture',
    patched(fixture('grey'), 8, chunk('IHDR', [0, 1, 0, 0, 0, 1, 0, 0, 8, 0, 0, 0, 0])),
    'limit',
    '65536 by 65536',
  ],
  ['more pixels than stated', greyPng(new Uint8Array(2 ** 20)), 'bad-data', 'damaged'],
  ['fewer pixels than stated', greyPng([0, 1, 2, 3]), 'bad-data', 'damaged'],
  ['a cut picture', fixture('grey').slice(0, 50), 'bad-data', 'cut short'],
  ['a JPEG', Uint8Array.of(0xff, 0xd8, 0xff), 'bad-data', 'a JPEG'],
])('%s is refused', (_, bytes, code, words) => {
  expect(problemOf(() => readImage('p', bytes))).toMatchObject({
    code,
    message: expect.stringContaining(words),
  });
});

test('a damaged picture gives the right levels or a clear error', () => {
  const check = (copy) => {
    const image = resultOrProblem(() => readImage('p', copy));
    if (image) expect(image.values).toEqual(GREY);
  };
  fc.assert(fc.property(damagedCopies(fixture('palette-4')), check), { seed: SEED, numRuns: 300 });
});
