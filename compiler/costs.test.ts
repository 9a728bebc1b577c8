import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { functionNames, functions } from './front/functions/index.ts';
import { count, programOf } from './testing/compiled.ts';

/** The costs are depth, products of two ciphertexts, rotations and Galois keys. `M64` is a matrix of 64 rows. */
type Row = [
  formula: string,
  scheme: 'CKKS' | 'BFV',
  length: number,
  range: [number, number],
  costs: number[],
];

const COSTS: Row[] = [
  ['x + y', 'CKKS', 64, [-1, 1], [0, 0, 0, 0]],
  ['3 * x', 'CKKS', 64, [-1, 1], [0, 0, 0, 0]],
  ['0.3 * x', 'CKKS', 64, [-1, 1], [1, 0, 0, 0]],
  ['x * y', 'CKKS', 64, [-1, 1], [1, 1, 0, 0]],
  ['0.3 * x^7', 'CKKS', 64, [-1, 1], [3, 4, 0, 0]],
  ['sum(x)', 'CKKS', 100, [-1, 1], [0, 0, 7, 7]],
  ['cumsum(x)', 'CKKS', 64, [-1, 1], [1, 0, 15, 3]],
  ['x - sum(x)', 'CKKS', 100, [-1, 1], [0, 0, 8, 8]],
  ['dot(x, y)', 'CKKS', 100, [-1, 1], [1, 1, 7, 7]],
  ['mean(x)', 'CKKS', 100, [-1, 1], [1, 0, 7, 7]],
  ['mean(x * linspace(1, 2, 50))', 'CKKS', 50, [-1, 1], [1, 0, 6, 6]],
  ['variance(x)', 'CKKS', 100, [-1, 1], [2, 2, 14, 7]],
  ['x[5]', 'CKKS', 64, [-1, 1], [0, 0, 1, 1]],
  ['x[5] * y', 'CKKS', 64, [-1, 1], [2, 1, 7, 7]],
  ['rotate(x, 5)', 'CKKS', 64, [-1, 1], [0, 0, 2, 2]],
  ['matvec(M64, x)', 'CKKS', 64, [-1, 1], [1, 0, 15, 3]],
  ['matvec(M4, x)', 'CKKS', 256, [-1, 1], [1, 0, 9, 9]],
  ['matvec(M256, x)', 'CKKS', 4, [-1, 1], [1, 0, 9, 9]],
  ['polyval(linspace(0.1, 0.9, 16), x)', 'CKKS', 64, [-1, 1], [4, 9, 0, 0]],
  ['assume(x, range: [-1, 1])', 'CKKS', 64, [-1, 1], [0, 0, 0, 0]],
  ['sigmoid(x)', 'CKKS', 64, [-8, 8], [6, 9, 0, 0]],
  ['sigmoid(dot(x, linspace(0, 0.25, 64)))', 'CKKS', 64, [-1, 1], [6, 9, 6, 6]],
  ['tanh(x)', 'CKKS', 64, [-4, 4], [6, 9, 0, 0]],
  ['exp(x)', 'CKKS', 64, [-3, 3], [5, 5, 0, 0]],
  ['log(x)', 'CKKS', 64, [1, 100], [6, 12, 0, 0]],
  ['sqrt(x)', 'CKKS', 64, [1, 100], [6, 10, 0, 0]],
  ['sqrt(x)', 'CKKS', 64, [0, 1], [9, 48, 0, 0]],
  ['sin(x)', 'CKKS', 64, [-4, 4], [5, 6, 0, 0]],
  ['cos(x)', 'CKKS', 64, [-4, 4], [5, 4, 0, 0]],
  ['1 / x', 'CKKS', 64, [1, 100], [7, 13, 0, 0]],
  ['abs(x)', 'CKKS', 64, [-1, 1], [13, 25, 0, 0]],
  ['relu(x)', 'CKKS', 64, [-1, 1], [9, 33, 0, 0]],
  ['max(x, y)', 'CKKS', 64, [0, 1], [9, 33, 0, 0]],
  ['min(x, y)', 'CKKS', 64, [0, 1], [9, 33, 0, 0]],
  ['sign(x)', 'CKKS', 64, [-1, 1], [7, 13, 0, 0]],
  ['x < y', 'CKKS', 64, [0, 100], [9, 16, 0, 0]],
  ['x == y', 'BFV', 64, [0, 7], [4, 6, 0, 0]],
  ['x == y', 'BFV', 64, [0, 255], [9, 34, 0, 0]],
  ['x == y', 'BFV', 64, [0, 30000], [16, 16, 0, 0]],
  ['std(x)', 'CKKS', 8, [1, 2], [10, 34, 6, 3]],
  ['prod(x)', 'CKKS', 8, [-1, 1], [3, 7, 0, 0]],
  ['argmax(x)', 'CKKS', 4, [0, 1], [11, 18, 5, 3]],
  ['argmin(x)', 'CKKS', 4, [0, 1], [11, 18, 5, 3]],
  ['softmax(reveal(x))', 'CKKS', 8, [-1, 1], [0, 0, 0, 0]],
  ['matmul(reshape(x, [8, 8]), reshape(y, [8, 8]))', 'CKKS', 64, [-1, 1], [1, 1, 3, 3]],
  ['outer(x, y)', 'CKKS', 8, [-1, 1], [1, 1, 0, 0]],
  ['flatten(transpose(stack([x, y])))', 'CKKS', 8, [-1, 1], [0, 0, 0, 0]],
  ['concat([x, y])', 'CKKS', 8, [-1, 1], [0, 0, 1, 1]],
  ['conv2d(reshape(x, [1, 8, 8]), ones([2, 1, 3, 3]) / 9)', 'CKKS', 64, [-1, 1], [1, 0, 4, 4]],
  ['avg_pool2d(reshape(x, [1, 8, 8]), 2)', 'CKKS', 64, [-1, 1], [1, 0, 2, 2]],
  ['where(x, y, 5)', 'BFV', 64, [0, 1], [1, 1, 0, 0]],
  ['erf(x)', 'CKKS', 64, [-4, 4], [6, 9, 0, 0]],
  ['gelu(x)', 'CKKS', 64, [-4, 4], [5, 6, 0, 0]],
  ['softplus(x)', 'CKKS', 64, [-4, 4], [5, 4, 0, 0]],
  ['lookup(arange(8) * 3, x[0])', 'BFV', 1, [0, 7], [4, 7, 6, 6]],
  ['contains(x, y[0])', 'BFV', 8, [0, 7], [7, 9, 6, 6]],
  ['group_sum(x, y, 4)', 'BFV', 64, [0, 3], [4, 4, 6, 6]],
  ['group_sum(x, y, 4)', 'CKKS', 64, [0, 3], [4, 3, 6, 6]],
  ['histogram(x, [0, 4, 8])', 'BFV', 64, [0, 7], [5, 7, 20, 14]],
  ['covariance(x, y)', 'CKKS', 64, [-1, 1], [2, 2, 18, 6]],
  ['correlation(x, y)', 'CKKS', 64, [-1, 1], [2, 6, 30, 6]],
];

const page = readFileSync(new URL('../docs/formulas.md', import.meta.url), 'utf8');
const STATED = [...page.matchAll(/^\| `(.+?)`( \(BFV\))? +\| (\[.+?\]) +\|(.+)\|$/gm)].map(
  ([, formula, bfv, range, costs]): Row => [
    formula.replace('M', 'M64'),
    bfv ? 'BFV' : 'CKKS',
    64,
    JSON.parse(range),
    costs.split('|').map(Number),
  ],
);

function matrixFor(formula: string, columns: number) {
  const height = Number(/M(\d+)/.exec(formula)?.[1] ?? 0);
  const entries = Array.from({ length: height }, (_, row) =>
    Array.from({ length: columns }, (__, column) => (1 + ((row + column) % 7)) / 8),
  );
  return height > 0 ? [`M${height} = ${JSON.stringify(entries)}`] : [];
}

function costsOf([formula, scheme, length, [low, high]]: Row): number[] {
  const spread = scheme === 'CKKS' && /arg|correlation/.test(formula);
  const input = (from: number, to: number) =>
    `encrypt(${spread ? `linspace(${from}, ${to}, ${length})` : `fill(${from}, ${length})`}, range: [${low}, ${high}])`;
  const program = programOf(
    [
      scheme === 'CKKS' ? 'precision: 1e-3' : 'scheme: bfv',
      ...matrixFor(formula, length),
      `x = ${input(high, low)}`,
      `y = ${input(low, high)}`,
      `z = ${formula}`,
      'output z',
    ].join('\n'),
  );
  const depths: number[] = [];
  for (const { op, operands } of program.steps) {
    const deepens = scheme === 'CKKS' ? op === 'rescale_to_next' : op === 'multiply' || op === 'square';
    depths.push(Math.max(0, ...operands.map((id) => depths[id])) + Number(deepens));
  }
  return [
    Math.max(...depths),
    count(program, /^(multiply|square)$/),
    count(program, /^rotate/),
    program.keys.galoisSteps.length,
  ];
}

test('the table has every function that computes', () => {
  // `pack` and `unpack` only say where values lie.
  const wanted = functionNames.filter(
    (name) => !['Data', 'Models'].includes(functions[name].group) && !name.endsWith('pack'),
  );
  expect(wanted.filter((name) => !COSTS.some(([formula]) => formula.includes(`${name}(`)))).toEqual([]);
});

test.for(COSTS)('%s under %s on %i values in %j costs %j', (row) => {
  expect(costsOf(row)).toEqual(row[4]);
});

test('docs/formulas.md states the true costs', () => {
  expect(STATED.length).toBeGreaterThan(5);
  expect(STATED.map((row) => [row[0], costsOf(row).slice(0, 3)])).toEqual(
    STATED.map((row) => [row[0], row[4]]),
  );
});
