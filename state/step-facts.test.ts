import { expect, it } from 'vitest';
import { compile } from '../compiler/compile.ts';
import { parse } from '../compiler/syntax/parser.ts';
import { estimate } from '../engine/estimate.ts';
import { isQuick } from './run-policy.ts';
import { listFacts } from './step-facts.ts';

function factsOf(text: string, present = text) {
  const { program, diagnostics } = compile(text, new Map());
  return listFacts({ text, program, diagnostics, steps: null }, parse(present).script);
}

it('blames the refused row only, and finds it again after lines have moved', () => {
  const text =
    'degree: 4096\nx = encrypt([1])\nr = rotate_rows(square(x), 1)\ns = negate(r)\nt = negate(x)\n';
  const { rows, general } = factsOf(text, `# a new line\n\n${text}`);
  expect(
    [...rows].map(([key, { state, diagnostics }]) => [key, state, diagnostics.map(({ code }) => code)]),
  ).toEqual([
    ['x#1', 'not-run', []],
    ['r#1', 'failed', ['not-relinearized']],
    ['s#1', 'skipped', []],
    ['t#1', 'not-run', []],
  ]);
  expect(general).toEqual([]);
});

it('keeps what is wrong with a setting apart from the rows', () => {
  expect(factsOf('degree: 1000\nx = encrypt([1])\n').general).toMatchObject([{ code: 'invalid-parameters' }]);
});

it('runs light scripts unasked, and heavy ones only once they have proved quick', () => {
  const costOf = (degree: number) => {
    const { program } = compile(
      `degree: ${degree}\ncoeff_modulus: default\nx = encrypt([1, 2, 3, 4])\ny = sum(x^2)\noutput y`,
      new Map(),
    );
    return { program, estimate: estimate(program!) };
  };
  const [light, heavy] = [costOf(4096), costOf(32768)];
  expect([isQuick(light, null), isQuick(heavy, null)]).toEqual([true, false]);
  expect(isQuick(heavy, { analysis: heavy, ms: 200 })).toBe(true);
  expect(isQuick(heavy, { analysis: heavy, ms: 20_000 })).toBe(false);
  expect(isQuick(heavy, { analysis: light, ms: 200 })).toBe(false);
});
