import { expect, test } from 'vitest';
import type { Compilation } from '../compiler/compilation.ts';
import { compile } from '../compiler/compile.ts';
import { expand } from '../compiler/expand.ts';
import { largestGap, onCleartext, programOf } from '../compiler/testing/compiled.ts';
import type { Scalar } from '../formats/common/values.ts';
import { Bench } from './testing/harness.ts';
import { type RandomArrays, randomArrays } from './testing/random-arrays.ts';

/** `RINGSIDE_ARRAYS=2000` makes that many programs. */
const COUNT = Number(process.env['RINGSIDE_ARRAYS'] ?? 60);
const FIRST = Number(process.env['RINGSIDE_SEED'] ?? 1);
const timeout = 120_000 + 5000 * COUNT;

const seeds = (every: number): number[] =>
  Array.from({ length: Math.ceil(COUNT / every) }, (_, index) => FIRST + every * index);

function faultsOf(
  { outputs }: RandomArrays,
  { program, diagnostics }: Pick<Compilation, 'program' | 'diagnostics'>,
  valuesOf: () => Record<string, readonly Scalar[] | null>,
): string[] {
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) return errors.map(({ code, span, message }) => `${code}@${span.line}: ${message}`);
  const found = valuesOf();
  return program!.outputs.flatMap(({ name, shape, expected, tolerance }) => {
    const { data, shape: wanted } = outputs[name];
    if (shape.join() !== wanted.join()) return `${name} has shape [${shape.join()}], not [${wanted.join()}]`;
    const gaps = [expected!, found[name]!].map((values) => largestGap(values, data));
    return gaps.every((gap) => gap <= tolerance)
      ? []
      : `${name} is expected and found off by ${gaps.join(' and ')}`;
  });
}

async function faultsOver(
  every: number,
  faults: (script: RandomArrays) => string[] | Promise<string[]>,
): Promise<string[]> {
  const all: string[] = [];
  for (const seed of seeds(every)) {
    const found = await Promise.try(() => faults(randomArrays(seed))).catch((error: Error) => [error.stack]);
    all.push(...found.map((fault) => `seed ${seed}: ${fault}`));
  }
  return all;
}

function onPlainSlots(script: RandomArrays, text: string): string[] {
  const compilation = compile(text, new Map());
  return faultsOf(script, compilation, () => onCleartext(compilation.program!));
}

test(
  "random array programs give NumPy's shapes and values, as calls on plain slots",
  { timeout },
  async () => {
    expect(await faultsOver(1, (script) => onPlainSlots(script, script.text))).toEqual([]);
  },
);

test('and so do they once expanded', { timeout }, async () => {
  const expanded = (script: RandomArrays) => onPlainSlots(script, expand(compile(script.text, new Map())));
  expect(await faultsOver(5, expanded)).toEqual([]);
});

test('and encrypted, also where hardly any result can be kept', { timeout }, async () => {
  const benches = [new Bench(), new Bench({ keptBytes: 100_000 })];
  const encrypted = async (script: RandomArrays) => {
    const report = await benches.reverse()[0].run(script.text);
    return faultsOf(script, report, () =>
      Object.fromEntries(report.outputs.map((each) => [each.name, each.values])),
    );
  };
  expect(await faultsOver(7, encrypted)).toEqual([]);
});

test.each([
  [
    'a total of one value that lies off the first slot',
    'x = encrypt([[1, 2], [3, 4]]) | t = x * x | y = sum(t[1, 1:])',
    [16],
  ],
  ['a total over whole tiles of one number', 'x = encrypt(ones(1025)) | y = sum(x - x + 1)', [1025]],
])('once wrong: %s', (_, lines, y) => {
  expect(onCleartext(programOf(`degree: 1024 | security: none | ${lines} | output y`))).toEqual({ y });
});

const STARVED = {
  ckks: [
    'coeff_modulus: [24, 18, 18, 18, 18, 18, 24]\nscale: 2^18',
    'coeff_modulus: [42, 40, 40, 40, 42]\nscale: 2^40',
  ],
  exact: [
    'coeff_modulus: [30, 30, 30]\nplain_modulus: 12289',
    'coeff_modulus: [60, 60, 60, 60, 60, 60]\nplain_modulus: 12289',
  ],
};

test(
  'with parameters that are too small, each wrong output has an error with its cause',
  { timeout },
  async () => {
    const bench = new Bench({ keptBytes: 500_000 });
    const starved = async ({ text, outputs }: RandomArrays) => {
      const settings = STARVED[text.includes('ckks') ? 'ckks' : 'exact'][text.length % 2];
      const report = await bench.run(`${settings}\n${text}`);
      const errors = report.diagnostics.filter(({ severity }) => severity === 'error');
      const misjudged = report.outputs.filter(({ name, status, values, tolerance }) => {
        const isRight = values !== null && largestGap(values, outputs[name].data) <= tolerance;
        return isRight !== (status === 'correct') || (!isRight && errors.length === 0);
      });
      return [
        ...misjudged.map(({ name, status }) => `${name} is ${status}`),
        ...errors.map(({ message }) => message).filter((message) => message.includes('fault of Ringside')),
      ];
    };
    expect(await faultsOver(15, starved)).toEqual([]);
  },
);
