import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { makeObjects, save } from '../../engine/testing/seal-files.ts';
import { damagedCopies, joined, patched, problemOf, resultOrProblem, SEED } from '../bytes/testing/damage.ts';
import { describeFile } from '../seal/describe.ts';
import { archiveKind } from './archive.ts';
import { readWorkspace, unlockWorkspace, writeWorkspace } from './workspace.ts';

const { plain } = makeObjects({ bits: [50] });
const [secret, open] = [save(plain.secret), save(plain.public)];
const keys = {
  fingerprint: 'bfv/1024/1125899906826241/1038337',
  bytes: { secret, public: open },
  removed: ['galois'],
  extra: { relin: true, galois: [1, -2] },
};
const small = {
  name: 'Löhne <b>',
  text: '# Pay\r\nx = encrypt(column("data/Löhne.csv", "pay"))\n',
  files: new Map([['data/Löhne.csv', strToU8('pay\n1\n2\n')]]),
  keySets: [],
};
const full = {
  ...small,
  files: new Map([...small.files, ['notes.txt', strToU8(Buffer.from(secret).toString('base64'))]]),
  keySets: [{ name: 'Mine', active: true, keys }],
};
const CHEAP = { passphrase: 'pässword', cost: { logN: 4, r: 8, p: 1 } };
const { bytes: saved } = await writeWorkspace(small);

const rezipped = (change) => zipSync(change(unzipSync(saved)));
const renamed = (name) =>
  rezipped((all) => Object.fromEntries(Object.entries(all).map(([path, bytes]) => [name(path), bytes])));
const withManifest = (fields) =>
  rezipped((all) => ({
    ...all,
    'ringside.json': strToU8(JSON.stringify({ ...JSON.parse(strFromU8(all['ringside.json'])), ...fields })),
  }));

function holdsSecret(zip) {
  const pieces = [
    Buffer.from(secret.subarray(200, 240)),
    Buffer.from(secret).toString('base64').slice(400, 440),
  ];
  return Object.values(unzipSync(zip)).some((file) =>
    pieces.some((piece) => Buffer.from(file).includes(piece)),
  );
}

test('any zip tool finds the script with its files beside it', () => {
  expect(Object.keys(unzipSync(saved))).toEqual(['ringside.json', 'script.he', 'data/Löhne.csv']);
  expect(readWorkspace('w', saved)).toEqual({ ...small, locked: false, leftOut: [] });
  expect(archiveKind(saved)).toBe('workspace');
  expect(archiveKind(zipSync({ 'xl/workbook.xml': strToU8('') }))).toBe(null);
});

test('secret keys are left out unless asked for, whatever their files are called', async () => {
  const { bytes, leftOut } = await writeWorkspace(full);
  expect(leftOut).toEqual(['notes.txt']);
  expect(holdsSecret(bytes)).toBe(false);
  const opened = readWorkspace('w', bytes);
  expect(opened).toMatchObject({ files: small.files, leftOut, locked: false });
  expect(Object.keys(opened.keySets[0].keys.bytes)).toEqual(['public']);

  const included = await writeWorkspace(full, 'include');
  expect(holdsSecret(included.bytes)).toBe(true);
  expect(readWorkspace('w', included.bytes)).toEqual({ ...full, locked: false, leftOut: [] });
});

test('a locked workspace opens without its secrets, and with them for the passphrase', async () => {
  const { bytes } = await writeWorkspace(full, CHEAP);
  expect(holdsSecret(bytes)).toBe(false);
  expect(readWorkspace('w', bytes)).toMatchObject({ text: full.text, locked: true, leftOut: ['notes.txt'] });
  expect(await unlockWorkspace('w', bytes, CHEAP.passphrase)).toEqual({
    ...full,
    locked: false,
    leftOut: [],
  });
  await expect(unlockWorkspace('w', bytes, 'password')).rejects.toMatchObject({ code: 'wrong-key' });
});

test('awkward file names come back as they were', async () => {
  const names = [
    'script.he',
    'ringside.json',
    'ringside-keys/1/secret.seal',
    'a.csv',
    'A.csv',
    'what?.csv',
    'con.txt',
    '__proto__',
    '.DS_Store',
    'd',
    'd/e',
  ];
  const files = new Map(names.map((name) => [name, strToU8(name)]));
  const { bytes } = await writeWorkspace({ ...small, files });
  expect(readWorkspace('w', bytes)).toMatchObject({ text: small.text, files });
  await expect(writeWorkspace({ ...small, files: new Map([['../a', strToU8('')]]) })).rejects.toThrow(
    'outside',
  );
});

describe('unpacked and zipped again', () => {
  test.each([
    ['inside a folder', (path) => `My work/${path}`],
    ['by PowerShell', (path) => `work/${path}`.replaceAll('/', '\\')],
    ['with a leading dot', (path) => `./${path}`],
    ['with accents apart', (path) => path.normalize('NFD')],
  ])('%s', (_, name) => {
    expect(readWorkspace('w', renamed(name))).toMatchObject(small);
  });

  test("with a file manager's litter, an edited script and a new file", () => {
    const litter = {
      '__MACOSX/._script.he': strToU8('x'),
      '.DS_Store': strToU8('x'),
      'data/': new Uint8Array(),
    };
    const opened = readWorkspace(
      'w',
      rezipped((all) => ({ ...all, ...litter, 'script.he': strToU8('y = 1'), 'new.csv': strToU8('a') })),
    );
    expect([opened.text, ...opened.files.keys()]).toEqual(['y = 1', 'data/Löhne.csv', 'new.csv']);
  });

  test('without a manifest, where there is one script', () => {
    const opened = readWorkspace('w', zipSync({ 'job/pay.he': strToU8('y = 1'), 'job/a.csv': strToU8('a') }));
    expect(opened).toMatchObject({ name: 'pay', text: 'y = 1', files: new Map([['a.csv', strToU8('a')]]) });
  });
});

const csvEntry = Buffer.from(saved).lastIndexOf('data/L') - 46;
test.each([
  ['a newer format', withManifest({ version: 2, files: 'changed' }), 'bad-file', 'newer Ringside'],
  ['a reply', withManifest({ format: 'ringside-reply' }), 'bad-file', 'two-party reply'],
  ['a wrong field', withManifest({ key_sets: [{}] }), 'bad-file', '"key_sets.0.name"'],
  [
    'a name that escapes',
    withManifest({ files: [{ name: '../x', path: 'a', secret: false }] }),
    'bad-file',
    '"files.0.name"',
  ],
  ...['../x', '/etc/x', 'a/../../x', '..\\x', 'C:x', 'a/.. /x'].map((path) => [
    `the path ${path}`,
    rezipped((all) => ({ ...all, [path]: strToU8('') })),
    'bad-file',
    'outside its folder',
  ]),
  ['a stated bomb', patched(saved, csvEntry + 24, [0, 0, 0, 64]), 'limit', 'unpacks to more'],
  ['a size that lies', patched(saved, csvEntry + 24, [2, 0, 0, 0]), 'bad-file', 'checksum'],
  ['a cut file', saved.slice(0, -30), 'bad-file', 'cut short'],
  [
    'no script',
    rezipped((all) => ({ 'ringside.json': all['ringside.json'] })),
    'bad-file',
    '"script.he" is missing',
  ],
  ['another zip', zipSync({ 'a.txt': strToU8('') }), 'bad-file', "not one of Ringside's"],
  ['no zip', joined('hello'), 'bad-file', 'not a zip'],
])('%s is refused', (_, bytes, code, words) => {
  expect(problemOf(() => readWorkspace('w', bytes))).toMatchObject({
    code,
    message: expect.stringContaining(words),
  });
});

test('a damaged workspace file is refused clearly, or gives the same contents', () => {
  const check = (copy) => {
    archiveKind(copy);
    const opened = resultOrProblem(() => readWorkspace('w', copy));
    if (opened) expect([opened.text, opened.files]).toEqual([small.text, small.files]);
  };
  fc.assert(fc.property(damagedCopies(saved), check), { seed: SEED, numRuns: 250 });
});

test('the stored sample of version 1 opens', async () => {
  const bytes = readFileSync(new URL('fixtures/workspace-1.zip', import.meta.url));
  const { name, text, files, keySets } = await unlockWorkspace('w', bytes, 'correct horse');
  expect([name, strFromU8(files.get('pay.csv'))]).toEqual(['Sample', 'pay\n1\n2\n3\n']);
  expect(text).toContain('column("pay.csv", "pay")');
  expect(describeFile('k', keySets[0].keys.bytes.secret).objects[0]).toMatchObject({
    kind: 'secret',
    degree: 1024,
  });
});
