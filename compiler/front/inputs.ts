// Data on its way into a plaintext.
import type { Span } from '../../formats/common/diagnostic.ts';
import type { Shape } from '../graph/model.ts';
import {
  type CallNode,
  type CallOptions,
  type DataNode,
  itemAt,
  type Node,
  rangeOf,
  valuesOf,
} from '../graph/nodes.ts';
import { hullOfRanges, uniform } from '../graph/ranges.ts';
import { checkWithin } from '../graph/within.ts';
import { hull, ZERO } from '../interval.ts';
import type { OperationName } from '../operations.ts';
import type { Data } from '../program.ts';
import type { Scope, Site } from './scope.ts';

export function dataInScheme(scope: Scope, { data }: DataNode, span: Span): DataNode['data'] {
  const values = scope.inScheme(valuesOf(data), span);
  return data.kind === 'number' ? { kind: 'number', value: itemAt(values, 0) } : { ...data, values };
}

export function checkDeclared(
  data: Data,
  { range, rangeSpan }: CallOptions,
  subject: Pick<Node, 'label' | 'shape'>,
  span: Span,
): void {
  if (range) checkWithin(valuesOf(data), { ranges: range, from: 'assume', span: rangeSpan }, subject, span);
}

/** With the option `length`, an array is so many slots. */
export function shapeWith(node: Node, length: number): Shape {
  return length === node.length ? node.shape : [length];
}

export function encodeData(
  { scope, span }: Site,
  op: OperationName,
  node: DataNode,
  options: CallOptions,
  dataSpan = span,
): CallNode {
  const numbers = dataInScheme(scope, node, dataSpan);
  checkDeclared(numbers, options, { label: 'The data', shape: node.shape }, dataSpan);
  const data: Data = op === 'polynomial' ? { kind: 'polynomial', values: valuesOf(numbers) } : numbers;
  const length = options.length ?? node.length;
  const range = options.range ? hullOfRanges(options.range) : rangeOf(node);
  const beyond = data.kind === 'number' ? range : ZERO;
  const { wraps, view, skipped } = node;
  return scope.call({
    type: 'call',
    op,
    kind: 'plaintext',
    data,
    shape: op === 'polynomial' ? [length] : shapeWith(node, length),
    length,
    ranges:
      length === node.length
        ? (options.range ?? node.ranges)
        : uniform(length > node.length ? hull(range, beyond) : range),
    pad: length < node.length ? hull(range, ZERO) : beyond,
    encoding: op === 'polynomial' ? 'coefficients' : node.encoding,
    wraps,
    view,
    skipped,
    options,
    span,
    operands: [],
  });
}
