import type { CallNode } from '../../compiler/check/nodes.ts';
import { replacement } from '../../compiler/check/scope.ts';
import type { Demands } from '../../compiler/formulas/demand.ts';
import type { Chain } from '../../compiler/parameters/chain.ts';
import type { Step } from '../../compiler/program.ts';
import { asOperand } from '../../compiler/syntax/brackets.ts';
import { type CallExpression, type Script, walk } from '../../compiler/syntax/tree.ts';
import type { Fix, Span } from '../../formats/common/diagnostic.ts';

/** A refused step, with all that a fix needs to know of its surroundings. */
export interface Site {
  script: Script;
  chain: Chain;
  steps: readonly Step[];
  calls: ReadonlyMap<Step, CallNode>;
  demands: Demands;
  step: Step;
}

export interface Operand {
  step: Step;
  span: Span;
}

/** Empty for a step that the compiler made. */
export function operandsOf({ calls, steps }: Site, step: Step): Operand[] {
  return (calls.get(step)?.operandSpans ?? []).flatMap((span, index) => {
    const operand = steps[step.operands[index] ?? -1];
    return operand ? [{ step: operand, span }] : [];
  });
}

export function sourceOf({ text }: Script, { start, end }: Span): string {
  return text.slice(start, end);
}

/** Puts a call's first operand in its place. */
export function leavingOut(script: Script, step: Step, title = `Leave out ${step.op}`): Fix[] {
  const operand = callAt(script, step.span)?.args[0];
  return operand ? [replacement(title, step.span, asOperand(script.text, operand))] : [];
}

export function callAt({ statements }: Script, { start, end }: Span): CallExpression | undefined {
  const binding = statements.find(({ span }) => span.start <= start && end <= span.end);
  if (binding?.kind !== 'binding') return undefined;
  return walk(binding.value)
    .filter((part) => part.kind === 'call')
    .find(({ span }) => span.start === start && span.end === end);
}
