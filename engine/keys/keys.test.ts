import { beforeAll, describe, expect, test } from 'vitest';
import { applyEdits, isError } from '../../formats/common/diagnostic.ts';
import { allGaloisSteps } from '../../formats/parameters/galois.ts';
import { KEY_KINDS, type KeySet } from '../../formats/parameters/keys.ts';
import type { KeyKind, Scheme } from '../../formats/parameters/model.ts';
import { readKey, readParameters } from '../../formats/seal/read.ts';
import type { SaveOptions } from '../report.ts';
import { Bench, said, SMALL, stepOf, valuesOf } from '../testing/harness.ts';
import { routeOf } from './rotations.ts';
import { KEY_SETTINGS } from './sources.ts';

const body = (scheme: Scheme, steps = 1) =>
  `x = encrypt([1, 2, 3, 4])\ny = ${scheme === 'ckks' ? 'rotate_vector' : 'rotate_rows'}(relinearize(square(x)), ${steps})\noutput y`;
const SCRIPT = SMALL.bfv + body('bfv');
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 3));

async function filesOf(bench: Bench, prefix: string, options?: Partial<SaveOptions>) {
  const files = new Map<string, Uint8Array>();
  for (const key of KEY_KINDS) files.set(prefix + key, await bench.save({ kind: 'key', key }, options));
  return files;
}

const naming = (names: Partial<Record<KeyKind, string>>) =>
  KEY_KINDS.flatMap((kind) => (names[kind] ? `${KEY_SETTINGS[kind]}: "${names[kind]}"\n` : [])).join('');

describe('a key set', () => {
  const bench = new Bench();
  const changed = (change: Partial<KeySet>) => ({ keys: { ...bench.keys!, ...change } });

  test('stays the same until new keys are asked for, and only needed keys are made', async () => {
    const first = await bench.run(`${SMALL.bfv}x = encrypt([1])\noutput x`);
    expect(bench.events).toContainEqual({ kind: 'keys', keySet: first.keySet });
    expect([first.keys.relin.present, first.keys.galois.present]).toEqual([false, false]);
    const second = await bench.run(SCRIPT, { keys: structuredClone(first.keySet) });
    expect(second.keySet).toEqual(first.keySet);
    expect(second.keys.galois).toMatchObject({ present: true, origin: 'generated', galoisSteps: [1] });
    const third = await bench.run(SCRIPT, { keys: null });
    expect(third.keySet?.bytes.secret).not.toEqual(first.keySet?.bytes.secret);
  });

  test('outlives its engine', async () => {
    const report = await bench.run(SCRIPT);
    const files = new Map([['y', await bench.save({ kind: 'value', step: stepOf(report, 'y') })]]);
    const again = await new Bench().run(`${SMALL.bfv}y = load("y", length: 4)\noutput y`, {
      files,
      keys: report.keySet,
    });
    expect([said(again), valuesOf(again, 'y')]).toEqual([[], [4, 9, 16, 0]]);
  });

  test.each([
    ['public', 6],
    ['relin', 7],
    ['galois', 7],
  ] as const)('without its %s key gives missing-key', async (kind, line) => {
    expect(said(await bench.run(SCRIPT, changed({ removed: [kind] })))).toEqual([`missing-key@${line}`]);
  });

  test('without its secret key still evaluates, with the keys that it had made', async () => {
    const { keySet } = await bench.run(SCRIPT, { keys: null });
    const report = await bench.run(
      SCRIPT,
      changed({ bytes: { public: keySet!.bytes.public }, removed: ['secret'] }),
    );
    expect([said(report), report.outputs[0]?.status]).toEqual([[], 'encrypted']);
    expect(report.steps.map(({ noiseBudget }) => noiseBudget)).toEqual(report.steps.map(() => null));
    expect(Object.keys(report.keySet!.bytes)).toEqual(['public', 'relin', 'galois']);
    expect(said(await bench.run(`${SMALL.bfv}x = encrypt_symmetric([1])`))).toEqual(['missing-key@6']);
  });

  test('makes the full Galois set on request, and it serves any rotation', async () => {
    await bench.run(SCRIPT, { keys: null });
    const report = await bench.run(SCRIPT, changed({ extra: { relin: true, galois: 'all' } }));
    expect(new Set(report.keys.galois.galoisSteps)).toEqual(new Set(allGaloisSteps(1024)));
    const galois = await bench.save({ kind: 'key', key: 'galois' });
    expect(galois).toHaveLength(report.keys.galois.bytes);
    const turned = await bench.run(
      SMALL.bfv + body('bfv', 3),
      changed({ bytes: { ...bench.keys!.bytes, galois } }),
    );
    expect([turned.keys.galois.origin, valuesOf(turned, 'y')]).toEqual(['key-set', [16, 0, 0, 0]]);
  });

  test('with one damaged Galois key among good ones blames the key, not the parameters', async () => {
    const script = `${SMALL.bfv}x = encrypt([1, 2, 3])\ny = rotate_rows(rotate_rows(x, 1), 2)\noutput y`;
    await bench.run(script, { keys: null });
    const whole = await bench.save({ kind: 'key', key: 'galois' });
    for (const share of [0.3, 0.8]) {
      const galois = whole.slice();
      const at = Math.floor(share * galois.length);
      galois.fill(0, at, at + 64);
      const report = await bench.run(script, changed({ bytes: { ...bench.keys!.bytes, galois } }));
      expect(new Set(report.diagnostics.filter(isError).map(({ code }) => code))).toEqual(
        new Set(['wrong-key']),
      );
    }
  });

  test('for other parameters is left alone', async () => {
    const { keySet } = await bench.run(SCRIPT, { keys: null });
    const before = structuredClone(keySet);
    const report = await bench.run(SMALL.bgv + body('bgv'), { keys: keySet });
    expect([said(report), keySet]).toEqual([[], before]);
    expect((await bench.run(SMALL.bgv + body('bgv'), { keys: keySet })).keySet).toEqual(report.keySet);
  });

  test('with a damaged key says so, and runs nothing', async () => {
    const { keySet } = await bench.run(SCRIPT, { keys: null });
    const report = await bench.run(
      SCRIPT,
      changed({ bytes: { secret: keySet!.bytes.secret!.slice(0, 999) } }),
    );
    expect([said(report), report.outputs[0]?.status]).toEqual([['bad-file@1'], 'skipped']);
  });
});

describe.each(['bfv', 'bgv', 'ckks'] as const)('%s key files', (scheme) => {
  const bench = new Bench();
  const files = new Map<string, Uint8Array>();
  const run = (names: Partial<Record<KeyKind, string>>, lines = body(scheme)) =>
    bench.run(SMALL[scheme] + naming(names) + lines, { files, keys: null });

  beforeAll(async () => {
    for (const prefix of ['a-', 'b-']) {
      const report = await run({});
      for (const entry of await filesOf(bench, prefix)) files.set(...entry);
      files.set(`${prefix}x`, await bench.save({ kind: 'value', step: stepOf(report, 'x') }));
    }
  });

  test('a secret key alone is enough', async () => {
    expect(valuesOf(await run({ secret: 'a-secret' }), 'y')).toEqual(near([4, 9, 16, 0]));
  });

  test('keys of one pair pass', async () => {
    expect(
      said(await run({ secret: 'a-secret', public: 'a-public', relin: 'a-relin', galois: 'a-galois' })),
    ).toEqual([]);
  });

  test.each(['public', 'relin', 'galois'] as const)(
    'a %s key of another pair is the one error',
    async (kind) => {
      const report = await run({ secret: 'a-secret', [kind]: `b-${kind}` });
      expect([said(report), report.outputs[0]?.status]).toEqual([['wrong-key@7'], 'wrong']);
    },
  );

  test('a ciphertext of another pair is a wrong key', async () => {
    expect(said(await run({ secret: 'a-secret' }, 'x = load("b-x")\noutput x'))).toContain('wrong-key@7');
    expect(said(await run({}, 'x = load("b-x")\noutput x'))).toEqual(['wrong-key@6']);
    expect(said(await run({ secret: 'b-secret' }, 'x = load("b-x")\noutput x'))).toEqual([]);
  });

  test('a server lacks what it is not given', async () => {
    expect(said(await run({ public: 'a-public' }))).toEqual(['missing-key@8']);
    const report = await run({ public: 'a-public', relin: 'a-relin', galois: 'a-galois' }, body(scheme, 2));
    expect(report.diagnostics.at(-1)).toMatchObject({
      code: 'missing-key',
      message: expect.stringMatching(/rotation by 2/),
    });
  });

  test('keys under other parameters are refused', async () => {
    const other = SMALL[scheme].replace('1024', '2048');
    const report = await bench.run(other + naming({ secret: 'a-secret' }) + body(scheme), { files });
    expect(said(report)).toEqual(['wrong-parameters@6']);
  });
});

describe('saving', () => {
  const [owner, reader] = [new Bench(), new Bench()];
  const text = `${SMALL.bfv}s = encrypt_symmetric([5, 6])\nz = rotate_columns(rotate_rows(s, -1))\n${body('bfv')}`;

  test.each<SaveOptions>([
    { consumer: 'node-seal', compression: 'zstd', seeded: false },
    { consumer: 'node-seal', compression: 'zstd', seeded: true },
    { consumer: 'seal-cpp', compression: 'zlib', seeded: false },
    { consumer: 'seal-python', compression: 'none', seeded: true },
    { consumer: 'tenseal', compression: 'zlib', seeded: false },
  ])('for $consumer, $compression, seeded $seeded, gives files that work', async (options) => {
    const report = await owner.run(text);
    const { parameters } = report.program!;
    const files = await filesOf(owner, '', options);
    files.set('s', await owner.save({ kind: 'value', step: stepOf(report, 's') }, options));
    expect(readParameters('', await owner.save({ kind: 'parameters' }, options)).primes).toEqual(
      parameters.primes,
    );
    expect(new Set(readKey('', files.get('galois')!, 'galois', parameters).galoisSteps)).toEqual(
      new Set([-1, 0, 1]),
    );
    for (const kind of ['public', 'relin', 'galois'] as const)
      expect(files.get(kind)!.length < 0.6 * report.keys[kind].bytes).toBe(options.seeded);
    expect(files.get('s')!.length < 0.6 * report.steps[stepOf(report, 's')].bytes).toBe(options.seeded);
    const names = naming({ secret: 'secret', public: 'public', relin: 'relin', galois: 'galois' });
    const again = await reader.run(`${SMALL.bfv}${names}s = load("s", length: 2)\n${body('bfv')}, s`, {
      files,
    });
    expect([said(again), valuesOf(again, 'y'), valuesOf(again, 's')]).toEqual([[], [4, 9, 16, 0], [5, 6]]);
  });

  test('what is not there is refused in words', async () => {
    await owner.run(`${SMALL.bfv}x = decode(encode([1]))`, { keys: null });
    await expect(owner.save({ kind: 'key', key: 'galois' })).rejects.toThrow(/no Galois keys/);
    await expect(owner.save({ kind: 'value', step: 1 })).rejects.toThrow(/cleartext/);
    await expect(owner.save({ kind: 'value', step: 9 })).rejects.toThrow(/no result/);
  });
});

test.each([
  [7, [8, -1], [-1, 8]],
  [-3, [1, -4], [1, -4]],
  [511, [-1], [511]],
  [5, [4], null],
  [0, [1], null],
])('a rotation by %i from the keys %j', (step, held, route) => {
  expect(routeOf(step, held, 1024)).toEqual(route);
});

test('a key file gives the settings that are left out, and mends those that differ', async () => {
  const bench = new Bench();
  const made = await bench.run(
    'scheme: bgv\ndegree: 4096\ncoeff_modulus: [36, 36, 37]\nplain_modulus: 20 bits\nx = encrypt([4, 5])\noutput x',
  );
  const files = new Map([
    ['key', await bench.save({ kind: 'key', key: 'secret' })],
    ['x', await bench.save({ kind: 'value', step: stepOf(made, 'x') })],
  ]);
  const text = 'secret_key: "key"\ny = load("x", length: 2) + 1\noutput y';
  const report = await bench.run(text, { files });
  expect([said(report), valuesOf(report, 'y')]).toEqual([[], [5, 6]]);
  expect(report.choices.map(({ setting }) => setting)).toEqual([
    'scheme',
    'degree',
    'coeff_modulus',
    'plain_modulus',
  ]);

  const other = `degree: 8192\n${text}`;
  const [problem] = (await bench.run(other, { files })).diagnostics;
  expect([problem.code, applyEdits(other, problem.fixes[0].edits)]).toEqual(['wrong-parameters', text]);
});

test.each([
  ['bfv', 'warning plain-overflow@9'],
  ['ckks', 'warning precision-lost@9'],
] as const)(
  'under %s, a result that strays from what its file decrypts to gets a warning',
  async (scheme, warning) => {
    const bench = new Bench();
    const made = await bench.run(
      `${SMALL[scheme]}x = encrypt(${scheme === 'bfv' ? '[3, 300]' : '2000'})\noutput x`,
    );
    const files = new Map([
      ['key', await bench.save({ kind: 'key', key: 'secret' })],
      ['x', await bench.save({ kind: 'value', step: stepOf(made, 'x') })],
    ]);
    const text = `${SMALL[scheme]}secret_key: "key"\nx = load("x", length: 2)\nfine = x + x\ny = x^${scheme === 'bfv' ? 2 : 4}\noutput fine, y`;
    const report = await bench.run(text, { files });
    expect([said(report), report.outputs.map(({ status }) => status)]).toEqual([
      [warning],
      ['unchecked', 'unchecked'],
    ]);
  },
);

test('a missing key that lies in a file named for another is offered', async () => {
  const bench = new Bench();
  await bench.run(SCRIPT);
  const saved = await filesOf(bench, '');
  const files = new Map([['both', new Uint8Array([...saved.get('public'), ...saved.get('relin')])]]);
  const text = `${SMALL.bfv}public_key: "both"\ny = relinearize(square(encrypt([2])))\noutput y`;
  const [fix] = (await bench.run(text, { files })).diagnostics.at(-1).fixes;
  const mended = await bench.run(applyEdits(text, fix.edits), { files });
  expect([said(mended), mended.outputs[0].status]).toEqual([[], 'encrypted']);
});
