import type { Interval } from '../../../formats/common/values.ts';
import { valuesOf } from '../../graph/nodes.ts';
import { magnitude } from '../../interval.ts';
import { operations } from '../../operations.ts';
import type { Call } from '../call.ts';
import { factsOf } from '../list-facts.ts';

/** A bound on every slot of a call's result, from those of its operands. */
export function magnitudeOf({ op, data, operands, argument = 1 }: Call): number {
  if (data) return factsOf(valuesOf(data)).largest;
  if (op === 'load') return Infinity;
  const ranges = operands.map(({ forecast }): Interval => [-forecast.magnitude, forecast.magnitude]);
  const range = operations[op].range?.(ranges, argument) ?? ranges[0];
  return range ? magnitude(range) : 0;
}
