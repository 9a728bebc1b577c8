import type { Scalar } from '../../formats/common/values.ts';
import type { Encoding } from '../../formats/parameters/model.ts';
import type { Data } from '../program.ts';

/** A cleartext over all slots (or coefficients): the first ones listed, and one value for all the others. */
export interface Slots {
  encoding: Encoding;
  head: Scalar[];
  rest: Scalar;
}

export function zeroLike(value: Scalar | undefined): Scalar {
  return typeof value === 'bigint' ? 0n : 0;
}

export function constantSlots(value: Scalar): Slots {
  return { encoding: 'constant', head: [], rest: value };
}

export function listSlots(values: Scalar[], encoding: Encoding = 'slots'): Slots {
  return { encoding, head: values, rest: zeroLike(values[0]) };
}

export function slotsOfData(data: Data): Slots {
  if (data.kind === 'number') return constantSlots(data.value);
  return listSlots(data.values, data.kind === 'list' ? 'slots' : 'coefficients');
}

export function slotAt(slots: Slots, index: number): Scalar {
  return slots.head[index] ?? slots.rest;
}

export function sliceSlots(slots: Slots, from: number, to: number): Scalar[] {
  const values = slots.head.slice(from, to);
  while (values.length < to - from) values.push(slots.rest);
  return values;
}

export function mapSlots(slots: Slots, change: (value: Scalar) => Scalar): Slots {
  return { encoding: slots.encoding, head: slots.head.map(change), rest: change(slots.rest) };
}
