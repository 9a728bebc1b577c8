import { describe, expect, test } from 'vitest';
import { count, largestGap, onCleartext, programOf } from '../testing/compiled.ts';

const data = (shape: number[], seed = 1) =>
  `reshape(sin(arange(${shape.reduce((a, b) => a * b)})^2 * 0.37 + ${seed}), [${shape.join(', ')}])`;
const secret = (shape: number[], seed = 1) => `encrypt(${data(shape, seed)}, range: [-1, 1])`;

const descent = (rows: number, columns: number) =>
  `X = ${secret([rows, columns])} | y = ${secret([rows], 2)} | w = zeros(${columns}) | for i in range(3): |     w = w - 0.1 * X.T @ (X @ w - y) / ${rows} | output w`;

const sampled = (shape: number[]) =>
  `all = ${data([20, ...shape.slice(1)])} | x = encrypt(all[:${shape[0]}], samples: all)`;
const layers = (...widths: number[]) =>
  widths
    .slice(1)
    .reduce(
      (x, width, at) => `${at > 0 ? `(${x})^2` : x} @ (${data([widths[at], width], at)} / ${widths[at]}^0.5)`,
      'x',
    );

const CASES: [string, string, Record<string, number>][] = [
  [
    'tiles are added before any rotation',
    `x = ${secret([30_000])} | output y = sum(x * x)`,
    { rotations: 12, degree: 8192 },
  ],
  [
    'a large batch needs no rotation',
    `x = ${secret([2000, 6])} | output y = (x @ ${data([6, 4])})^2 @ ${data([4])}`,
    { keys: 0, inputs: 6 },
  ],
  [
    'a secret matrix product takes 2d rotations',
    `a = ${secret([32, 32])} | b = ${secret([32, 32], 2)} | output y = a @ b`,
    { rotations: 64, keys: 2, inputs: 2 },
  ],
  [
    'a long shared axis runs along the slots',
    `x = ${secret([1500, 5])} | output y = x.T @ x`,
    { rotations: 180, inputs: 10 },
  ],
  [
    'a centred table is computed anew, and not moved',
    `x = ${secret([300, 5])} | z = x - mean(x, axis: 0) | output y = z.T @ z`,
    { steps: 300 },
  ],
  [
    'the client unfolds a small picture',
    `x = ${secret([1, 28, 28])} | output y = conv2d(x, ${data([4, 1, 7, 7])}, stride: 3)`,
    { inputs: 2, rotations: 12 },
  ],
  [
    'a large picture is turned, not unfolded',
    `x = ${secret([1, 100, 100])} | output y = conv2d(x, ${data([1, 1, 5, 5])})`,
    { inputs: 5 },
  ],
  [
    'pooling leaves its results in place',
    `x = ${secret([2, 16, 16])} | c = conv2d(x, ${data([4, 2, 3, 3])}, padding: 1)^2 | output y = avg_pool2d(c, 2)`,
    { steps: 160 },
  ],
  [
    'a view of an output moves nothing',
    `x = ${secret([6, 7])} | output y = (x * x).T[1:, ::2]`,
    { rotations: 0 },
  ],
  ['descent on few columns takes two levels a round', descent(40, 3), { levels: 6 }],
  ['descent on many columns takes three', descent(64, 20), { levels: 8, inputs: 3 }],
  [
    'all pairs are compared in one ciphertext',
    'resolution: 0.1 | x = encrypt([0.1, 0.9, 0.3, 0.5, 0.7], range: [0, 1]) | output y = argmax(x)',
    { products: 25 },
  ],
  [
    'two maps and a scaler fold into one level',
    `x = ${secret([3, 8])} | output y = ((x - 0.5) * 0.3 @ ${data([8, 6])} + 1) @ ${data([6, 2])}`,
    { levels: 1 },
  ],
  [
    'so do scalers on some columns each, put side by side',
    `x = ${secret([5, 6])} | output y = concat([(concat([x[:, 4:5], x[:, :1]], axis: 1) - 0.5) * [0.3, 2], x[:, 1:3] @ ${data([2, 3])} + 1, x[:, 5:]], axis: 1) @ ${data([6, 2])}`,
    { levels: 1 },
  ],
  [
    'pooling folds into a wide dense layer',
    `x = ${secret([1, 2, 8, 8])} | output y = reshape(avg_pool2d(x * x, 2), [1, 32]) @ ${data([32, 24])}`,
    { levels: 2 },
  ],
  [
    'each copy of a repeated operand works out results of its own',
    `${sampled([1, 1, 28, 28])} | x = reshape(conv2d(x, ${data([4, 1, 7, 7])} / 7, stride: 3), [1, 256])^2 | output y = ${layers(256, 64, 10)}`,
    { steps: 130, rotations: 26, keys: 11 },
  ],
  [
    'so it does in each lane of a batch, with widths that fill no copy',
    `${sampled([3, 40])} | output y = ${layers(40, 100, 50, 7)}`,
    { steps: 170 },
  ],
];

describe('the layout pass', () => {
  test.each(CASES)('%s', (_, script, limits) => {
    const program = programOf(`precision: 0.01 | ${script}`);
    const levels = program.steps.flatMap(({ result }) => result.level ?? []);
    const costs: Record<string, number> = {
      degree: program.parameters.degree,
      steps: program.steps.length,
      levels: Math.max(...levels) - Math.min(...levels),
      rotations: count(program, /^rotate/),
      products: count(program, /^(multiply|square)$/),
      inputs: count(program, /^encrypt/),
      keys: program.keys.galoisSteps.length,
    };
    for (const [name, most] of Object.entries(limits)) expect(costs[name], name).toBeLessThanOrEqual(most);
    const [{ name, expected }] = program.outputs;
    expect(largestGap(onCleartext(program)[name], expected!.map(Number))).toBeLessThan(0.01);
  });

  test('at a small scale, an unrescaled result and a shared prime each save one', () => {
    const primesAt = (precision: number) =>
      programOf(`precision: ${precision} | ${sampled([1, 40])} | output y = ${layers(40, 256, 64, 10)}`)
        .parameters.primes.length;
    expect(primesAt(0.01)).toBe(primesAt(0.00001) - 2);
  });

  test('an input says for what it was packed', () => {
    const { values } = programOf(`x = ${secret([2000, 6])} | y = x @ ${data([6])} | output y`);
    expect(values[0].placement?.why).toMatch(/^The client packs it for y\. .*nothing is rotated/);
  });
});
