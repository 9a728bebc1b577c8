import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { mayHoldSecret } from '../../formats/archive/secrets.ts';
import { readWorkspace } from '../../formats/archive/workspace.ts';
import { damagedCopies, problemOf, resultOrProblem, SEED } from '../../formats/bytes/testing/damage.ts';
import { applyEdits } from '../../formats/common/diagnostic.ts';
import { errorsOf, owner, partner, roundTrip, valuesOf } from '../testing/exchange.ts';
import { makeObjects, save } from '../testing/seal-files.ts';
import { openReply, tryToDecrypt } from './decrypt.ts';
import { readMessage } from './message.ts';
import { answerRequest } from './reply.ts';
import { makeRequest } from './request.ts';

const SMALL = 'degree: 1024\ncoeff_modulus: [50, 50, 50]\nplain_modulus: 20 bits\nsecurity: none\n';
const csv = strToU8('name,pay,weight,age\nAda,7311,2,8123\nBo,7422,3,8234\n');
const ask = (text, more = {}) =>
  makeRequest(owner, { text, files: new Map([['staff.csv', csv]]), keys: null, ...more });

const exchange = (text, { own, ...more } = {}) =>
  roundTrip({ text, files: new Map([['staff.csv', csv]]), keys: null, ...more }, own);

describe('a request', async () => {
  const { made, request, reply, replyBytes, opened } = await exchange(`${SMALL}
# Ada earns 7311.
base = [6101, 6202]
bonus = base + 3 # 6104 for Ada
unused = [5551, 5552]
pay = encrypt(column("staff.csv", "pay"), range: [0, 10000])
spare = encrypt(4444)
total = sum(pay * column("staff.csv", "weight") + encrypt(encode(bonus)))
seen = decode(decrypt(pay))
output total, seen[1], base
`);

  test('comes back as the right result, checked against the cleartext', () => {
    expect(valuesOf(opened)).toEqual({ total: [2 * 7311 + 3 * 7422 + 6104 + 6205], seen: [7422] });
    expect(opened.outputs.map(({ status }) => status)).toEqual(['correct', 'correct']);
    expect(made.notes.join()).toContain('not encrypted: base');
    expect(made.notes).toContain('Sent in the clear, as no step encrypts it: "weight" of staff.csv.');
  });

  test('holds no secret key, no input, no comment and no data file', () => {
    const files = unzipSync(made.bytes);
    const texts = ['ringside.json', 'script.he'].map((name) =>
      strFromU8(files[name]).replace(/"[\da-f]{32}"/g, ''),
    );
    expect(texts.join()).not.toMatch(/7311|7422|610\d|620\d|555\d|4444|8123|Ada|staff/);
    expect(request.entries.map(({ path }) => path).toSorted()).toEqual(
      Object.keys(files).slice(1).toSorted(),
    );
    expect(new Set(request.entries.map(({ kind }) => kind))).toEqual(
      new Set(['script', 'parameters', 'public', 'relin', 'galois', 'ciphertext']),
    );
    expect([made.bytes, replyBytes].some(mayHoldSecret)).toBe(false);
  });

  test('tells declared ranges, and none that were taken from the data', () => {
    expect(request.inputs).toMatchObject([
      { name: 'pay', length: 2, range: [0, 10000] },
      { name: 'spare', range: null },
      { range: null },
    ]);
  });

  test("gives the evaluator's own key only noise", async () => {
    const { pay } = valuesOf(await tryToDecrypt(partner, request));
    expect(pay).toHaveLength(2);
    expect(pay).not.toEqual([7311, 7422]);
  });

  test('has a reply that says when it is for other keys', async () => {
    const { keySet } = await ask(`${SMALL}x = encrypt([1])\noutput x`);
    const wrong = { code: 'wrong-key', message: expect.stringContaining('made for other keys') };
    await expect(openReply(owner, reply, { keySets: [keySet] })).rejects.toMatchObject(wrong);
    await expect(openReply(owner, reply, { keySets: [] })).rejects.toMatchObject(wrong);
    expect(valuesOf(await openReply(owner, reply, { keySets: [keySet, made.keySet] })).seen).toEqual([7422]);
  });

  test('has a reply that is wrong if it was changed, and is not judged by another request', async () => {
    const files = new Map([
      ...reply.files,
      [reply.outputs[0].file, request.files.get(request.inputs[0].file)],
    ]);
    const open = (expectation) =>
      openReply(owner, { ...reply, files }, { keySets: [made.keySet] }, expectation);
    const changed = await open(made.expectation);
    expect([changed.outputs[0].status, errorsOf(changed).length]).toEqual(['wrong', 1]);
    expect((await open({ ...made.expectation, requestId: '0'.repeat(32) })).outputs[0].status).toBe(
      'unchecked',
    );
  });

  test.each([
    ['a name that is code', (text) => text.replace('"name": "pay"', '"name": "a = 1\\nb"'), 'inputs.0.name'],
    ['a file outside', (text) => text.replace('inputs/pay', '../pay'), 'inputs.0.file'],
    ['a key for an input', (text) => text.replace('inputs/pay', 'public_key'), 'holds a public key'],
    ['a newer version', (text) => text.replace('"version": 1', '"version": 3'), 'newer Ringside'],
  ])('with %s is refused', (_, change, words) => {
    const files = unzipSync(made.bytes);
    const bytes = zipSync(
      { ...files, 'ringside.json': strToU8(change(strFromU8(files['ringside.json']))) },
      { level: 0 },
    );
    expect(problemOf(() => readMessage('r', bytes)).message).toContain(words);
  });

  test('has a reply that, damaged, is refused clearly or reads the same', () => {
    const check = (copy) => {
      const read = resultOrProblem(() => readMessage('r', copy));
      if (read) expect(read.outputs).toEqual(reply.outputs);
    };
    fc.assert(fc.property(damagedCopies(replyBytes), check), { seed: SEED, numRuns: 60 });
  });
});

test.each([
  ['a = [1, 2]\nx = encrypt(a)\ny = x * a', 'wrong-type', 3],
  ['a = [1, 2]\nx = encrypt(a * 2)\nm = sum(a)\ny = x - m', 'wrong-type', 3],
  ['p = encode([1, 2])\ny = add_plain(encrypt(p), p)', 'wrong-type', 2],
  ['x = encrypt(column("staff.csv", "pay"))\ny = x + column("staff.csv", " PAY")', 'wrong-type', 2],
  ['x = encrypt([1, 2])\ny = multiply_plain(x, decrypt(x))', 'missing-key', 2],
  ['x = encrypt([1, 2])\ny = encrypt(decrypt(x))', 'missing-key', 2],
  ['x = encrypt([1000], range: [0, 1000])\ny = x * x', 'plain-overflow', 2],
])('no request is made for %j', async (lines, code, line) => {
  const made = await ask(`${SMALL}${lines}\noutput y`);
  expect(made.bytes).toBe(null);
  expect(errorsOf(made)[0]).toMatchObject({ code, span: { line: line + 4 } });
});

test.each([
  ['a name that is bound again', `${SMALL}x = [1, 2]\nx = encrypt(x)\nx = x * x\ny = x + 1`, [2, 5]],
  ['a single number', `${SMALL}k = encrypt(3)\ny = k * encrypt_symmetric([1, 2, 3])`, [3, 6, 9]],
  ['a polynomial', `${SMALL}y = square(encrypt(polynomial([1, 2])))`, [1, 4, 4]],
  ['chosen parameters', 'x = encrypt([1, 2, 3])\ny = sum(x * x) + rotate(x, 1)', [16, 17, 15]],
  ['CKKS', 'x = encrypt([1.5, 2.5], range: [0, 4])\ny = mean(x * x)', [4.25]],
])('%s', async (_, lines, values) => {
  const { opened } = await exchange(`${lines}\noutput y`);
  expect(valuesOf(opened).y).toEqual(values.map((value) => expect.closeTo(value, 2)));
});

test('a range that the evaluator needs is sent only once the owner has declared it', async () => {
  const text = `${SMALL}x = encrypt([0, 1, 2],)\ny = x == 1\noutput y`;
  const [error] = errorsOf(await ask(text));
  expect(error.message).toContain('must be told the range of x');
  expect(valuesOf((await exchange(applyEdits(text, error.fixes[0].edits))).opened)).toEqual({ y: [0, 1, 0] });
});

test("a partner's own script finds the inputs and keys, whatever it sets", async () => {
  const own = 'degree: 4096\nsecret_key: "mine"\nz = rotate_rows(x * x, 1)\noutput z';
  const { reply, opened } = await exchange(`${SMALL}x = encrypt([1, 2, 3])`, { own, allRotations: true });
  expect([reply.ownScript, opened.outputs[0].status, valuesOf(opened)]).toEqual([
    true,
    'unchecked',
    { z: [4, 9, 0] },
  ]);
});

test('a partner is told of a rotation that the request has no key for', async () => {
  const request = readMessage('r', (await ask(`${SMALL}x = encrypt([1, 2, 3])`)).bytes);
  const answer = await answerRequest(partner, request, {
    text: 'z = rotate_rows(x, 1)\noutput z',
    files: new Map(),
  });
  expect([answer.bytes, errorsOf(answer)[0].code]).toEqual([null, 'missing-key']);
});

test("a partner's formula makes its rotations from the keys that the request has", async () => {
  const { opened } = await exchange(`${SMALL}x = encrypt([1, 2, 3, 4, 5, 6])\noutput y = x[1] + x[0]`, {
    own: 'output y = sum(x)',
  });
  expect(valuesOf(opened)).toEqual({ y: [21] });
});

test("the owner's own SEAL files serve, and their secret key stays behind", async () => {
  const { plain } = makeObjects({ bits: [50, 50, 50] });
  const all = Buffer.concat([plain.parameters, plain.secret, plain.ciphertext].map((object) => save(object)));
  const text =
    'security: none\nparameters: "all"\nsecret_key: "all"\nx = load("all", length: 3)\ny = x * x\noutput y';
  const { made, opened } = await exchange(text, { files: new Map([['all', all]]) });
  expect([mayHoldSecret(made.bytes), valuesOf(opened)]).toEqual([false, { y: [1, 4, 9] }]);
});

test('the stored samples of version 1 are answered and decrypted', async () => {
  const sample = (name) => readFileSync(new URL(`fixtures/${name}-1.zip`, import.meta.url));
  const keySets = readWorkspace('keys', sample('keys')).keySets.map(({ keys }) => keys);
  const { bytes } = await answerRequest(partner, readMessage('request', sample('request')));
  for (const reply of [bytes, sample('reply')])
    expect(valuesOf(await openReply(owner, readMessage('reply', reply), { keySets }))).toEqual({
      y: [2, 4, 6],
    });
});

test.each([
  ['bfv', SMALL, 0],
  ['bgv', `scheme: bgv\n${SMALL}`, 0],
  ['ckks', 'scheme: ckks\ndegree: 1024\nsecurity: none\nprecision: 1e-4\n', 1e-4],
])("a %s reply hides the partial sums that would tell the partner's weights", async (_, settings, within) => {
  const { made, reply, opened } = await exchange(
    `${settings}x = encrypt([1, 1, 1, 1], range: [0, 1])\ny = dot(x, [17, 42, 23, 5])\noutput y`,
  );
  expect(Math.abs(valuesOf(opened).y[0] - 87)).toBeLessThanOrEqual(within);
  const everySlot = { ...reply, outputs: [{ ...reply.outputs[0], length: 512 }] };
  const { y } = valuesOf(await openReply(owner, everySlot, { keySets: [made.keySet] }));
  expect(y.filter((value) => Math.abs(value) < 88).length).toBeLessThan(100);
});
