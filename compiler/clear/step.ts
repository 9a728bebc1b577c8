import { hasBatching } from '../../formats/parameters/facts.ts';
import type { SealParameters } from '../../formats/parameters/model.ts';
import { operations } from '../operations.ts';
import type { Data, Step } from '../program.ts';
import { type Reduce, residues } from './scalar.ts';
import { listSlots, mapSlots, type Slots, slotsOfData } from './slots.ts';

type Call = Pick<Step, 'op' | 'argument' | 'galoisSteps' | 'data'>;

function startingSlots(data: Data, reduce: Reduce): Slots {
  return mapSlots(slotsOfData(data), reduce);
}

export function clearCall(
  call: Call,
  operands: readonly (Slots | null)[],
  parameters: SealParameters,
  reduce: Reduce,
): Slots | null {
  const known = call.data
    ? [startingSlots(call.data, reduce)]
    : operands.filter((operand) => operand !== null);
  if (known.length < operands.length) return null;
  const { scheme, degree } = parameters;
  const context = {
    scheme,
    degree,
    reduce,
    argument: call.argument ?? 0,
    galoisSteps: call.galoisSteps ?? [],
  };
  const result = operations[call.op].clear(known, context);
  // Without slots, a single number is the constant coefficient and no more.
  return result?.encoding === 'constant' && !hasBatching(parameters)
    ? listSlots([result.rest], 'coefficients')
    : result;
}

/** What a step should hold, given what its operands should hold. Integers are residues from 0 to t - 1. */
export function clearStep(
  step: Step,
  operands: readonly (Slots | null)[],
  parameters: SealParameters,
): Slots | null {
  return clearCall(step, operands, parameters, residues(parameters));
}
