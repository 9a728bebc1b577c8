import { expect, test } from 'vitest';
import { outerLine } from '../compiler/origins.ts';
import { compiled } from '../compiler/testing/compiled.ts';
import { selectedStep } from './selection.ts';
import { listFacts } from './step-facts.ts';
import { levelsUsed, resultOf, type RowPart } from './step-parts.ts';

const { script, program, diagnostics } = compiled(`x = encrypt([0.5, 1])
def step(w):
    e = w * x
    return e + 1
def unused(w): return w
w = x
for i in range(2):
    w = step(w)
both = step(x + 1) + step(w)
output both, seen = reveal(w) / 2`);
const { rows } = listFacts({ text: script.text, program, diagnostics, steps: null }, script);

function outline(parts: RowPart[]): string {
  return parts
    .flatMap((part) => {
      if (part.kind === 'call') return [];
      return part.kind === 'value' ? part.value.name : `${part.frame.kind}(${outline(part.parts)})`;
    })
    .join(' ');
}

test('a loop unfolds into its rounds, and a function into its calls', () => {
  expect(outline(rows.get('loop#1')!.parts)).toBe('round(call(e) w) round(call(e) w)');
  expect(outline(rows.get('both#1')!.parts)).toBe('call(e) call(e)');
  expect(rows.get('step#1')!.parts).toHaveLength(4);
  expect(rows.get('unused#1')!.state).toBe('unused');
});

test('each round has a result of its own, and the loop that of its last', () => {
  const rounds = rows.get('loop#1')!.parts.filter((part) => part.kind === 'frame');
  const results = rounds.map((round) => resultOf(program!, round));
  expect(new Set(results).size).toBe(2);
  expect(rounds.map((round, index) => levelsUsed(program!, round.steps, results[index]))).toEqual([1, 1]);
  for (const line of [7, 8]) expect(selectedStep(program, { line, step: null })).toBe(results[1]);
});

test("a function's lines run where it is called", () => {
  const products = program!.steps.filter(({ op, line }) => line === 3 && /^(multiply|square)$/.test(op));
  expect(products.map((step) => outerLine(program!, step))).toEqual([7, 7, 9, 9]);
});

test('products that share a prime count a level each', () => {
  const shared = compiled(`degree: 8192
coeff_modulus: [60, 25, 50, 50]
scale: 2^25
x = encrypt([0.5, 1])
a = x * x
b = a * [0.3, 0.7]
c = b * b
output c`).program!;
  const levels = [5, 6, 7].map((at) => {
    const steps = shared.steps.filter(({ line }) => line === at);
    return levelsUsed(shared, steps, steps.at(-1)!);
  });
  expect(levels).toEqual([1, 1, 1]);
});
