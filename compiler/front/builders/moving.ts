// Views: each is an index into its operand, and costs nothing until a layout has to change.
import { counted, shown } from '../../../formats/common/words.ts';
import { elementCount, type Shape } from '../../graph/model.ts';
import { itemAt, type Node } from '../../graph/nodes.ts';
import {
  broadcastIndex,
  broadcastShape,
  sameShape,
  shownShape,
  stridedIndex,
  stridesOf,
} from '../../graph/shapes.ts';
import { apply, checkSameRows } from '../apply.ts';
import { problem } from '../problems.ts';
import type { Site } from '../scope.ts';

/** Element `i` of the result is element `index[i]` of `x`, or zero for -1. */
export function gather(site: Site, x: Node, index: Int32Array, shape: Shape): Node {
  const keepsOrder = index.length === x.length && index.every((at, element) => at === element);
  return keepsOrder ? reshape(site, x, shape) : apply(site, { op: 'gather', index }, [x], shape);
}

/** Counts a negative axis from the end. */
export function axisOf(
  { span }: Site,
  { label, shape }: Pick<Node, 'label' | 'shape'>,
  axis: number,
): number {
  if (axis >= -shape.length && axis < shape.length) return (axis + shape.length) % shape.length;
  throw problem(
    'value-out-of-range',
    span,
    `There is no axis ${shown(axis)}: ${label} has the shape ${shownShape(shape)}, and axes count from 0.`,
  );
}

/** One size may be -1, which stands for what is left. */
export function reshape(site: Site, x: Node, wanted: Shape): Node {
  const known = elementCount(wanted.filter((size) => size !== -1));
  const shape = wanted.map((size, axis) => (axis === wanted.indexOf(-1) ? x.length / known : size));
  if (elementCount(shape) !== x.length || !shape.every((size) => Number.isInteger(size) && size > 0)) {
    const message = `${x.label} has the shape ${shownShape(x.shape)}, and its ${counted(x.length, 'value')} cannot take the shape ${shownShape(wanted)}.`;
    throw problem('length-mismatch', site.span, message);
  }
  return sameShape(shape, x.shape) ? x : apply(site, { op: 'gather', index: null }, [x], shape);
}

export function broadcastTo(site: Site, x: Node, shape: Shape): Node {
  if (!sameShape(broadcastShape(x.shape, shape) ?? [-1], shape))
    throw problem(
      'length-mismatch',
      site.span,
      `${x.label} has the shape ${shownShape(x.shape)}, which does not stretch to ${shownShape(shape)}.`,
    );
  site.scope.refuseTooLarge(shape, site.span);
  return gather(site, x, broadcastIndex(x.shape, shape), shape);
}

/** With no `order`, the axes are reversed. */
export function transpose(site: Site, x: Node, order?: readonly number[]): Node {
  const axes = order?.map((axis) => axisOf(site, x, axis)) ?? [...x.shape.keys()].toReversed();
  if (axes.length !== x.shape.length || new Set(axes).size < axes.length)
    throw problem(
      'length-mismatch',
      site.span,
      `${x.label} has the shape ${shownShape(x.shape)}, so the order must name each of its ${x.shape.length} axes once, and ${shownShape(axes)} does not.`,
    );
  const [shape, strides] = [x.shape, stridesOf(x.shape)].map((sizes) =>
    axes.map((axis) => itemAt(sizes, axis)),
  );
  return gather(site, x, stridedIndex(shape ?? [], strides ?? []), shape ?? []);
}

/** Along one axis, the positions that are listed, with -1 for zeros. `shape` stands in that axis's place. */
export function take(
  site: Site,
  x: Node,
  axis: number,
  positions: readonly number[],
  shape: Shape = [positions.length],
): Node {
  const [size, inner] = [itemAt(x.shape, axis), elementCount(x.shape.slice(axis + 1))];
  const result = x.shape.toSpliced(axis, 1, ...shape);
  site.scope.refuseTooLarge(result, site.span);
  const index = new Int32Array(elementCount(result)).map((_, element) => {
    const row = Math.floor(element / inner);
    const position = positions[row % positions.length] ?? -1;
    return position < 0
      ? -1
      : (Math.floor(row / positions.length) * size + position) * inner + (element % inner);
  });
  return gather(site, x, index, result);
}

/** `count` positions from `first` on. */
export function positionsFrom(first: number, count: number, step = 1): number[] {
  return Array.from({ length: count }, (_, index) => first + index * step);
}

export function concat(site: Site, parts: readonly Node[], given: number): Node {
  const first = itemAt(parts, 0);
  const axis = axisOf(site, first, given);
  const odd = parts.find(
    ({ shape }) =>
      !sameShape(shape.toSpliced(axis, 1), first.shape.toSpliced(axis, 1)) ||
      shape.length !== first.shape.length,
  );
  if (odd)
    throw problem(
      'length-mismatch',
      site.span,
      `${first.label} has the shape ${shownShape(first.shape)} and ${odd.label} has ${shownShape(odd.shape)}. They must agree in every axis but axis ${axis}.`,
    );
  if (parts.length === 1) return first;
  const shape = first.shape.with(
    axis,
    parts.reduce((size, part) => size + itemAt(part.shape, axis), 0),
  );
  site.scope.refuseTooLarge(shape, site.span);
  const index = new Int32Array(elementCount(shape));
  const outer = elementCount(shape.slice(0, axis));
  let [source, column] = [0, 0];
  for (const { length } of parts) {
    const width = length / outer;
    for (let element = 0; element < length; element += 1)
      index[Math.floor(element / width) * (index.length / outer) + column + (element % width)] =
        source + element;
    [source, column] = [source + length, column + width];
  }
  return apply(site, { op: 'gather', index }, parts, shape);
}

export function stack(site: Site, parts: readonly Node[], given: number): Node {
  checkSameRows(parts, site.span);
  const first = itemAt(parts, 0);
  const odd = parts.find(({ shape }) => !sameShape(shape, first.shape));
  if (odd)
    throw problem(
      'length-mismatch',
      site.span,
      `Item 1 has the shape ${shownShape(first.shape)} and item ${parts.indexOf(odd) + 1} has ${shownShape(odd.shape)}. To make one array, all must have the same.`,
    );
  const axis = axisOf(site, { label: 'the result', shape: [parts.length, ...first.shape] }, given);
  return concat(
    site,
    parts.map((part) => reshape(site, part, part.shape.toSpliced(axis, 0, 1))),
    axis,
  );
}
