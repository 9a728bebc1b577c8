// Nodes that a pass makes, in the place of one that the script wrote.
import type { Scalar } from '../../formats/common/values.ts';
import { point, ZERO } from '../interval.ts';
import { elementCount, type Shape } from './model.ts';
import { type DataNode, type Formula, type FormulaNode, itemAt, type Node } from './nodes.ts';
import { rangesOf } from './operations/index.ts';
import { hullOfRanges, rangesOfValues } from './ranges.ts';

/** They need no number, and NaN is an identity that equals no other. */
function basisFor(
  { span, value, label, within, wraps, sampled }: Node,
  shape: Shape,
): Omit<DataNode, 'type' | 'data' | 'ranges' | 'pad' | 'operands'> {
  const place = { span, value, label, within, wraps, sampled };
  return {
    ...place,
    id: -1,
    identity: NaN,
    shape,
    length: elementCount(shape),
    encoding: 'slots',
    view: null,
    skipped: null,
  };
}

export function derived(
  like: Node,
  formula: Formula,
  operands: Node[],
  shape: Shape,
  traits: Partial<FormulaNode> = {},
): FormulaNode {
  const ranges = traits.ranges ?? rangesOf(formula, operands, shape);
  const pad = shape.length === 0 ? hullOfRanges(ranges) : ZERO;
  return {
    ...basisFor(like, shape),
    type: 'formula',
    formula,
    client: false,
    operands,
    ranges,
    pad,
    ...traits,
  };
}

/** As an operand, it repeats. */
export function derivedData(like: Node, values: Scalar[]): DataNode {
  const first = itemAt(values, 0);
  if (values.every((value) => value === first))
    return {
      ...basisFor(like, []),
      type: 'data',
      data: { kind: 'number', value: first },
      operands: [],
      ranges: rangesOfValues([first], []),
      pad: point(first),
    };
  const shape = [values.length];
  return {
    ...basisFor(like, shape),
    type: 'data',
    data: { kind: 'list', values },
    operands: [],
    ranges: rangesOfValues(values, shape),
    pad: ZERO,
  };
}
