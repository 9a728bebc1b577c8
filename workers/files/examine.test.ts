import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { createEngine } from '../../engine/engine.ts';
import { lock } from '../../formats/archive/lock.ts';
import { writeWorkspace } from '../../formats/archive/workspace.ts';
import { toBase64 } from '../../formats/bytes/base64.ts';
import { LIMITS } from '../../formats/common/limits.ts';
import { fingerprint } from '../../formats/parameters/facts.ts';
import { examine } from './examine.ts';
import { facts } from './sort.ts';

const NOTHING = { current: null, known: [] };
const OTHER = { scheme: 'bfv', degree: 1024, primes: [132120577n], plainModulus: 12289n };
const file = (name, data) => new File([data], name);
const one = async (name, data, surroundings = NOTHING) =>
  (await examine([file(name, data)], surroundings))[0];

describe('SEAL files', () => {
  const saved = {};
  let parameters;

  beforeAll(async () => {
    const engine = createEngine();
    const text =
      'scheme: bfv\ndegree: 4096\ncoeff_modulus: [40, 29, 40]\nplain_modulus: 20 bits\nx = encrypt([1])\noutput x';
    const report = await engine.run({ text, files: new Map(), keys: null });
    const options = { compression: 'zstd', consumer: 'node-seal', seeded: false };
    parameters = report.program.parameters;
    saved.parameters = await engine.save({ kind: 'parameters' }, options);
    saved.secret = await engine.save({ kind: 'key', key: 'secret' }, options);
    saved.value = await engine.save({ kind: 'value', step: report.outputs[0].step }, options);
    engine.dispose();
  });

  it.each(['parameters', 'secret'])(
    'finds the parameters of a ciphertext in the %s file beside it',
    async (beside) => {
      const [value] = await examine([file('a', saved.value), file('b', saved[beside])], {
        current: OTHER,
        known: [],
      });
      expect(value).toMatchObject({ problem: null, value: { kind: 'ciphertext' } });
      expect(fingerprint(value.under)).toBe(fingerprint(parameters));
    },
  );

  it('says why a ciphertext alone does not fit, and finds an old key set that does', async () => {
    const alone = await one('y.seal', saved.value, { current: OTHER, known: [] });
    expect(alone).toMatchObject({ under: null, problem: expect.stringMatching(/"y.seal".*parameters/) });
    expect(await one('y.seal', saved.value, { current: OTHER, known: [parameters] })).toMatchObject({
      problem: null,
    });
  });

  it('goes by content', async () => {
    const pasted = await one('pasted', toBase64(saved.secret));
    expect([pasted.name, pasted.keys.map(([kind]) => kind)]).toEqual(['pasted.seal', ['secret']]);
    expect(facts('table.csv', saved.secret)).toMatchObject({ look: 'secret', secret: true });
    expect(facts('secret_key.seal', saved.value)).toMatchObject({ look: 'ciphertext', secret: false });
    expect(await one('a', await lock(saved.secret, 'word', { logN: 4, r: 1, p: 1 }))).toMatchObject({
      kind: 'locked',
    });
    expect(await one('a', saved.value.slice(0, 500))).toMatchObject({
      kind: 'bad',
      message: expect.stringContaining('cut short'),
    });
  });
});

it.each([
  ['pasted', 'name\tpay\nAda\t10\n', { kind: 'table', name: 'pasted.tsv' }],
  ['pasted', '1, 2, 3.5', { kind: 'numbers', list: '[1, 2, 3.5]' }],
  ['bare.csv', '1,2\n3,4\n5,6\n', { kind: 'numbers', list: null, grid: [3, 2] }],
  ['bare.tsv', '1\t2\n3\t4\n', { kind: 'numbers', list: '[1, 2, 3, 4]', grid: [2, 2] }],
  ['pasted', '10\n20\n', { kind: 'numbers', list: '[10, 20]' }],
  ['pasted', 'x = encrypt([1, 2])\noutput x', { kind: 'script' }],
  ['broken.he', 'x = = 1', { kind: 'script' }],
  ['lesson.md', '# A lesson', { kind: 'lesson' }],
  [
    'letter.txt',
    'Dear reader,\nthis is prose.',
    { kind: 'bad', message: expect.stringContaining('none of the things') },
  ],
  ['empty.seal', '', { kind: 'bad', message: expect.stringContaining('is empty') }],
  [
    'photo.jpg',
    Uint8Array.of(0xff, 0xd8, 0xff, 0),
    { kind: 'bad', message: expect.stringContaining('JPEG') },
  ],
  ['work.zip', 'no zip', { kind: 'bad', message: expect.stringContaining('not a zip') }],
])('sorts %s holding %j', async (name, data, expected) => {
  expect(await one(name, data)).toMatchObject(expected);
});

it('knows a workspace under any name', async () => {
  const { bytes } = await writeWorkspace({ name: 'Mine', text: '', files: new Map(), keySets: [] });
  expect(await one('download', bytes)).toMatchObject({ kind: 'workspace', title: 'Mine', locked: false });
});

it('refuses a file past the limit without reading it', async () => {
  const huge = Object.defineProperties(file('huge.csv', 'a\n1\n'), {
    size: { value: LIMITS.dataFileBytes + 1 },
    arrayBuffer: { value: () => Promise.reject(new Error('read')) },
  });
  expect((await examine([huge], NOTHING))[0].message).toContain('a data file may have');
});

describe('arrays and models', () => {
  const fixture = (path) =>
    file(path.split('/').at(-1), readFileSync(new URL(`../../formats/${path}`, import.meta.url)));
  const [model, weights] = ['', '.data'].map((end) => fixture(`onnx/fixtures/pictures-dynamo.onnx${end}`));

  it('knows each, and finds the weights that come with a model', async () => {
    expect(await examine([weights, model, fixture('numpy/fixtures/single.npz')], NOTHING)).toMatchObject([
      { kind: 'weights' },
      { kind: 'model', model: { missingFiles: [] } },
      { kind: 'arrays', arrays: [{ member: 'arr_0', shape: [2] }] },
    ]);
    expect((await examine([model], NOTHING))[0].model.missingFiles).toEqual([weights.name]);
  });

  it("says how to export a model that is in PyTorch's own format", async () => {
    expect((await one('net.pt', 'PK\x03\x04')).message).toContain('torch.onnx.export');
  });
});
