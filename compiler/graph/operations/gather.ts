import type { Scalar } from '../../../formats/common/values.ts';
import { ZERO } from '../../interval.ts';
import { type FormulaOf, itemAt, type Node } from '../nodes.ts';
import { rangeAt, rangesBy } from '../ranges.ts';
import type { Rule } from './rule.ts';

/** Which operand an index into them all names, and which element of it. */
export function locator(operands: readonly Pick<Node, 'length'>[]): (at: number) => [number, number] {
  let end = 0;
  const starts = operands.map(({ length }) => (end += length) - length);
  let operand = 0;
  return (at) => {
    // Neighbours mostly come from one operand, so the search starts at the last one found.
    while (at < (starts[operand] ?? 0)) operand -= 1;
    while (at >= (starts[operand + 1] ?? Infinity)) operand += 1;
    return [operand, at - (starts[operand] ?? 0)];
  };
}

export const gather: Rule<FormulaOf<'gather'>> = {
  meaning({ index }, { operands, reduce }) {
    const all = operands.length === 1 ? itemAt(operands, 0) : ([] as Scalar[]).concat(...operands);
    if (!index) return [...all];
    const zero = reduce(0n);
    const result: Scalar[] = [];
    for (const at of index) result.push(at < 0 ? zero : (all[at] ?? zero));
    return result;
  },
  ranges({ index }, operands) {
    const { ranges } = itemAt(operands, 0);
    if (!index || (operands.length === 1 && ranges.low.length === 1 && !index.includes(-1))) return ranges;
    const locate = locator(operands);
    return rangesBy(index.length, (element) => {
      const at = index[element] ?? -1;
      if (at < 0) return ZERO;
      const [operand, own] = locate(at);
      return rangeAt(itemAt(operands, operand).ranges, own);
    });
  },
  sensitivity: () => 1,
};
