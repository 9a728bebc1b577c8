import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { expect, onTestFinished, test } from 'vitest';
import { filesFor } from '../../course/samples.ts';
import { runnerOn } from '../../course/testing/runner.ts';
import { drawPadlock } from '../../scripts/samples/picture.ts';
import { inventSalaries } from '../../course/invented/salaries.ts';
import { inventVoices } from '../../course/invented/voices.ts';
import { readArray } from '../../formats/numpy/array.ts';
import { readModel } from '../../formats/onnx/read.ts';
import { EXAMPLES } from './example-list.ts';

const ROOT = join(import.meta.dirname, '../..');
const read = (path) => readFileSync(join(ROOT, 'public', path));
const script = (id) => read(`examples/${id}.he`).toString();

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const literal = (id, name) =>
  JSON.parse(new RegExp(`^${name} = (.*?)\\n(?=\\w)`, 'ms').exec(script(id).replace(/^#.*\n/gm, ''))[1]);

const covariance = (a, b) => dot(a, b) / a.length - mean(a) * mean(b);

function payroll(people = 200) {
  const lines = inventSalaries(people).trim().split('\n');
  const rows = lines.slice(1).map((line) => line.split(','));
  return [rows.map((row) => +row[2]), rows.map((row) => row[3] / 1000)];
}

function penguin(id) {
  const [sizes, usual, spread] = ['sizes', 'usual', 'spread'].map((name) => literal(id, name));
  return sizes.map((size, i) => (size - usual[i]) / spread[i]);
}

/** Each example's outputs and how close they must be, worked out without the product. */
const EXPECTED = {
  'vote-tally': () => [{ tally: [3, 1, 1] }, 0],
  'private-lookup': () => [{ price: [1540], stock: [26] }, 0],
  'secret-word': () => [{ same: [1, 0, 1, 1, 0, 1, 1], letters_right: [5] }, 0],
  'who-is-richer': () => [{ alice_is_richer: [1] }, 0.01],
  distance: () => [{ km: [Math.hypot(7.3, 4.8)] }, 0.05],
  'salary-statistics'() {
    const [years, pay] = payroll();
    const link = covariance(pay, years) / Math.sqrt(covariance(pay, pay) * covariance(years, years));
    return [{ average: [mean(pay)], spread: [covariance(pay, pay)], link: [link] }, 0.01];
  },
  'large-table'() {
    const [years, pay] = payroll(100_000);
    const rise = covariance(pay, years) / covariance(years, years);
    return [{ average: [mean(pay)], spread: [Math.sqrt(covariance(pay, pay))], rise_a_year: [rise] }, 0.01];
  },
  'vector-search'() {
    const [known, caller] = ['known', 'caller'].map(
      (name) => readArray(inventVoices(), 'voices.npz', name).values,
    );
    return [{ who: [417], best: [dot(caller, known.slice(417 * 64))] }, 0.001];
  },
  'trained-model'() {
    const { nodes } = readModel(new Uint8Array(read('data/penguins.onnx')), 'penguins.onnx', new Map());
    const of = (name) => nodes.find(({ attributes }) => attributes.has(name)).attributes.get(name).numbers;
    const rows = read('data/penguin-sizes.csv').toString().trim().split('\n').slice(1);
    const chances = rows.map((row) => {
      const scaled = row.split(',').map((size, i) => (size - of('offset')[i]) * of('scale')[i]);
      const odds = of('intercepts').map((bias, k) =>
        Math.exp(bias + dot(scaled, of('coefficients').slice(4 * k))),
      );
      return odds.map((each) => each / (3 * mean(odds)));
    });
    return [{ species: chances.map((row) => row.indexOf(Math.max(...row))), chances: chances.flat() }, 0.001];
  },
  'train-regression'() {
    const [years, pay] = payroll();
    const x = years.map((value) => (value - 10) / 8);
    let [base, rise] = [0, 0];
    for (let round = 0; round < 3; round += 1) {
      const errors = x.map((value, i) => base + rise * value - pay[i]);
      [base, rise] = [base - mean(errors), rise - dot(errors, x) / x.length];
    }
    // The example says that three rounds are enough.
    expect(Math.abs(rise / 8 - covariance(pay, years) / covariance(years, years))).toBeLessThan(0.15);
    return [{ pay_at_ten_years: [base], rise_a_year: [rise / 8] }, 0.01];
  },
  'picture-filters'() {
    const pixels = [...decode(read('data/padlock.png')).data];
    const at = (index) => pixels[index % 4096];
    const square = [0, 64, 128, 192].flatMap((row) => [0, 1, 2, 3].map((column) => row + column));
    const blurred = pixels.map((_, i) => mean(square.map((offset) => at(i + offset))));
    const edges = pixels.map((grey, i) => ((at(i + 1) - grey) ** 2 + (at(i + 64) - grey) ** 2) / 255);
    return [{ blurred, edges }, 0.25];
  },
  'logistic-regression'(id) {
    const score = dot(penguin(id), literal(id, 'weights')) + literal(id, 'bias');
    return [{ male: [1 / (1 + Math.exp(-score))] }, 0.01];
  },
  'neural-network'(id) {
    const layer = (n, input) =>
      literal(id, `w${n}`).map((row, i) => dot(row, input) + literal(id, `b${n}`)[i]);
    return [
      {
        scores: layer(
          2,
          layer(1, penguin(id)).map((sum) => sum ** 2),
        ),
      },
      0.01,
    ];
  },
};

test('the menu lists every example', () => {
  expect(EXAMPLES.map(({ id }) => `${id}.he`).sort()).toEqual(
    readdirSync(join(ROOT, 'public/examples')).sort(),
  );
});

// course/digit/reading.test.ts runs the example that needs a drawing.
test.each(EXAMPLES.filter(({ route }) => !route))(
  '$id decrypts to the right values, with no warning',
  async ({ id }) => {
    const [outputs, within] = EXPECTED[id](id);
    using runner = runnerOn(await filesFor([script(id)]));
    const report = await runner.run(script(id));
    expect(report.diagnostics).toEqual([]);
    expect(report.program.parameters.security).toBe(128);
    expect(report.outputs.map(({ name }) => name)).toEqual(Object.keys(outputs));
    for (const { name, values } of report.outputs) {
      expect(values).toHaveLength(outputs[name].length);
      expect(
        Math.max(...values.map((value, i) => Math.abs(Number(value) - outputs[name][i]))),
      ).toBeLessThanOrEqual(within);
    }
  },
);

test('training again gives the models that the examples hold', () => {
  const folder = mkdtempSync(join(tmpdir(), 'ringside-models-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  execFileSync(process.execPath, [join(ROOT, 'scripts/train-models.ts'), folder]);
  for (const id of ['logistic-regression', 'neural-network'])
    expect(readFileSync(join(folder, `${id}.he`), 'utf8')).toBe(script(id));
});

test('the sample data is what its scripts make', () => {
  expect(read('data/salaries.csv').toString()).toBe(inventSalaries(200));
  expect(decode(read('data/padlock.png')).data).toEqual(decode(drawPadlock()).data);
});
