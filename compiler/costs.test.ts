import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { functionNames, functions } from './front/functions/index.ts';
import { count, programOf } from './testing/compiled.ts';

const page = readFileSync(new URL('../docs/formulas.md', import.meta.url), 'utf8');
const rows = [...page.matchAll(/^\| `(.+?)` +\| (CKKS|BFV) +\| +(\d+) +\| (\[.+?\]) +\|(.+)\|$/gm)].map(
  ([, formula, scheme, length, range, costs]) => ({
    formula,
    scheme,
    length: Number(length),
    range,
    costs: costs.split('|').map(Number),
  }),
);

function matrixFor(formula: string, columns: number) {
  const height = Number(/M(\d+)/.exec(formula)?.[1] ?? 0);
  const entries = Array.from({ length: height }, (_, row) =>
    Array.from({ length: columns }, (__, column) => (1 + ((row + column) % 7)) / 8),
  );
  return height > 0 ? [`M${height} = ${JSON.stringify(entries)}`] : [];
}

test('the table has every function', () => {
  const wanted = functionNames.filter((name) => functions[name].group !== 'Data');
  expect(wanted.filter((name) => !rows.some(({ formula }) => formula.includes(`${name}(`)))).toEqual([]);
});

test.each(rows)(
  '$formula on $length values in $range costs what the table says',
  ({ formula, scheme, length, range, costs }) => {
    const [low, high] = JSON.parse(range);
    const inputs = [
      `x = encrypt(fill(${high}, ${length}), range: ${range})`,
      `y = encrypt(fill(${low}, ${length}), range: ${range})`,
    ];
    const program = programOf(
      [
        scheme === 'CKKS' ? 'precision: 1e-3' : 'scheme: bfv',
        ...matrixFor(formula, length),
        ...inputs,
        `z = ${formula}`,
        'output z',
      ].join('\n'),
    );
    const depths: number[] = [];
    for (const { op, operands } of program.steps) {
      const deepens = scheme === 'CKKS' ? op === 'rescale_to_next' : op === 'multiply' || op === 'square';
      depths.push(Math.max(0, ...operands.map((id) => depths[id])) + Number(deepens));
    }
    expect([
      depths[program.outputs[0].step!],
      count(program, /^(multiply|square)$/),
      count(program, /^rotate/),
      program.keys.galoisSteps.length,
    ]).toEqual(costs);
  },
);
