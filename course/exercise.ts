import type { Program } from '../compiler/program.ts';
import { parse } from '../compiler/syntax/parser.ts';
import { printExpression } from '../compiler/syntax/print.ts';
import type { Script } from '../compiler/syntax/tree.ts';
import { type Diagnostic, isError } from '../formats/common/diagnostic.ts';
import type { Scalar } from '../formats/common/values.ts';
import { difference, missedBound, showList, type Wanted } from './compare.ts';
import {
  givenSamples,
  inputCall,
  type InputData,
  type InputRound,
  roundsFor,
  withSamples,
} from './inputs.ts';
import {
  type AnswerRule,
  type Exercise,
  LessonError,
  type LessonReport,
  type LessonRunner,
} from './model.ts';
import { brokenRule, type CompiledAnswer, decryptsMidway, weakensSecurity } from './rules.ts';

export interface ExerciseVerdict {
  passed: boolean;
  message: string;
}

interface WantedOutput extends Wanted {
  /** The slot of its first value. */
  from: number;
  /** The solution reports only some slots of the value, so an answer may report more. */
  isSlice: boolean;
}

function explain(diagnostic: Diagnostic | undefined): string | null {
  return diagnostic ? `Line ${diagnostic.span.line}: ${diagnostic.message}` : null;
}

function programOf(
  { program, diagnostics }: Pick<LessonReport, 'program' | 'diagnostics'>,
  line: number,
): Program {
  const error = diagnostics.find(isError);
  if (program && !error && program.outputs.length > 0) return program;
  throw new LessonError(line, `this exercise's own solution fails. ${error?.message ?? 'It has no output.'}`);
}

/** What the solution means on the cleartext. It is run only where that is unknown, as after `load`. */
async function wantedOutputs(solution: string, line: number, runner: LessonRunner): Promise<WantedOutput[]> {
  const { outputs, values: named } = programOf(await runner.compile(solution), line);
  const outcome = outputs.some(({ expected }) => !expected) ? await runner.run(solution) : null;
  if (outcome) programOf(outcome, line);
  return outputs.map(({ name, expected, tolerance, blurred, from, value }, index) => {
    const values = expected ?? outcome?.outputs[index]?.values;
    if (!values) throw new LessonError(line, `the solution's output ${name} cannot be decrypted.`);
    const isSlice = values.length < (named[value ?? -1]?.length ?? 0);
    return { name, values, within: tolerance, blurred, from, isSlice };
  });
}

function wrongValues(wanted: WantedOutput, values: readonly Scalar[], from: number): string | null {
  const start = wanted.from - from;
  if (start < 0)
    return `${wanted.name} is shown from slot ${from} on, and the check reads it from slot ${wanted.from}.`;
  return difference(values.slice(start, wanted.isSlice ? start + wanted.values.length : undefined), wanted);
}

function meansTheSame(program: Program | null, wanted: readonly WantedOutput[]): boolean {
  return wanted.every((one) => {
    const output = program?.outputs.find(({ name }) => name === one.name);
    return output?.expected && wrongValues(one, output.expected, output.from) === null;
  });
}

function wrongOutput(wanted: WantedOutput, { outputs }: LessonReport): string | null {
  const output = outputs.find(({ name }) => name === wanted.name);
  if (!output) return `There is no output named ${wanted.name}. End the script with "output ${wanted.name}".`;
  if (output.values) return wrongValues(wanted, output.values, output.from);
  return `${wanted.name} could not be decrypted: it is ${output.status}.`;
}

function missedRule(rule: AnswerRule, outcome: LessonReport): string | null {
  if (rule.kind === 'bound') return missedBound(outcome, rule);
  return rule.kind === 'no-warnings' ? explain(outcome.diagnostics[0]) : null;
}

function firstOf(faults: readonly (string | null)[]): string | null {
  return faults.find((fault) => fault !== null) ?? null;
}

/** The usual advice on noise is larger parameters, which the exercise may rule out. */
function reminder({ diagnostics }: LessonReport, rules: readonly AnswerRule[]): string {
  const kept = rules.flatMap((rule) => (rule.kind === 'keep' ? rule.names : []));
  const applies = kept.length > 0 && diagnostics.some(({ code }) => code === 'noise-exhausted');
  return applies ? ` Here, though, these settings must stay: ${kept.join(', ')}.` : '';
}

function faultOfRun(
  outcome: LessonReport,
  wanted: readonly WantedOutput[],
  rules: readonly AnswerRule[],
): string | null {
  const error = explain(outcome.diagnostics.find(isError));
  return firstOf([
    error && error + reminder(outcome, rules),
    ...wanted.map((output) => wrongOutput(output, outcome)),
    ...rules.map((rule) => missedRule(rule, outcome)),
  ]);
}

function missingInput(script: Script, { name }: InputData): string | null {
  if (inputCall(script, name)) return null;
  return `Keep the input as "${name} = encrypt(…)": the check puts other numbers there.`;
}

function faultOfText(
  answer: CompiledAnswer,
  given: Script,
  solution: Program,
  rules: readonly AnswerRule[],
): string | null {
  return firstOf([
    weakensSecurity(answer, solution),
    rules.some(({ kind }) => kind === 'allow-decrypt') ? null : decryptsMidway(answer, solution),
    ...rules.map((rule) => brokenRule(rule, answer, given)),
  ]);
}

function describe(samples: readonly InputData[]): string {
  return samples
    .map(({ name, shape, values }) => `${name} = ${shape.length === 0 ? values[0] : showList(values)}`)
    .join(' and ');
}

/** The screen shows the learner's inputs, so a message about any others must name them. */
function preface({ samples }: InputRound, index: number, answer: Script, solution: Script): string {
  if (index > 0) return `It works on the given numbers, but not with ${describe(samples)}. `;
  const written = (script: Script, name: string): string | null => {
    const call = inputCall(script, name);
    return call && printExpression(call);
  };
  const changed = samples.filter(({ name }) => written(answer, name) !== written(solution, name));
  return changed.length === 0
    ? ''
    : `The check does not use your inputs, but ${describe(changed)}. With those: `;
}

/**
 * Runs the answer under encryption, on the given inputs and on others, and holds it against the solution.
 * Throws a `LessonError` where the exercise itself is at fault.
 */
export async function checkAnswer(
  { line, text: givenText, solution: solutionText, rules }: Exercise,
  text: string,
  runner: LessonRunner,
): Promise<ExerciseVerdict> {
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

  for (const [index, round] of roundsFor(samples).entries()) {
    const wanted = await wantedOutputs(withSamples(solution, round.samples), line, runner);
    const tried = withSamples(script, round.samples);
    if (!round.needsRun && meansTheSame((await runner.compile(tried)).program, wanted)) continue;
    const fault = faultOfRun(await runner.run(tried), wanted, rules);
    if (fault !== null) return { passed: false, message: preface(round, index, script, solution) + fault };
  }
  const others = samples.length > 0 ? ', at both ends of each range, and between them' : '';
  return { passed: true, message: `Your script is right on the exercise's numbers${others}.` };
}
