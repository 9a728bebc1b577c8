import { wrapped } from '../../compiler/check/arguments.ts';
import { replacement } from '../../compiler/check/scope.ts';
import type { Step } from '../../compiler/program.ts';
import { printScale } from '../../compiler/syntax/print.ts';
import type { Script } from '../../compiler/syntax/tree.ts';
import type { Fix } from '../../formats/common/diagnostic.ts';
import { topLevel } from '../../formats/parameters/facts.ts';
import type { Parameters } from '../../formats/parameters/model.ts';
import { callAt } from './site.ts';

function zeroLike({ result }: Step, parameters: Parameters, length: number): string {
  const options = [
    length > 1 && `length: ${length}`,
    result.level !== topLevel(parameters) && `level: ${result.level}`,
    result.scale !== null && result.scale !== parameters.scale && `scale: ${printScale(result.scale)}`,
  ];
  return `encrypt_zero(${options.filter(Boolean).join(', ')})`;
}

/** A transparent result need not be zero: (x + 1) - x is not. Such a one gets fresh randomness, and keeps its value. */
export function transparentFixes(script: Script, parameters: Parameters, step: Step): Fix[] {
  const [first] = callAt(script, step.span)?.args ?? [];
  if (!first || step.reason !== null) return [];
  const isZero = step.op === 'multiply_plain' || (step.op === 'sub' && step.operands[0] === step.operands[1]);
  if (isZero)
    return [replacement('Use an encrypted zero', step.span, zeroLike(step, parameters, step.result.length))];
  const operand = first.kind === 'list' ? (first.items[0] ?? first) : first;
  return [
    wrapped('Add an encrypted zero first', operand.span, 'add(', `, ${zeroLike(step, parameters, 1)})`),
  ];
}
