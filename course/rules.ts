/** What can be held against an answer without running it. */
import type { Security } from '../formats/parameters/model.ts';
import { elementCount } from '../compiler/graph/model.ts';
import { stepsOfOutput } from '../compiler/outputs.ts';
import type { Program } from '../compiler/program.ts';
import { printExpression } from '../compiler/syntax/print.ts';
import { allExpressions, type Script } from '../compiler/syntax/tree.ts';
import type { AnswerRule } from './model.ts';

export interface CompiledAnswer {
  script: Script;
  /** Null where its parameters are not valid. */
  program: Program | null;
}

/** Null where it is left to be chosen, which `auto` says too. */
function settingText({ statements }: Script, name: string): string | null {
  const setting = statements.filter((item) => item.kind === 'setting').find((item) => item.name === name);
  const text = setting && [printExpression(setting.value), setting.unit ?? ''].join(' ').trim();
  return text === undefined || text.toLowerCase() === 'auto' ? null : text;
}

function lineCalling({ statements }: Script, name: string): number | undefined {
  return [...allExpressions(statements)].find((part) => part.kind === 'call' && part.name === name)?.span
    .line;
}

/** A call that no output depends on does not count as used. */
function isUsed(program: Program, name: string): boolean {
  const needed = new Set(program.outputs.flatMap((output) => stepsOfOutput(program, output)));
  for (const step of program.steps.toReversed()) {
    if (!needed.has(step.id)) continue;
    if (step.op === name) return true;
    for (const operand of step.operands) needed.add(operand);
  }
  return false;
}

type Judge = (name: string, answer: CompiledAnswer, given: Script) => string | null;

const JUDGES: Record<'keep' | 'write' | 'use' | 'avoid', Judge> = {
  keep(name, { script }, given) {
    const wanted = settingText(given, name);
    if (settingText(script, name)?.toLowerCase() === wanted?.toLowerCase()) return null;
    return wanted === null ? `Leave the setting ${name} out.` : `Keep the setting "${name}: ${wanted}".`;
  },
  write: (name, { script }) =>
    settingText(script, name) === null ? `Choose ${name} yourself: write it in the script, not Auto.` : null,
  use: (name, { program }) =>
    !program || isUsed(program, name) ? null : `The result should come by way of ${name}, and does not.`,
  avoid(name, { script }) {
    const line = lineCalling(script, name);
    return line === undefined ? null : `Line ${line} uses ${name}. Do this exercise without it.`;
  },
};

function usedFormula(program: Program): string | null {
  const compiled = program.steps.find(({ op, reason }) => reason !== null && op !== 'encode');
  const line = compiled?.line ?? program.values.find(({ kind }) => kind === 'formula')?.line;
  if (line === undefined) return null;
  return `Line ${line} is a formula, so the compiler does the work. Use calls only, such as add(a, b) for a + b.`;
}

export function brokenRule(rule: AnswerRule, answer: CompiledAnswer, given: Script): string | null {
  if (rule.kind === 'calls-only') return answer.program && usedFormula(answer.program);
  if (!('names' in rule) || rule.kind === 'fixed') return null;
  const judge = JUDGES[rule.kind];
  return rule.names.map((name) => judge(name, answer, given)).find((why) => why !== null) ?? null;
}

function revealedCount({ revealed }: Program): number {
  return revealed.reduce((count, { shape }) => count + elementCount(shape), 0);
}

function revealsMore(program: Program, solution: Program): string | null {
  const last = program.revealed.at(-1);
  if (!last || revealedCount(program) <= revealedCount(solution)) return null;
  return `Line ${last.span.line} reveals ${last.label} to the client, and the task needs less than that. Do more of the work encrypted.`;
}

export function decryptsMidway({ script, program }: CompiledAnswer, solution: Program): string | null {
  const line = lineCalling(script, 'decrypt');
  if (line === undefined) return program && revealsMore(program, solution);
  return `Line ${line} decrypts. Whoever does the computing has no secret key, so stay encrypted until the output.`;
}

const strength = (security: Security): number => (security === 'none' ? 0 : security);

export function weakensSecurity({ program }: CompiledAnswer, solution: Program): string | null {
  const wanted = solution.parameters.security;
  if (!program || strength(program.parameters.security) >= strength(wanted)) return null;
  return `That gives up security to make room. Keep it at ${wanted} bits or more.`;
}
