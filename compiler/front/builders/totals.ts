import { elementCount, type TotalKind } from '../../graph/model.ts';
import { itemAt, type Node } from '../../graph/nodes.ts';
import { apply, isSecret, number } from '../apply.ts';
import { problem } from '../problems.ts';
import type { Site } from '../scope.ts';
import { curve, divide, multiply, subtract } from './arithmetic.ts';
import { axisOf, positionsFrom, reshape, take, transpose } from './moving.ts';

/** All pairs are compared at once, so the work grows with the square. */
const MOST_COMPARED = 64;

export interface Axes {
  /** Left out: all of them. */
  axes?: readonly number[];
  /** Leaves each of them in the result, with length 1. */
  keep?: boolean;
}

/** Brings the axes together as the middle one of [any, count, inner], and gives what `reduce` makes of that its shape. */
function along(
  site: Site,
  x: Node,
  { axes: given, keep }: Axes,
  reduce: (x: Node, count: number, inner: number, shape: number[]) => Node,
): Node {
  const axes = [...new Set(given?.map((axis) => axisOf(site, x, axis)) ?? x.shape.keys())].toSorted(
    (a, b) => a - b,
  );
  const others = [...x.shape.keys()].filter((axis) => !axes.includes(axis));
  const shape = x.shape.flatMap((size, axis) => (!axes.includes(axis) ? [size] : keep ? [1] : []));
  const count = elementCount(axes.map((axis) => itemAt(x.shape, axis)));
  const last = axes.at(-1) ?? x.shape.length;
  const adjoin = axes.every((axis, place) => axis === last - axes.length + 1 + place);
  return adjoin
    ? reduce(x, count, elementCount(x.shape.slice(last + 1)), shape)
    : reduce(transpose(site, x, [...others, ...axes]), count, 1, shape);
}

export function total(site: Site, of: TotalKind, x: Node, axes: Axes = {}): Node {
  return along(site, x, axes, (operand, count, inner, shape) => {
    if (of !== 'sum' && of !== 'variance' && count > MOST_COMPARED && isSecret(site.scope, x)) {
      const message = `${of} compares all pairs of up to ${MOST_COMPARED} secret values, and this has ${count}. Let the client do it, as in ${of}(reveal(…)).`;
      throw problem('limit', site.span, message);
    }
    return apply(site, { op: 'total', of, count, inner }, [operand], shape);
  });
}

export function mean(site: Site, x: Node, axes: Axes = {}): Node {
  const sum = total(site, 'sum', x, axes);
  return divide(site, sum, number(site, BigInt(x.length / sum.length)));
}

/** Halves against halves, which takes the fewest levels. */
export function product(site: Site, x: Node, axes: Axes = {}): Node {
  const halved = (rows: Node, count: number): Node => {
    if (count === 1) return rows;
    const half = Math.floor(count / 2);
    const part = (first: number, size: number): Node => take(site, rows, 1, positionsFrom(first, size));
    const paired = halved(multiply(site, part(0, half), part(half, half)), half);
    return count % 2 === 0 ? paired : multiply(site, paired, part(count - 1, 1));
  };
  return along(site, x, axes, (operand, count, inner, shape) =>
    reshape(site, halved(reshape(site, operand, [-1, count, inner]), count), shape),
  );
}

/** In the clear, the largest value is taken off first, so that no exponential overflows. */
function lowered(site: Site, x: Node, axes: Axes): Node {
  return isSecret(site.scope, x) ? x : subtract(site, x, total(site, 'max', x, axes));
}

export function softmax(site: Site, x: Node, axes?: readonly number[]): Node {
  const powers = curve(site, 'exp', lowered(site, x, { axes, keep: true }));
  return divide(site, powers, total(site, 'sum', powers, { axes, keep: true }));
}

export function logSoftmax(site: Site, x: Node, axes?: readonly number[]): Node {
  const low = lowered(site, x, { axes, keep: true });
  return subtract(
    site,
    low,
    curve(site, 'log', total(site, 'sum', curve(site, 'exp', low), { axes, keep: true })),
  );
}
