import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { explanations } from '../../editing/explanations.ts';
import { applyEdits, type DiagnosticCode } from '../../formats/common/diagnostic.ts';
import { mend } from '../mend.ts';
import { Bench, said, SMALL, statusOf, stepOf, valuesOf } from '../testing/harness.ts';

const bench = new Bench();
/** Each of SMALL's settings takes five lines, so a body starts on line 6. */
const bfv = (...lines: string[]) => SMALL.bfv + lines.join('\n');
const ckks = (...lines: string[]) => SMALL.ckks + lines.join('\n');
const messageOf = (report: Awaited<ReturnType<Bench['run']>>, code: DiagnosticCode) =>
  report.diagnostics.find((each) => each.code === code)?.message;

const SQUARES = [
  'x = multiply_plain(encrypt([1, 1]), encode([1, -1]))',
  'x2 = relinearize(square(x))',
  'x4 = relinearize(square(x2))',
  'x8 = relinearize(square(x4))',
];

describe('noise', () => {
  test('is blamed on the step that spent the budget, and later ones are affected', async () => {
    const report = await bench.run(bfv(...SQUARES, 'y = add(x8, x)', 'output y, x4'));
    expect(said(report)).toEqual(['noise-exhausted@9']);
    expect(messageOf(report, 'noise-exhausted')).toMatch(
      /^x8 decrypts to noise: this square needs about \d+ bits of budget and x4 has \d+ left/,
    );
    expect(['x4', 'x8', 'y'].map((name) => statusOf(report, name))).toEqual(['ok', 'affected', 'affected']);
    expect(report.steps[stepOf(report, 'x8') - 1]?.status).toBe('wrong');
    expect(report.outputs).toMatchObject([{ status: 'wrong', wrongFromLine: 9 }, { status: 'correct' }]);
  });

  test('stays failed where the budget reads well again', async () => {
    const report = await bench.run(bfv(...SQUARES, 'y = encrypt(decrypt(x8))', 'output y'));
    expect(report.steps[stepOf(report, 'y')]).toMatchObject({
      status: 'affected',
      noiseBudget: expect.toSatisfy((bits) => bits > 50),
    });
    expect(said(report)).toEqual(['noise-exhausted@9']);
  });

  test('is reported where no cleartext is known', async () => {
    const made = await bench.run(bfv(...SQUARES.slice(0, 3), 'output x4'));
    const files = new Map([['x4', await bench.save({ kind: 'value', step: stepOf(made, 'x4') })]]);
    const report = await bench.run(bfv('x = load("x4", length: 2)', 'y = square(x)', 'output y'), { files });
    expect(said(report)).toEqual(['noise-exhausted@7']);
    expect(report.outputs[0]).toMatchObject({ status: 'unchecked', expected: null, wrongFromLine: 7 });
  });

  test('from dropping a BFV prime is found although the budget reads well, and mended', async () => {
    const text = bfv('x = encrypt([1, 2])', 'y = mod_reduce_to_next(x)', 'output y');
    const report = await bench.run(text);
    expect(said(report)).toContain('noise-exhausted@7');
    const { edits } = report.diagnostics.find(({ code }) => code === 'noise-exhausted')!.fixes[0];
    expect(valuesOf(await bench.run(applyEdits(text, edits)), 'y')).toEqual([1, 2]);
  });
});

describe('plain overflow', () => {
  test('is blamed on the first line whose wrap reaches the output', async () => {
    const report = await bench.run(
      bfv(
        'x = encrypt([30000, 1])',
        'twice = add(x, x)',
        'back = sub(twice, x)',
        'big = multiply_plain(back, encode(3))',
        'y = add(big, x)',
        'output y, back',
      ),
    );
    expect(said(report)).toEqual(['plain-overflow@9']);
    expect(messageOf(report, 'plain-overflow')).toMatch(
      /big\[0\] should be 90000.*65537.*wraps round to 24463/,
    );
    expect(['twice', 'back', 'big', 'y'].map((name) => statusOf(report, name))).toEqual([
      'ok',
      'ok',
      'wrong',
      'affected',
    ]);
  });

  test('follows the slot that is wrong', async () => {
    const report = await bench.run(
      bfv(
        'x = encrypt([30000, 200])',
        'a = add(x, x)',
        'y = multiply_plain(a, encode([0, 100]))',
        'output y',
      ),
    );
    expect(said(report)).toEqual(['plain-overflow@8']);
  });

  test('is found in a slot that a rotation brings in', async () => {
    const report = await bench.run(
      bfv(
        'x = encrypt([-30000])',
        'a = add_plain(add_plain(x, encode(30000)), encode(30000))',
        'y = rotate_rows(a, 1)',
        'output y',
      ),
    );
    expect(said(report)).toEqual(['plain-overflow@7']);
  });

  test('is no error where wrapping is meant', async () => {
    const report = await bench.run(bfv('integers: modular', 'y = square(encrypt([1000]))', 'output y'));
    expect([said(report), valuesOf(report, 'y')]).toEqual([[], [1_000_000 % 65537]]);
  });

  test('is a warning on a line that nothing reads', async () => {
    const report = await bench.run(bfv('x = encrypt([1000])', 'y = square(x)', 'output x'));
    expect([said(report), statusOf(report, 'y')]).toEqual([['warning plain-overflow@7'], 'wrong']);
  });
});

describe('CKKS', () => {
  test('an overflow is told from lost precision, also in a slot that is not used', async () => {
    const report = await bench.run(
      ckks(
        'x = encrypt([-5e6])',
        'a = add_plain(x, encode(5e6))',
        'low = mod_switch_to(a, 0)',
        'y = negate(low)',
        'output y',
      ),
    );
    expect(said(report)).toEqual(['ckks-overflow@8']);
    expect(messageOf(report, 'ckks-overflow')).toMatch(
      /low overflows: it reaches 5000000 in a slot that it does not use/,
    );
  });

  test('an overflow that cancels is no error', async () => {
    const report = await bench.run(
      ckks('x = mod_switch_to(encrypt(4e5), 0)', 'a = add(x, x)', 'y = sub(a, x)', 'output y'),
    );
    expect([said(report), report.outputs[0]?.status]).toEqual([[], 'correct']);
  });

  test('a small scale is named as the cause', async () => {
    const report = await bench.run(
      ckks('x = encrypt([0.5, 0.25, 1, 0], scale: 2^8)', 'y = add(x, x)', 'output y'),
    );
    expect(said(report)).toEqual(['precision-lost@6']);
    expect(messageOf(report, 'precision-lost')).toMatch(/A scale of 2\^8 is too small/);
  });

  test('an overwritten scale is named as the cause', async () => {
    const report = await bench.run(
      ckks('x = encrypt([3.0])', 'a = set_scale(x, 2^41)', 'y = negate(a)', 'output y'),
    );
    expect(said(report)).toContain('precision-lost@7');
    expect(messageOf(report, 'precision-lost')).toMatch(/set_scale on line 7 .* by a factor of 0.5/);
  });

  test('a needless rescale is named as the cause', async () => {
    const report = await bench.run(ckks('x = encrypt([3.0, 1])', 'y = rescale_to_next(x)', 'output y'));
    expect(said(report)).toContain('precision-lost@7');
    expect(messageOf(report, 'precision-lost')).toMatch(/Rescale only after a product/);
  });

  test('an error is blamed where it outgrows what the output allows', async () => {
    const report = await bench.run(
      ckks(
        'precision: 0.001',
        'x = encrypt([1, 2, 3, 4], scale: 2^25)',
        'y = multiply_plain(x, encode(1e6))',
        'output y',
      ),
    );
    expect(said(report)).toEqual(['precision-lost@8']);
  });

  test("an output's error is split into the polynomial's and the encryption's", async () => {
    const report = await bench.run(
      'degree: 1024\nsecurity: none\nprecision: 0.01\nx = encrypt([-3, 0.5, 2], range: [-4, 4])\ny = sigmoid(x)\noutput y',
    );
    const { status, maxError, approximationError, encryptionError } = report.outputs[0];
    expect(status).toBe('correct');
    expect(approximationError).toBeGreaterThan(0);
    expect(maxError).toBeLessThanOrEqual(approximationError! + encryptionError! + 1e-12);
  });
});

describe('thin margins', () => {
  test('few bits of budget', async () => {
    const fresh = await bench.run(bfv('x = encrypt([0, 0])', 'output x'));
    const doublings = fresh.steps.at(-1)!.noiseBudget! - 2;
    const report = await bench.run(
      bfv('x = encrypt([0, 0])', ...Array<string>(doublings).fill('x = add(x, x)'), 'output x'),
    );
    expect(said(report)).toEqual([`warning thin-margin@${6 + doublings}`]);
  });

  test('a budget of zero is an error even where the values are right', async () => {
    const fresh = await bench.run(bfv('x = encrypt([0, 0])', 'output x'));
    const doublings = fresh.steps.at(-1)!.noiseBudget!;
    const report = await bench.run(
      bfv('x = encrypt([0, 0])', ...Array<string>(doublings).fill('x = add(x, x)'), 'output x'),
    );
    expect([said(report), report.outputs[0]?.status]).toEqual([
      [`noise-exhausted@${6 + doublings}`],
      'correct',
    ]);
  });

  test.each([
    bfv('x = encrypt([2, 3], range: [0, 1000])', 'y = square(x)', 'output y'),
    ckks('x = encrypt(2, range: [0, 1e7])', 'y = mod_switch_to(x, 0)', 'output y'),
  ])('a declared range that would fail', async (text) => {
    const report = await bench.run(text);
    expect([said(report), report.outputs[0]?.status]).toEqual([['warning thin-margin@7'], 'correct']);
  });
});

describe('a refused step', () => {
  test('is marked, what depends on it is skipped, and the rest runs', async () => {
    const report = await bench.run(
      bfv(
        'x = encrypt([1, 2])',
        'zero = sub(add(x, x), multiply_plain(x, encode(2)))',
        'y = add(zero, x)',
        'z = negate(x)',
        'output y, z',
      ),
    );
    expect(said(report)).toEqual(['transparent@7']);
    expect(report.diagnostics.at(-1)?.seal).toMatch(/transparent/);
    expect(['zero', 'y', 'z'].map((name) => statusOf(report, name))).toEqual(['failed', 'skipped', 'ok']);
    expect(report.outputs.map(({ status }) => status)).toEqual(['skipped', 'correct']);
  });
});

/** `wrong-key` and `missing-key` need keys, and are tested with them. */
const ONE_OF_EACH: Record<
  Exclude<DiagnosticCode, 'wrong-key' | 'missing-key' | 'wrong-parameters'>,
  string
> = {
  syntax: bfv('x = encrypt([1,, 2])'),
  'unknown-name': bfv('x = encrypt([1])', 'y = negat(x)'),
  'wrong-type': bfv('y = add(encrypt([1]), encode([1]))'),
  'wrong-scheme': bfv('y = rescale_to_next(encrypt([1]))'),
  'length-mismatch': bfv('y = encrypt([1, 2]) + encrypt([1, 2, 3])'),
  'invalid-parameters': 'degree: 1000\nx = encrypt([1])',
  'insecure-parameters': `${SMALL.bfv.replace('none', '128')}x = encrypt([1])`,
  'no-batching': `${SMALL.bfv.replace('65537', '1024')}x = encrypt([1, 2])`,
  'too-deep': 'integers: modular\nplain_modulus: 65537\ny = encrypt([2])^(2^50)\noutput y',
  'too-many-values': bfv('x = encrypt(fill(1, 1025))'),
  'value-out-of-range': bfv('x = encrypt([70000])'),
  'bad-data': bfv('x = encrypt(column("table.csv", "b"))'),
  'unsupported-model': ckks('y = model("tree.onnx", encrypt([[1, 2, 3, 4]]))'),
  'no-samples': 'y = model("mlp-binary.onnx", encrypt([[1, 2, 3, 4]]))',
  'too-close':
    'degree: 1024\nsecurity: none\nprecision: 0.2\nresolution: 5\nx = encrypt([0.1], range: [-10, 10])\ny = x > 0\noutput y',
  'chain-exhausted': bfv('y = mod_switch_to_next(mod_switch_to_next(encrypt([1])))'),
  'level-mismatch': bfv('x = encrypt([1])', 'y = add(x, mod_switch_to_next(x))'),
  'not-relinearized': bfv('y = rotate_rows(square(encrypt([1])), 1)'),
  transparent: bfv('y = multiply_plain(encrypt([1]), encode(0))'),
  'bad-rotation': bfv('y = rotate_rows(encrypt([1]), 512)'),
  'noise-exhausted': bfv(...SQUARES),
  'plain-overflow': bfv('y = square(encrypt([1000]))', 'output y'),
  'thin-margin': bfv('y = square(encrypt([2], range: [0, 1000]))', 'output y'),
  'bad-file': bfv('x = load("table.csv")'),
  limit: `scheme: bfv\ndegree: 32768\ncoeff_modulus: default\nplain_modulus: 65537\nx = encrypt([1])\n${Array.from({ length: 30 }, (_, k) => `r${k} = rotate_rows(x, ${k + 1})`).join('\n')}`,
  'scale-mismatch': ckks('x = encrypt([1.5])', 'y = add(x, square(x))'),
  'scale-out-of-bounds': ckks('y = square(square(encrypt([1.5])))'),
  'ckks-overflow': ckks('y = mod_switch_to(encrypt(1e7), 0)', 'output y'),
  'precision-lost': ckks('y = encrypt([1, 2, 3], scale: 2^5)', 'output y'),
};

describe('every code', () => {
  test.each(Object.entries(ONE_OF_EACH))('%s', async (code, text) => {
    const files = new Map([['table.csv', new TextEncoder().encode('a,b\n1,2\n3,\n')]]);
    for (const name of ['tree.onnx', 'mlp-binary.onnx'])
      files.set(name, readFileSync(`formats/onnx/fixtures/${name}`));
    const { diagnostics } = await bench.run(text, { files });
    expect(diagnostics.map((each) => each.code)).toContain(code);
    expect(explanations).toHaveProperty([code]);
  });
});

describe('mending', () => {
  const request = (text: string) => ({ text, files: new Map(), keys: null });

  test('goes on until the script runs right', async () => {
    const text = bfv(
      'x = encrypt([1, 2, 3])',
      'a = rotate_rows(square(x), 1)',
      'y = add(a, mod_switch_to_next(x))',
      'output y',
    );
    const mended = await mend(bench.engine, request(text));
    const report = await bench.run(mended.text);
    expect([said(report), valuesOf(report, 'y')]).toEqual([[], [5, 11, 3]]);
  });

  test.each([
    ['is right', bfv('y = square(encrypt([2], range: [0, 1000]))', 'output y')],
    ['has no fix', bfv('y = = 2')],
  ])('leaves a script that %s as it is', async (_, text) => {
    expect(await mend(bench.engine, request(text))).toMatchObject({ text, applied: [] });
  });
});

test('a value that a far larger one drowns is marked, and gets a warning whose fix saves it', async () => {
  const text =
    'degree: 8192\ncoeff_modulus: [60, 30, 30, 60]\nscale: 2^10\ny = encrypt([900000.0, 0.0002])\noutput y';
  const report = await bench.run(text);
  expect(said(report)).toEqual(['warning thin-margin@4']);
  expect(report.outputs[0]).toMatchObject({ status: 'correct', aim: 0.001, tolerance: 900, differing: [1] });
  const [{ message, fixes }] = report.diagnostics;
  expect(message).toContain('y[1] should be 0.0002');
  const mended = await bench.run(applyEdits(text, fixes[0].edits));
  expect(said(mended)).toEqual([]);
  expect(mended.outputs[0].maxError).toBeLessThan(0.001);
});

test('BGV products are mended by switches, and keep their parameters', async () => {
  const settings = 'scheme: bgv\ndegree: 8192\ncoeff_modulus: default\nplain_modulus: 20 bits\n';
  const text = `${settings}x = encrypt([1, 2])\n${'x = relinearize(square(x))\n'.repeat(3)}output x`;
  const mended = await mend(bench.engine, { text, files: new Map(), keys: null });
  expect(mended.applied).toEqual(['Switch the modulus after each product']);
  expect(valuesOf(await bench.run(mended.text), 'x')).toEqual([1, 256]);
});

test('a comparison that is too close to call is not taken for a drowned value', async () => {
  const report = await bench.run(
    'degree: 1024\nsecurity: none\ny = 1.2 - (encrypt([5.0], range: [0, 10]) > 5) * 2\noutput y',
  );
  expect(said(report)).toEqual(['warning too-close@3']);
});

test('with only a small degree set, squares run until the noise runs out, and that is said once', async () => {
  const report = await bench.run('degree: 4096\nx = encrypt([1, 4])\na = x^2\nb = a^2\nc = b^2\noutput b, c');
  expect(said(report)).toEqual(['noise-exhausted@5']);
  expect(report.outputs[0].values).toEqual([1n, 256n]);
});

describe('in arrays and blocks', () => {
  test('a fault of the run names its round, its call and its element', async () => {
    const report = await bench.run(
      bfv(
        'x = encrypt([[1, 2], [3, 1]])',
        'def f(v):',
        '    y = 200 * v',
        '    return y',
        'for i in range(2):',
        '    x = f(x)',
        'output x',
      ),
    );
    expect(said(report)).toEqual(['plain-overflow@8']);
    expect(report.diagnostics.at(-1)!.message).toMatch(
      /^y\[0, 0\] should be 40000.* in the call of f at line 11, in round 2 of the loop at line 10\.$/,
    );
  });

  test.each([
    [SMALL.bfv, 'y = lookup([5, 6], encrypt(3))'],
    [SMALL.ckks, 'y = reveal(encrypt(1)) / reveal(encrypt(0))'],
  ])('data outside its range is the one error of what it spoils: %#', async (settings, line) => {
    const report = await bench.run(`${settings}${line}\noutput y`);
    expect([said(report), report.outputs[0].status]).toEqual([['value-out-of-range@6'], 'wrong']);
  });

  test('the client takes the root of a zero that decrypts below zero', async () => {
    const report = await bench.run(`${SMALL.ckks}x = encrypt(zeros(40))\noutput y = sqrt(reveal(x^2))`);
    expect([said(report), report.outputs[0].status]).toEqual([[], 'correct']);
  });
});
