// The ranges of SEAL calls, which work on every slot.
import type { Interval } from '../../formats/common/values.ts';
import * as interval from '../interval.ts';
import { operations } from '../operations.ts';
import { type CallNode, type Extent, fills, itemAt, rangeOf, wholeRangeOf } from './nodes.ts';
import { uniform } from './ranges.ts';

const { hull } = interval;

type BoundedCall = Pick<CallNode, 'op' | 'argument' | 'operands' | 'encoding' | 'length'>;

const MOVES = new Set(['rotate_rows', 'rotate_columns', 'rotate_vector', 'apply_galois']);

export function movesSlots({ op }: Pick<CallNode, 'op'>): boolean {
  return MOVES.has(op);
}

function combine({ op, argument = 1, operands }: BoundedCall, ranges: Interval[]): Interval {
  const isSquare = op === 'multiply' && operands[0] === operands[1];
  return operations[isSquare ? 'square' : op].range?.(ranges, argument) ?? itemAt(ranges, 0);
}

/** The sum of a polynomial's magnitudes bounds each coefficient, and that of a product is at most their product. */
function polynomialBounds(call: BoundedCall): Pick<Extent, 'ranges' | 'pad'> {
  const sums = call.operands.map((operand): Interval => {
    const sum = fills(operand) ? 0 : interval.magnitude(operand.pad);
    const most = sum > 0 ? sum : interval.magnitude(rangeOf(operand)) * operand.length;
    return [-most, most];
  });
  const most = interval.magnitude(combine(call, sums));
  return { ranges: uniform([-most, most]), pad: [-most, most] };
}

/** The ranges of a call on other values. A call works on every slot, so the unused ones count. */
export function callBounds(call: BoundedCall): Pick<Extent, 'ranges' | 'pad'> {
  const { operands, length } = call;
  const first = itemAt(operands, 0);
  const keepsValues = !operations[call.op].range && !movesSlots(call);
  if (keepsValues && first.length === length) return { ranges: first.ranges, pad: first.pad };
  if (call.encoding === 'coefficients') return polynomialBounds(call);
  const moved = movesSlots(call);
  const used = operands.map((operand) =>
    moved || operand.length < length ? wholeRangeOf(operand) : rangeOf(operand),
  );
  const unused = operands.map((operand) =>
    moved || operand.length > length ? hull(rangeOf(operand), operand.pad) : operand.pad,
  );
  return { ranges: uniform(combine(call, used)), pad: combine(call, unused) };
}
