import { afterAll, describe, expect, test } from 'vitest';
import { compile } from '../compiler/compile.ts';
import { createEngine } from '../engine/engine.ts';
import { applyEdits } from '../formats/common/diagnostic.ts';
import { librariesOf } from './testing/libraries.ts';
import { projectOf, removeFolders } from './testing/projects.ts';

afterAll(removeFolders);

/** As a scaler leaves them: the small column has the large weight, and shares its ciphertext with the large one. */
const SIZES = [2000, 0.01, 1, 5];
const WEIGHTS = [0.002, 300, 1, 0.5];
const rows = Array.from({ length: 300 }, (_, row) =>
  SIZES.map((size, column) => size * Math.sin((4 * row + column) ** 2)),
);
const score = (row) => row.reduce((sum, value, column) => sum + value * WEIGHTS[column], 0);

const scriptOf = (settings: string, input: string, formula: string) => `${settings}
data = ${JSON.stringify(rows)}
x = encrypt(${input}, samples: data)
scores = x @ ${JSON.stringify(WEIGHTS)}
output y = ${formula}`;

function offerFor(text: string) {
  const { message, fixes } = compile(text, new Map()).diagnostics.find(({ code }) => code === 'too-deep')!;
  const offered = Number(/A precision of (\S+) can be reached/.exec(message)![1]);
  return { offered, fix: fixes.at(-1)!, fixed: applyEdits(text, fixes.at(-1)!.edits) };
}

describe.each([
  ['scores^2', (each) => each ** 2],
  ['sigmoid(reveal(scores))', (each) => 1 / (1 + Math.exp(-each))],
])('the precision that too-deep offers for %s', (formula, meaning) => {
  const script = (settings: string) => scriptOf(settings, 'data[:100]', formula);
  const { offered, fixed } = offerFor(script('precision: 1e-17'));

  test('is kept by a run', async () => {
    const { outputs } = await createEngine().run({ text: fixed, files: new Map(), keys: null });
    expect(outputs[0]).toMatchObject({ status: 'correct', tolerance: offered });
  });

  test('is kept by the export on all samples, which come near it', async () => {
    const project = projectOf(fixed, { target: 'js', split: true });
    using libraries = await librariesOf(project);
    const errors = [0, 100, 200].flatMap((first) => {
      const x = rows.slice(first, first + 100);
      return libraries.run({ x })['y'].map((value, row) => Math.abs(value - meaning(score(x[row]))));
    });
    expect(Math.max(...errors)).toBeLessThan(offered);
    // The worst of three runs is random, and under the worst of many.
    expect(Math.max(...errors)).toBeGreaterThan(offered / 5);
    expect(project.warnings).toContainEqual(expect.stringContaining('with little to spare'));
  });

  test('is the same whatever sizes the script writes, and the fix takes them out', () => {
    const sized = offerFor(script('degree: 4096\nprecision: 1e-17'));
    expect(sized.fixed).toBe(fixed);
    const { fix, ...again } = offerFor(script(`degree: 2048\nprecision: ${offered}`));
    expect([fix.weakens, again]).toEqual([false, { offered, fixed }]);
  });
});

test('a row on which the client’s sigmoid is flat gets parameters that serve the steep rows too', () => {
  const boundFor = (row) =>
    compile(scriptOf('precision: 1e-8', JSON.stringify([row]), 'sigmoid(reveal(scores))'), new Map()).program!
      .outputs[0].bound;
  const bySteepness = rows.toSorted((a, b) => Math.abs(score(a)) - Math.abs(score(b)));
  expect(boundFor(bySteepness.at(-1)) / boundFor(bySteepness[0])).toBeCloseTo(1, 1);
});

test('data that leaves the sampled range does not spoil the offer', () => {
  const offerAt = (value) =>
    offerFor(`precision: 1e-17
x = encrypt([${value}], range: [-1000, 1000], samples: [[-1], [0.5], [1]])
output y = (x + 0.5)^4`).offered;
  expect(offerAt(900)).toBeLessThan(100 * offerAt(0.5));
});

test('calls are forecast over the declared range, however small the samples are', () => {
  const boundWith = (samples) =>
    compile(
      `degree: 8192\ncoeff_modulus: [60, 40, 60]\nscale: 2^40\noutput y = square(encrypt([0.5], range: [-500, 500]${samples}))`,
      new Map(),
    ).program!.outputs[0].bound;
  expect(boundWith(', samples: [[-1], [1]]')).toBe(boundWith(''));
});
