import { stepsOfElement } from '../../formats/parameters/galois.ts';
import type { Step } from '../program.ts';

/** The keys that a call applies, in order. Undefined for a call that is no automorphism. */
export function galoisStepsOf(
  { op, argument = 0 }: Pick<Step, 'op' | 'argument'>,
  degree: number,
): number[] | undefined {
  if (op === 'rotate_columns' || op === 'complex_conjugate') return [0];
  if (op === 'apply_galois') return stepsOfElement(degree, argument);
  if (op !== 'rotate_rows' && op !== 'rotate_vector') return undefined;
  return argument === 0 ? [] : [argument];
}
