import { posix, win32 } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEED } from '../bytes/testing/damage.ts';
import { isSafePath, safeFileName } from './names.ts';

const pieces = fc.constantFrom('..', '.', '/', '\\', 'C:', ' ', 'a', '\0', 'ü', '\u202e');
const paths = fc.array(pieces, { maxLength: 8 }).map((parts) => parts.join(''));

test('a safe path stays inside its folder on every system', () => {
  const check = (path) =>
    posix.resolve('/in', path).startsWith('/in/') && win32.resolve('D:\\in', path).startsWith('D:\\in\\');
  fc.assert(fc.property(paths.filter(isSafePath), check), { seed: SEED, numRuns: 500 });
});

test('any text gives one safe name', () => {
  const check = (text) => isSafePath(safeFileName(text)) && !safeFileName(text).includes('/');
  fc.assert(fc.property(paths, check), { seed: SEED, numRuns: 500 });
});

test.each([
  ['Größe 2024.csv', 'Größe 2024.csv'],
  ['../../etc/passwd', '_.._etc_passwd'],
  ['NUL.seal', '_NUL.seal'],
  ['--force', 'force'],
  ['...', 'file'],
  ['é'.repeat(500), 'é'.repeat(100)],
])('%j becomes %j', (text, name) => {
  expect(safeFileName(text)).toBe(name);
});
