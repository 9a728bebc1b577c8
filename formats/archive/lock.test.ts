import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { damagedCopies, joined, patched, SEED } from '../bytes/testing/damage.ts';
import { Problem } from '../common/diagnostic.ts';
import { describeFile } from '../seal/describe.ts';
import { lock, unlock } from './lock.ts';

const CHEAP = { logN: 4, r: 8, p: 1 };
const content = Uint8Array.from({ length: 100 }, (_, index) => index);
const locked = await lock(content, 'café', CHEAP);

/** A change with the checksum made right again, so that only the cipher can notice. */
function forged(offset, values) {
  const body = patched(locked, offset, values).subarray(0, -8);
  return joined(body, createHash('sha256').update(body).digest().subarray(0, 8));
}

test('the passphrase opens it, however its accents were typed', async () => {
  expect(await unlock('k', locked, 'café'.normalize('NFD'))).toEqual(content);
  expect(await lock(content, 'café', CHEAP)).not.toEqual(locked);
  await expect(lock(content, '')).rejects.toThrow('empty passphrase');
});

test.each([
  ['a wrong passphrase', locked, 'Café', 'wrong-key', 'not the passphrase'],
  [
    'a changed byte',
    patched(locked, 60, [locked[60] ^ 1]),
    'café',
    'bad-file',
    'changed after it was locked',
  ],
  ['a forged byte', forged(60, [locked[60] ^ 1]), 'café', 'wrong-key', 'not the passphrase'],
  ['a newer version', patched(locked, 4, [2]), 'café', 'bad-file', 'newer Ringside'],
  ['too much memory', forged(5, [30]), 'café', 'limit', '256 MiB'],
  ['too many passes', forged(7, [200]), 'café', 'limit', 'passes'],
  ['no cost', forged(5, [0]), 'café', 'bad-file', 'zero'],
])('%s says so', async (_, bytes, passphrase, code, words) => {
  await expect(unlock('k', bytes, passphrase)).rejects.toMatchObject({
    code,
    message: expect.stringContaining(words),
  });
});

test('a damaged file never opens', async () => {
  const copies = damagedCopies(locked).filter((copy) => Buffer.compare(copy, locked) !== 0);
  const check = async (copy) => {
    await expect(unlock('k', copy, 'café')).rejects.toBeInstanceOf(Problem);
  };
  await fc.assert(fc.asyncProperty(copies, check), { seed: SEED, numRuns: 200 });
});

test('the stored sample of version 1 opens, at the full cost', async () => {
  const bytes = readFileSync(new URL('fixtures/secret-key-1.locked', import.meta.url));
  expect([...bytes.subarray(4, 8)]).toEqual([1, 17, 8, 1]);
  expect(describeFile('k', await unlock('k', bytes, 'correct horse')).objects[0].kind).toBe('secret');
});
