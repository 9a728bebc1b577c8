import { elementCount, type Shape } from './model.ts';

export const MOST_AXES = 4;

export function shownShape(shape: Shape): string {
  return `[${shape.join(', ')}]`;
}

export function sameShape(a: Shape, b: Shape): boolean {
  return a.length === b.length && a.every((size, axis) => size === b[axis]);
}

/** An element's place, as in `[2, 0]`. */
export function shownIndex(element: number, shape: Shape): string {
  return shownShape(
    stridesOf(shape).map((stride, axis) => Math.floor(element / stride) % (shape[axis] ?? 1)),
  );
}

export function stridesOf(shape: Shape): number[] {
  return shape.map((_, axis) => elementCount(shape.slice(axis + 1)));
}

/** By NumPy's rule. Null where the two do not fit. */
export function broadcastShape(a: Shape, b: Shape): number[] | null {
  const axes = Math.max(a.length, b.length);
  const pairs = Array.from({ length: axes }, (_, axis) => [a.at(axis - axes) ?? 1, b.at(axis - axes) ?? 1]);
  return pairs.every(([x, y]) => x === y || x === 1 || y === 1)
    ? pairs.map((pair) => Math.max(...pair))
    : null;
}

/** The index of a view: each axis steps through the source by its stride, from `offset`. */
export function stridedIndex(shape: Shape, strides: readonly number[], offset = 0): Int32Array {
  const index = new Int32Array(elementCount(shape));
  index[0] = offset;
  let filled = 1;
  for (let axis = shape.length - 1; axis >= 0; axis -= 1) {
    const [end, stride] = [filled * (shape[axis] ?? 1), strides[axis] ?? 0];
    for (let at = filled; at < end; at += 1) index[at] = (index[at - filled] ?? 0) + stride;
    filled = end;
  }
  return index;
}

/** The index that stretches `from` to `to`. */
export function broadcastIndex(from: Shape, to: Shape): Int32Array {
  const strides = stridesOf(from);
  const strideOf = (axis: number): number => (from.at(axis) === 1 ? 0 : (strides.at(axis) ?? 0));
  return stridedIndex(
    to,
    to.map((_, axis) => strideOf(axis - to.length)),
  );
}
