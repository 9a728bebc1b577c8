import { topLevel } from '../../formats/parameters/facts.ts';
import { operations } from '../operations.ts';
import type { Program, Step } from '../program.ts';
import { printNumber, printScale } from '../syntax/print.ts';

/** What follows a call's operands. `data` is the text of the step's data. */
export function argumentsOf(
  { parameters }: Program,
  { op, argument, result }: Step,
  data: string | undefined,
): string[] {
  if (argument !== undefined) return [op === 'set_scale' ? printScale(argument) : printNumber(argument)];
  if (operations[op].group !== 'Inputs') return [];
  const hasScale = (op === 'encode' || op === 'encrypt_zero') && result.scale !== parameters.scale;
  return [
    data,
    hasScale && result.scale !== null && `scale: ${printScale(result.scale)}`,
    result.level !== null && result.level !== topLevel(parameters) && `level: ${result.level}`,
  ].filter((text) => typeof text === 'string');
}

export function printCall({ op }: Step, operands: readonly string[], rest: readonly string[]): string {
  return `${op}(${[...(op.endsWith('_many') ? [`[${operands.join(', ')}]`] : operands), ...rest].join(', ')})`;
}
