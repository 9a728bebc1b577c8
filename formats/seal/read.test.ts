import { constants, deflateSync, zstdCompressSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { load, makeObjects, save, seal } from '../../engine/testing/seal-files.ts';
import { damagedCopies, joined, patched, problemOf, resultOrProblem, SEED } from '../bytes/testing/damage.ts';
import { describeFile } from './describe.ts';
import { writeHeader } from './header.ts';
import { readKey, readParameters, readValue } from './read.ts';
import { CONSUMERS, retarget, saveFor } from './write.ts';

function family(options) {
  const made = makeObjects(options);
  const files = Object.fromEntries(Object.entries(made.plain).map(([kind, object]) => [kind, save(object)]));
  return { ...made, files, parameters: readParameters('p', files.parameters) };
}

const families = {
  bfv: family({ scheme: 'bfv' }),
  bgv: family({ scheme: 'bgv' }),
  ckks: family({ scheme: 'ckks' }),
};
const { bfv, bgv, ckks } = families;

function read(kind, bytes, { parameters } = bfv) {
  if (kind === 'parameters') return readParameters('f', bytes);
  return /text/.test(kind) ? readValue('f', bytes, parameters) : readKey('f', bytes, kind, parameters);
}

const same = (a, b) => Buffer.compare(a, b) === 0;
const word = (value) => new Uint8Array(BigUint64Array.of(BigInt(value)).buffer);
const packed = (compression, data) =>
  joined(writeHeader({ minor: 1, compression, size: 16 + data.length }), data);

describe.each(Object.entries(families))('%s', (scheme, made) => {
  test('parameters are read as SEAL holds them', () => {
    const moduli = made.plain.parameters.coeffModulus();
    expect(made.parameters).toEqual({
      scheme,
      degree: 1024,
      primes: [0, 1, 2].map((index) => moduli.get(index).value()),
      plainModulus: scheme === 'ckks' ? null : made.plain.parameters.plainModulus().value(),
      scale: null,
    });
  });

  test.each(['none', 'zlib', 'zstd'])('every kind is known and unpacked from %s', (compression) => {
    for (const [kind, object] of Object.entries(made.plain)) {
      const bytes = save(object, compression);
      const [described] = describeFile('f', bytes, made.parameters).objects;
      expect(described).toMatchObject({ kind, compression, version: '4.1', seeded: false, fits: true });
      if (kind !== 'parameters') expect(same(read(kind, bytes, made).bytes, made.files[kind])).toBe(true);
    }
  });

  test('seeded objects are known, and SEAL loads what is read from them', () => {
    for (const [kind, object] of Object.entries(made.seeded)) {
      const bytes = save(object, 'zstd');
      expect(describeFile('f', bytes, made.parameters).objects[0]).toMatchObject({ kind, seeded: true });
      expect(save(load(made.context, kind, read(kind, bytes, made).bytes))).toHaveLength(
        made.files[kind].length,
      );
    }
  });

  test('a key alone gives away its kind and its parameters', () => {
    const { scale: _, ...parameters } = made.parameters;
    for (const kind of ['secret', 'public', 'relin', 'galois'])
      expect(describeFile('f', made.files[kind]).objects[0]).toMatchObject({
        kind,
        parameters: { ...parameters, complete: true },
      });
  });

  test('a ciphertext tells its level, parts and scale', () => {
    const value = new seal.Ciphertext();
    made.evaluator.square(made.plain.ciphertext, value);
    const scale = scheme === 'ckks' ? 2 ** 40 : null;
    expect(read('ciphertext', save(value), made)).toMatchObject({
      level: 1,
      size: 3,
      scale,
      ntt: scheme !== 'bfv',
    });
    made.evaluator.cipherModSwitchToNext(made.plain.ciphertext, value);
    expect(read('ciphertext', save(value), made)).toMatchObject({ level: 0, size: 2 });
    expect(describeFile('f', save(value)).objects[0]).toMatchObject({
      kind: 'ciphertext',
      level: 0,
      parameters: { scheme, primes: made.parameters.primes.slice(0, 1), complete: false },
    });
  });
});

test('Galois keys tell their rotations', () => {
  expect(read('galois', bfv.files.galois)).toMatchObject({
    galoisSteps: [0, 1, -2],
    galoisElements: [3, 1593, 2047],
  });
});

test('with one prime, where keys and data share a level, a secret key is still not a plaintext', () => {
  const one = family({ bits: [50] });
  const ntt = new seal.Plaintext();
  one.evaluator.plainTransformToNtt(one.plain.plaintext, one.context.firstParmsId(), ntt);
  expect(read('plaintext', save(ntt), one)).toMatchObject({ kind: 'plaintext', ntt: true, level: 0 });
  expect(read('public', one.files.public, one).kind).toBe('public');
  expect(read('secret', one.files.secret, one).kind).toBe('secret');
  expect(problemOf(() => read('plaintext', one.files.secret, one)).message).toContain('holds a secret key');
});

describe('wrappers', () => {
  const binary = save(bfv.plain.ciphertext, 'zstd');
  const base64 = Buffer.from(binary).toString('base64');
  const lines = (end) => base64.replace(/.{64}/g, `$&${end}`);
  const armoured = (end) =>
    [
      '-----BEGIN MORFIX CIPHER TEXT-----',
      'Version: 5.1.1',
      '',
      lines(end),
      '-----END MORFIX CIPHER TEXT-----',
    ].join(end);

  test.each([
    ['one line', Buffer.from(base64)],
    ['CRLF, a BOM and blank lines', Buffer.from(`\uFEFF\r\n${lines('\r\n')}\r\n\r\n`)],
    ['UTF-16', Buffer.from(`\uFEFF${lines('\r\n')}`, 'utf16le')],
    ['UTF-16, big-endian and unmarked', Buffer.from(base64, 'utf16le').swap16()],
    ['the URL alphabet', Buffer.from(Buffer.from(binary).toString('base64url'))],
    ['a JSON string', Buffer.from(JSON.stringify(base64))],
    ["Python's bytes", Buffer.from(`b'${base64}'\n`)],
    ['a data URL', Buffer.from(`data:application/octet-stream;base64,${base64}`)],
    ...['\n', '\r\n', '\r', ' '].map((end) => [
      `armour with ${JSON.stringify(end)}`,
      Buffer.from(armoured(end)),
    ]),
  ])('%s', (_, bytes) => {
    expect(same(read('ciphertext', bytes).bytes, bfv.files.ciphertext)).toBe(true);
  });

  test('objects saved to one stream are each found', () => {
    const stream = joined(bfv.files.parameters, bfv.files.public, bfv.files.relin, binary);
    expect(read('parameters', stream)).toEqual(bfv.parameters);
    for (const kind of ['public', 'relin', 'ciphertext'])
      expect(same(read(kind, stream).bytes, bfv.files[kind])).toBe(true);
  });

  test.each([
    ['armour without its end', armoured('\n').slice(0, 5000), 'cut short'],
    ['cut base64', base64.slice(0, 5001), 'cut short'],
    ['an ellipsis from a console', `${base64.slice(0, 5000)}…`, 'the character "…"'],
  ])('%s says so', (_, text, words) => {
    expect(problemOf(() => read('ciphertext', Buffer.from(text))).message).toContain(words);
  });
});

describe('a file that does not fit says why', () => {
  const { ciphertext, secret, relin, parameters } = bfv.files;
  const zlib = save(bfv.plain.ciphertext, 'zlib');
  const bomb = joined(ciphertext.subarray(16), new Uint8Array(12 * 2 ** 20));
  const hugeWindow = { params: { [constants.ZSTD_c_windowLog]: 27, [constants.ZSTD_c_contentSizeFlag]: 0 } };

  test.each(
    [
      ['ciphertext', new Uint8Array(), '"f" is empty'],
      ['ciphertext', Buffer.from('team,pay\n'), 'not a SEAL file'],
      ['ciphertext', Buffer.from(Buffer.from(ciphertext).toString()), 'saved as text'],
      ['ciphertext', ciphertext.slice(0, 9), 'cut short'],
      ['ciphertext', ciphertext.slice(0, 5000), 'it has 5,000 of the 32,881 bytes'],
      ['ciphertext', joined(ciphertext, [10]), '1 stray byte'],
      ['ciphertext', joined(ciphertext, ciphertext), 'holds 2 objects'],
      ['ciphertext', patched(ciphertext, 3, [3, 5]), 'SEAL 3.5'],
      ['ciphertext', patched(ciphertext, 3, [4, 5]), 'SEAL 4.5'],
      ['ciphertext', patched(ciphertext, 92, [5, 0]), 'SEAL 5.0'],
      ['ciphertext', patched(ciphertext, 49, word(2 ** 40)), 'number of parts'],
      ['ciphertext', patched(ciphertext, 105, word(2 ** 40)), 'does not match its dimensions'],
      ['ciphertext', patched(ciphertext, 113, word(bfv.parameters.primes[0])), 'not below its prime'],
      ['ciphertext', patched(ciphertext, 73, word(0)), 'scale'],
      ['ciphertext', patched(zlib, 9000, [zlib[9000] ^ 1]), 'zlib data does not unpack'],
      ['ciphertext', packed('zlib', deflateSync(bomb)), 'more than its own dimensions allow'],
      ['ciphertext', packed('zstd', zstdCompressSync(bomb)), 'more than its own dimensions allow'],
      ['ciphertext', packed('zstd', zstdCompressSync(bomb, hugeWindow)), 'zstd data does not unpack'],
      ['ciphertext', save(new seal.Ciphertext()), 'empty ciphertext'],
      ['ciphertext', secret, 'holds a secret key, not a ciphertext'],
      ['ciphertext', bfv.files.public, 'holds a public key'],
      ['secret', patched(secret, 200, [secret[200] ^ 1]), 'not those of a secret key'],
      ['public', ciphertext, 'holds a ciphertext, not a public key'],
      ['galois', relin, 'holds relinearization keys, not Galois keys'],
      ['relin', bfv.files.galois, 'holds Galois keys, not relinearization keys'],
      ['relin', save(new seal.RelinKeys()), 'empty set of keys'],
      ['parameters', secret, 'made under BFV, degree 1024, primes of [30, 30, 31] bits'],
      ['parameters', patched(parameters, 49, [3]), 'not a prime'],
    ].map(([kind, bytes, words]) => ({ kind, bytes, words })),
  )('as $kind: $words', ({ kind, bytes, words }) => {
    expect(problemOf(() => read(kind, bytes))).toMatchObject({
      code: 'bad-file',
      message: expect.stringContaining(words),
    });
  });

  test.each([
    ['ciphertext', () => ckks.files.ciphertext, 'CKKS, degree 1024, primes of [30, 30, …] bits'],
    ['secret', () => bgv.files.secret, 'BGV, degree 1024, primes of [30, 30, 31] bits'],
    ['ciphertext', () => family({ bits: [30, 30, 30] }).files.ciphertext, 'The primes differ'],
    [
      'ciphertext',
      () => family({ degree: 4096, bits: 'default' }).files.ciphertext,
      "SEAL's default for 128-bit",
    ],
    ['plaintext', () => family({ plainBits: 25 }).files.plaintext, 'beyond the plain modulus'],
  ])('%s under other parameters (%#)', (kind, make, words) => {
    const bytes = make();
    expect(problemOf(() => read(kind, bytes))).toMatchObject({
      code: 'wrong-parameters',
      message: expect.stringContaining(words),
    });
    expect(describeFile('f', bytes, bfv.parameters).objects[0].fits).toBe(false);
  });

  test('keys that unpack to far more than real keys could are past the limit', () => {
    const bytes = packed(
      'zstd',
      zstdCompressSync(joined(bfv.files.galois.subarray(16), new Uint8Array(48 * 2 ** 20))),
    );
    expect(problemOf(() => read('galois', bytes)).code).toBe('limit');
  });
});

test.each(Object.keys(CONSUMERS))(
  'a file for %s has its version in every header, and reads back',
  (consumer) => {
    for (const compression of ['none', 'zlib', 'zstd']) {
      const bytes = saveFor({ consumer, compression }, (mode) => save(bfv.plain.galois, mode));
      expect(CONSUMERS[consumer].compressions).toContain(describeFile('f', bytes).objects[0].compression);
      expect(same(read('galois', bytes).bytes, bfv.files.galois)).toBe(true);
    }
    const hex = Buffer.from(retarget(save(bfv.seeded.relin), consumer)).toString('hex');
    expect(hex.match(/5ea11004../g)).toEqual(Array(7).fill(`5ea110040${CONSUMERS[consumer].minor}`));
  },
);

test.each(
  [
    ['parameters', bfv, save(bfv.plain.parameters)],
    ['secret', bfv, save(bfv.plain.secret)],
    ['plaintext', ckks, save(ckks.plain.plaintext)],
    ['ciphertext', bgv, save(bgv.seeded.ciphertext)],
    ['ciphertext', ckks, save(ckks.plain.ciphertext, 'zstd')],
    ['public', bfv, save(bfv.plain.public, 'zlib')],
    ['relin', bfv, save(bfv.seeded.relin)],
  ].map(([kind, made, bytes]) => ({ kind, made, bytes })),
)('a damaged $kind is refused clearly, or SEAL loads it (%#)', ({ kind, made, bytes }) => {
  const check = (copy) => {
    resultOrProblem(() => describeFile('f', copy, made.parameters));
    const stored = resultOrProblem(() => read(kind, copy, made));
    if (stored?.bytes) load(made.context, stored.kind, stored.bytes).delete();
  };
  fc.assert(fc.property(damagedCopies(bytes), check), { seed: SEED, numRuns: 80 });
});
