import { expect, test } from 'vitest';
import { compile } from '../compiler/compile.ts';
import { COURSE } from './catalog.ts';
import { checkAnswer } from './exercise.ts';
import { scriptsOf } from './model.ts';
import { filesFor } from './samples.ts';
import { runnerOn } from './testing/runner.ts';

const OPPOSITES = {
  '+': '-',
  '-': '+',
  '*': '+',
  '>=': '>',
  '@': '*',
  add: 'sub',
  multiply: 'add',
  square: 'negate',
  alice: 'bob',
};

/** The solution with one slip in it: a number off by one, another operation, another input, or an input typed in. */
function nearMisses(solution) {
  const inputs = new Map(
    [...solution.matchAll(/^(\w+) = encrypt\((\[\[.*?\]\]|\[.*?\])/gm)].map(([, name, data]) => [name, data]),
  );
  const slipsOf = (word) => {
    if (/^\d+$/.test(word)) return [String(Number(word) + 1)];
    if (!inputs.has(word)) return word in OPPOSITES ? [OPPOSITES[word]] : [];
    return [
      `encrypt(${inputs.get(word)})`,
      ...[...inputs.keys()].filter((other) => other !== word).slice(0, 1),
    ];
  };
  return [...solution.matchAll(/(?<=^\w+ = |^\w+_key: )(?!encrypt|load).*/gm)].flatMap((line) =>
    [...line[0].matchAll(/\w+|>=|[-+*@]/g)].flatMap(({ 0: word, index }) => {
      const at = line.index + index;
      return slipsOf(word).map((slip) => solution.slice(0, at) + slip + solution.slice(at + word.length));
    }),
  );
}

/** Takes what a script means for what it gives, which spares the keys. Figures that only a run has are left at the best. */
function cleartextRunner() {
  const compiled = async (text) => compile(text, new Map());
  return {
    compile: compiled,
    async run(text) {
      const { program, diagnostics } = await compiled(text);
      const outputs = (program?.outputs ?? []).map((output) => ({ ...output, values: output.expected }));
      const steps = (program?.steps ?? []).map(() => ({ noiseBudget: 100, bytes: 0 }));
      return { program, diagnostics, outputs, steps };
    },
  };
}

test.each(COURSE)('no near miss solves lesson $number, $id', async ({ lesson }) => {
  const exercise = scriptsOf(lesson.pages).at(-1);
  // A level has no meaning on the cleartext: exercises.test.ts tries those slips under encryption.
  const answers = nearMisses(exercise.solution).filter((answer) => !answer.includes('(product, 1)'));
  const files = await filesFor([exercise.solution, ...answers]);
  using encrypted = runnerOn(files);
  const runner = files.size > 0 ? encrypted : cleartextRunner();
  const passing = [];
  for (const answer of [exercise.solution, ...answers])
    if ((await checkAnswer(exercise, answer, runner)).passed) passing.push(answer);
  expect(answers.length).toBeGreaterThan(1);
  expect(passing).toEqual([exercise.solution]);
});
