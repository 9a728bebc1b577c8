import { createCipheriv } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { strFromU8, strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { referencedFiles } from '../../compiler/references.ts';
import { makeObjects, save } from '../../engine/testing/seal-files.ts';
import { damagedCopies, joined, problemOf, resultOrProblem, SEED } from '../bytes/testing/damage.ts';
import { makeLessonLink, makeLink as makeLinkWith, readLessonLink, readLink } from './link.ts';
import { lock } from './lock.ts';

const shared = {
  name: 'Löhne',
  text: 'größe = encrypt(column("a.csv", "pay")) # 🙂\n',
  files: new Map([['a.csv', strToU8('pay\n1\n')]]),
};
const makeLink = (script) => makeLinkWith(script, referencedFiles(script.text));
const { fragment } = makeLink(shared);
const { plain } = makeObjects({ bits: [30, 30] });
const secret = save(plain.secret);
const base64 = (bytes) => Buffer.from(bytes).toString('base64');
const noise = (length) =>
  createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16)).update(Buffer.alloc(length));
const linkOf = (payload) => `#share=1.${deflateSync(payload).toString('base64url')}`;
const withFile = (bytes) => makeLink({ ...shared, files: new Map([['a.csv', bytes]]) });

test.each([
  ['as made', fragment],
  ['as a whole URL', `https://example.org/ringside/${fragment}`],
  ['with the end of its sentence', `${fragment}).`],
  ['folded by mail', fragment.replace(/.{40}/g, '$&%0D%0A ')],
])('a link opens %s', (_, link) => {
  expect(readLink(link)).toEqual(shared);
});

test('lessons travel too, and each reader leaves other fragments alone', () => {
  const lesson = makeLessonLink('# Über noise');
  expect(readLessonLink(lesson)).toBe('# Über noise');
  expect([readLink(lesson), readLessonLink(fragment), readLink('#lessons'), readLink('')]).toEqual([
    null,
    null,
    null,
    null,
  ]);
});

test('only the files that the script names are taken', () => {
  expect(
    makeLink({ ...shared, files: new Map([...shared.files, ['private.csv', strToU8('x')]]) }).fragment,
  ).toBe(fragment);
});

test.each([
  ...['secret', 'public', 'relin', 'galois'].map((kind) => [`a ${kind} key`, save(plain[kind], 'zstd')]),
  ['a key in base64', strToU8(base64(secret))],
  ['a key in UTF-16', Buffer.from(base64(secret), 'utf16le')],
  ['a key in hex', strToU8(Buffer.from(secret).toString('hex'))],
  ['a key in a cell', strToU8(`pay,key\n1,${base64(secret)}`)],
  ...[1, 2, 3].map((count) => [
    `base64 of a key behind ${count} bytes`,
    strToU8(base64(joined('x'.repeat(count), secret))),
  ]),
  ['a key behind parameters', joined(save(plain.parameters), secret)],
  ['a key behind other bytes', joined('pay\n', secret)],
  ['a cut key', secret.slice(0, -1)],
  ['a zipped key', zipSync({ a: secret })],
  ['a gzipped key', gzipSync(secret)],
  ['a locked key', await lock(secret, 'x', { logN: 1, r: 1, p: 1 })],
])('%s is left out, although it is called a.csv', (_, bytes) => {
  const link = withFile(bytes);
  expect(link.leftOut).toEqual([{ name: 'a.csv', why: expect.stringContaining('key') }]);
  expect(readLink(link.fragment).files.size).toBe(0);
});

test('parameters, ciphertexts and workbooks are no keys', () => {
  const workbook = readFileSync(new URL('../tables/fixtures/payroll.xlsx', import.meta.url));
  for (const bytes of [save(plain.parameters), save(plain.ciphertext), workbook])
    expect(withFile(bytes).leftOut).toEqual([]);
});

test('a key pasted into the text stops the link', () => {
  const text = base64(secret).replace(/.{1,60}/g, '# $&\n');
  expect(problemOf(() => makeLink({ ...shared, text })).message).toContain('never holds one');
  expect(problemOf(() => makeLessonLink(text)).message).toContain('never holds one');
});

test('what does not fit is named', () => {
  expect(withFile(noise(200_000)).leftOut).toEqual([{ name: 'a.csv', why: 'is too large for a link' }]);
  expect(problemOf(() => makeLink({ ...shared, text: noise(200_000).join() })).code).toBe('limit');
});

test.each([
  [fragment.replace('=1.', '=2.'), 'bad-file', 'newer Ringside'],
  [fragment.slice(0, -3), 'bad-file', 'cut short or changed'],
  [linkOf(new Uint8Array(9 * 2 ** 20)), 'limit', 'unpacks to more than 8 MiB'],
  [linkOf('{"name":"","text":"","files":[{"name":"../a","size":0}]}\n'), 'bad-file', 'files.0.name'],
  [linkOf('{"name":"","text":"","files":[{"name":"a","size":9}]}\n'), 'bad-file', 'stated sizes'],
])('a bad link is refused (%#)', (link, code, words) => {
  expect(problemOf(() => readLink(link))).toMatchObject({ code, message: expect.stringContaining(words) });
});

test('a damaged link is refused clearly, or gives the same script', () => {
  const check = (copy) => {
    expect([null, shared]).toContainEqual(resultOrProblem(() => readLink(strFromU8(copy, true))));
  };
  fc.assert(fc.property(damagedCopies(strToU8(fragment)), check), { seed: SEED, numRuns: 250 });
});

test('the stored samples of version 1 open', () => {
  const [script, lesson] = readFileSync(new URL('fixtures/links-1.txt', import.meta.url), 'utf8').split('\n');
  expect(readLink(script)).toMatchObject({
    name: 'Sample',
    files: new Map([['pay.csv', strToU8('pay\n1\n2\n3\n')]]),
  });
  expect(readLessonLink(lesson)).toBe('# A lesson\n');
});
