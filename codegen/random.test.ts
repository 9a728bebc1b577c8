import { afterAll, expect, test } from 'vitest';
import { compile } from '../compiler/compile.ts';
import type { Input, Program } from '../compiler/program.ts';
import { randomArrays } from '../engine/testing/random-arrays.ts';
import { Dice, randomScript, randomSettings } from '../engine/testing/random-scripts.ts';
import { isError } from '../formats/common/diagnostic.ts';
import { generate } from './index.ts';
import { librariesOf } from './testing/libraries.ts';
import { removeFolders } from './testing/projects.ts';

afterAll(removeFolders);

/** `RINGSIDE_EXPORTS=500` makes that many scripts of each kind. */
const COUNT = Number(process.env['RINGSIDE_EXPORTS'] ?? 12);
const FIRST = Number(process.env['RINGSIDE_SEED'] ?? 1);
const timeout = 120_000 + 5000 * COUNT;

type Inputs = Record<string, number[]>;

/** Anywhere in the ranges, or at their very ends. */
function inputsOf({ inputs, parameters }: Program, dice: Dice, atEnds: boolean): Inputs {
  const draw = ({ ranges: { low, high } }: Input, at: number): number => {
    const [least, most] = [low[at % low.length], high[at % high.length]];
    if (atEnds) return dice.pick([least, most, most]);
    return parameters.scheme === 'ckks' ? least + dice.next() * (most - least) : dice.between(least, most);
  };
  return Object.fromEntries(
    inputs.map((input) => [input.name, Array.from(input.values, (_, at) => draw(input, at))]),
  );
}

/** What the script means with other data in its text. It takes none of the export's code. */
function meaningOf(text: string, { inputs, steps }: Program, given: Inputs) {
  const places = inputs.map(({ name, encryptStep }) => ({ name, start: steps[encryptStep].span.start }));
  let changed = text;
  for (const { name, start } of places.toSorted((a, b) => b.start - a.start)) {
    const values = given[name].values();
    const refill = (call: string) =>
      call.replace(/-?[\d.]+(e-?\d+)?/g, (old) => String(values.next().value ?? old));
    changed = changed.slice(0, start) + changed.slice(start).replace(/^encrypt\w*\([^a-z)]*/, refill);
  }
  return compile(changed, new Map()).program!.outputs;
}

interface Outcome {
  faults: string[];
  right: number;
  refused: number;
}

/** With `mayRefuse`, the parameters or assumptions do not cover the ranges. Outputs that a warning names are not judged. */
async function tryExport(text: string, seed: number, mayRefuse: boolean, outcome: Outcome): Promise<void> {
  const { program, diagnostics } = compile(text, new Map());
  if (!program || diagnostics.some(isError)) return;
  const split = seed % 3 === 0;
  const project = generate(program, new Map(), { target: 'js', split });
  using libraries = await librariesOf(project);
  const dice = new Dice(seed);
  const sent = (inputs: Inputs) =>
    Object.fromEntries(libraries.inputNames.map((name) => [name, inputs[name]]));
  const isWarned = (name: string) =>
    project.warnings.some((each) => each.includes(`${name} may`) || (split && each.includes('cannot check')));

  for (const atEnds of [false, true]) {
    const inputs = inputsOf(program, dice, atEnds);
    const found = await Promise.try(() => libraries.run(sent(inputs))).catch((error) => {
      if (!mayRefuse || !libraries.isRefusal(error))
        outcome.faults.push(`seed ${seed}: ${String(error.message)}`);
      outcome.refused += 1;
    });
    if (!found) continue;
    for (const [index, { name, expected }] of meaningOf(text, program, inputs).entries()) {
      const gap = Math.max(
        ...(expected ?? []).map((value, at) => Math.abs(Number(value) - Number(found[name][at]))),
      );
      if (gap <= program.outputs[index].tolerance) outcome.right += 1;
      else if (!isWarned(name)) outcome.faults.push(`seed ${seed}: ${name} is off by ${gap}`);
    }
  }

  const inputs = sent(inputsOf(program, dice, false));
  const stray = dice.pick(program.inputs.filter(({ name }) => name in inputs));
  inputs[stray.name][dice.between(0, stray.values.length - 1)] = Math.floor(stray.range[1]) + 1;
  expect(() => libraries.run(inputs), `seed ${seed}`).toThrow('in the range');
}

async function outcomeOf(textOf: (seed: number) => string, mayRefuse: boolean): Promise<Outcome> {
  const outcome: Outcome = { faults: [], right: 0, refused: 0 };
  for (let seed = FIRST; seed < FIRST + COUNT; seed += 1)
    await tryExport(textOf(seed), seed, mayRefuse, outcome);
  expect(outcome.faults).toEqual([]);
  return outcome;
}

test(
  'random array programs are right on other inputs in range, and refuse one outside',
  { timeout },
  async () => {
    const { right } = await outcomeOf((seed) => randomArrays(seed).text, false);
    expect(right).toBeGreaterThan(COUNT);
  },
);

test(
  'with ranges from samples, or a small plain modulus, they are right or refuse',
  { timeout },
  async () => {
    const narrowed = (seed: number): string => {
      const { text } = randomArrays(seed);
      if (!text.includes('ckks'))
        return `plain_modulus: 12289\n${seed % 8 < 4 ? 'integers: modular\n' : ''}${text}`;
      return text.replace(
        /encrypt\((\[[^a-z]*\]), range: [^)]*/g,
        (call, data) => `${call}, samples: [${data}]`,
      );
    };
    const { right, refused } = await outcomeOf(narrowed, true);
    expect(Math.min(right, refused)).toBeGreaterThan(0);
  },
);

test('and so are random calls, under parameters from roomy to hopeless', { timeout }, async () => {
  const calls = (seed: number): string => {
    const [dice, scheme] = [new Dice(seed), (['bfv', 'ckks', 'bgv', 'ckks'] as const)[seed % 4]];
    const settings = randomSettings(dice, scheme);
    return randomScript(dice, { scheme, settings, carelessness: 0, sizes: [3, 30, 300] }).text;
  };
  expect((await outcomeOf(calls, true)).right).toBeGreaterThan(0);
});
