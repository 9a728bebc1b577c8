import type { Program } from '../compiler/program.ts';
import { parse } from '../compiler/syntax/parser.ts';
import type { Script } from '../compiler/syntax/tree.ts';
import { type Diagnostic, isError } from '../formats/common/diagnostic.ts';
import { difference, missedBound, showList, type Wanted } from './compare.ts';
import { givenSamples, inputCall, type Random, type Sample, trials, withSamples } from './inputs.ts';
import { type Exercise, LessonError, type Outcome, type Rule, type Runner } from './model.ts';
import { type Answer, brokenRule, decryptsMidway, weakensSecurity } from './rules.ts';

export interface Verdict {
  passed: boolean;
  message: string;
}

function explain(diagnostic: Diagnostic | undefined): string | null {
  return diagnostic ? `Line ${diagnostic.span.line}: ${diagnostic.message}` : null;
}

function programOf(
  { program, diagnostics }: Pick<Outcome, 'program' | 'diagnostics'>,
  line: number,
): Program {
  const error = diagnostics.find(isError);
  if (program && !error && program.outputs.length > 0) return program;
  throw new LessonError(line, `this exercise's own solution fails. ${error?.message ?? 'It has no output.'}`);
}

/** What the solution means on the cleartext. It is run only where that is unknown, as after `load`. */
async function wantedOutputs(solution: string, line: number, runner: Runner): Promise<Wanted[]> {
  const { outputs } = programOf(await runner.compile(solution), line);
  const outcome = outputs.some(({ expected }) => !expected) ? await runner.run(solution) : null;
  if (outcome) programOf(outcome, line);
  return outputs.map(({ name, expected, tolerance, blurred }, index) => {
    const values = expected ?? outcome?.outputs[index]?.values;
    if (!values) throw new LessonError(line, `the solution's output ${name} cannot be decrypted.`);
    return { name, values, within: tolerance, blurred };
  });
}

function wrongOutput(wanted: Wanted, { outputs }: Outcome): string | null {
  const output = outputs.find(({ name }) => name === wanted.name);
  if (!output) return `There is no output named ${wanted.name}. End the script with "output ${wanted.name}".`;
  if (output.values) return difference(output.values, wanted);
  return `${wanted.name} could not be decrypted: it is ${output.status}.`;
}

function missedRule(rule: Rule, outcome: Outcome): string | null {
  if (rule.kind === 'bound') return missedBound(outcome, rule);
  return rule.kind === 'no-warnings' ? explain(outcome.diagnostics[0]) : null;
}

function firstOf(faults: readonly (string | null)[]): string | null {
  return faults.find((fault) => fault !== null) ?? null;
}

/** The usual advice on noise is larger parameters, which the exercise may rule out. */
function reminder({ diagnostics }: Outcome, rules: readonly Rule[]): string {
  const kept = rules.flatMap((rule) => (rule.kind === 'keep' ? rule.names : []));
  const applies = kept.length > 0 && diagnostics.some(({ code }) => code === 'noise-exhausted');
  return applies ? ` Here, though, these settings must stay: ${kept.join(', ')}.` : '';
}

function faultOfRun(outcome: Outcome, wanted: readonly Wanted[], rules: readonly Rule[]): string | null {
  const error = explain(outcome.diagnostics.find(isError));
  return firstOf([
    error && error + reminder(outcome, rules),
    ...wanted.map((output) => wrongOutput(output, outcome)),
    ...rules.map((rule) => missedRule(rule, outcome)),
  ]);
}

function missingInput(script: Script, { name }: Sample): string | null {
  if (inputCall(script, name)) return null;
  return `Keep the input as "${name} = encrypt(…)": the check puts other numbers there.`;
}

function faultOfText(
  answer: Answer,
  given: Script,
  solution: Program,
  rules: readonly Rule[],
): string | null {
  return firstOf([
    weakensSecurity(answer, solution),
    rules.some(({ kind }) => kind === 'allow-decrypt') ? null : decryptsMidway(answer),
    ...rules.map((rule) => brokenRule(rule, answer, given)),
  ]);
}

function describe(samples: readonly Sample[]): string {
  return samples
    .map(({ name, data }) => `${name} = ${data.kind === 'number' ? data.value : showList(data.values)}`)
    .join(' and ');
}

/**
 * Runs the answer under encryption, on the given inputs and on others, and holds it against the solution.
 * Throws a `LessonError` where the exercise itself is at fault.
 */
export async function checkAnswer(
  { line, text: givenText, solution: solutionText, rules }: Exercise,
  text: string,
  runner: Runner,
  random: Random,
): Promise<Verdict> {
  const { script, diagnostics } = parse(text);
  const given = parse(givenText).script;
  const solution = parse(solutionText).script;
  const solutionProgram = programOf(await runner.compile(solutionText), line);
  const fixed = rules.flatMap((rule) => (rule.kind === 'fixed' ? rule.names : []));
  const samples = givenSamples(solutionProgram, [given, solution], fixed);

  const { program } = await runner.compile(text);
  const refusal = firstOf([
    explain(diagnostics.find(isError)),
    ...samples.map((sample) => missingInput(script, sample)),
    faultOfText({ script, program }, given, solutionProgram, rules),
  ]);
  if (refusal !== null) return { passed: false, message: refusal };

  const rounds = trials(samples, random);
  for (const [index, round] of rounds.entries()) {
    const wanted = await wantedOutputs(withSamples(solution, round), line, runner);
    const fault = faultOfRun(await runner.run(withSamples(script, round)), wanted, rules);
    if (fault === null) continue;
    const where = index === 0 ? '' : `It works on the given numbers, but not with ${describe(round)}. `;
    return { passed: false, message: where + fault };
  }
  const others = rounds.length > 1 ? ', on random ones, and at the far end of their range' : '';
  return { passed: true, message: `Your script is right on the given numbers${others}.` };
}
