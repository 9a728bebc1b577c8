import { replacement } from '../../compiler/front/problems.ts';
import type { Program, Step } from '../../compiler/program.ts';
import { type Chain, chainOf } from '../../compiler/steps/chain.ts';
import { asOperand } from '../../compiler/syntax/brackets.ts';
import { allExpressions, type CallExpression, type Script } from '../../compiler/syntax/tree.ts';
import type { Fix, Span, TextEdit } from '../../formats/common/diagnostic.ts';

/** A refused step, with all that a fix needs to know of its surroundings. */
export interface RefusalSite {
  script: Script;
  chain: Chain;
  steps: readonly Step[];
  step: Step;
  /** The finest aim among the outputs. */
  aim: number;
}

export function siteOf(script: Script, { parameters, steps, outputs }: Program, step: Step): RefusalSite {
  const aim = Math.min(...outputs.map((output) => output.aim));
  return { script, chain: chainOf(parameters), steps, step, aim };
}

/** Each time that the refused call is made: in a block, once for each round and call. */
export function runsOf({ steps, step }: RefusalSite): Step[] {
  return steps.filter(({ op, span }) => op === step.op && span.start === step.span.start);
}

export interface Operand {
  step: Step;
  span: Span;
}

/** Empty for a step that the compiler made. */
export function operandsOf({ script, steps }: RefusalSite, step: Step): Operand[] {
  const args = (step.reason === null && callAt(script, step.span)?.args) || [];
  const written = step.op.endsWith('_many') && args[0]?.kind === 'list' ? args[0].items : args;
  return written.flatMap(({ span }, index) => {
    const operand = steps[step.operands[index] ?? -1];
    return operand ? [{ step: operand, span }] : [];
  });
}

/** Puts a call's first operand in its place. */
export function leavingOut(script: Script, step: Step, title = `Leave out ${step.op}`): Fix[] {
  const operand = callAt(script, step.span)?.args[0];
  return operand ? [replacement(title, step.span, asOperand(script.text, operand))] : [];
}

export function callAt({ statements }: Script, { start, end }: Span): CallExpression | undefined {
  return allExpressions(statements.filter(({ span }) => span.start <= start && end <= span.end))
    .filter((part) => part.kind === 'call')
    .find(({ span }) => span.start === start && span.end === end);
}

/** Sets options of a call where it stands, so that its data stays in one place. */
export function settingOptions(call: CallExpression, options: Readonly<Record<string, string>>): TextEdit[] {
  const end = Math.max(...[...call.args, ...call.options].map(({ span }) => span.end));
  return Object.entries(options).map(([name, text]) => {
    const span = call.options.find((option) => option.name === name)?.value.span;
    return span
      ? { start: span.start, end: span.end, text }
      : { start: end, end, text: `, ${name}: ${text}` };
  });
}

/** The `encode(…)` that the script writes for a step. */
export function encodeCallOf(script: Script, step: Step): CallExpression | undefined {
  const call = step.op === 'encode' && step.reason === null ? callAt(script, step.span) : undefined;
  return call?.name.toLowerCase() === 'encode' ? call : undefined;
}

/** The step that encoded a plaintext, which may have been switched down since. */
export function encodingOf(site: RefusalSite, plain: Step | undefined): Step | undefined {
  return !plain || plain.op === 'encode' ? plain : encodingOf(site, site.steps[plain.operands[0] ?? -1]);
}
