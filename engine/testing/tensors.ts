// NumPy's meaning of each array function, element by element from its definition, with none of the product's code.

export interface Tensor {
  shape: number[];
  data: number[];
}

/** One index for an axis: a position, a slice, or a new axis. */
export type Pick = number | { from: number | null; to: number | null; by: number } | 'new';

export const sizeOf = (shape: readonly number[]): number => shape.reduce((size, length) => size * length, 1);

export const sumOf = (values: number[]): number => values.reduce((total, value) => total + value, 0);

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

export function tensor(shape: number[], element: (index: number[]) => number): Tensor {
  const data = upTo(sizeOf(shape)).map((flat) =>
    element(shape.map((length, axis) => Math.floor(flat / sizeOf(shape.slice(axis + 1))) % length)),
  );
  return { shape, data };
}

/** Leading indices that it has no axis for are dropped, and an axis of one repeats. */
function at({ shape, data }: Tensor, index: number[]): number {
  const own = index.slice(index.length - shape.length);
  return data[shape.reduce((flat, length, axis) => flat * length + (length === 1 ? 0 : own[axis]), 0)];
}

function broadcast(a: number[], b: number[]): number[] {
  const rank = Math.max(a.length, b.length);
  return upTo(rank).map((axis) => Math.max(a.at(axis - rank) ?? 1, b.at(axis - rank) ?? 1));
}

export function zip(a: Tensor, b: Tensor, combine: (x: number, y: number) => number): Tensor {
  return tensor(broadcast(a.shape, b.shape), (index) => combine(at(a, index), at(b, index)));
}

export function map({ shape, data }: Tensor, change: (x: number) => number): Tensor {
  return { shape, data: data.map((x) => change(x)) };
}

export function matmul(a: Tensor, b: Tensor): Tensor {
  const left = a.shape.length === 1 ? { ...a, shape: [1, ...a.shape] } : a;
  const right = b.shape.length === 1 ? { ...b, shape: [...b.shape, 1] } : b;
  const batch = broadcast(left.shape.slice(0, -2), right.shape.slice(0, -2));
  const { data } = tensor([...batch, left.shape.at(-2)!, right.shape.at(-1)!], (index) => {
    const [outer, [row, column]] = [index.slice(0, -2), index.slice(-2)];
    return sumOf(
      upTo(left.shape.at(-1)!).map((k) => at(left, [...outer, row, k]) * at(right, [...outer, k, column])),
    );
  });
  const kept = [a.shape.length > 1 ? a.shape.slice(-2, -1) : [], b.shape.length > 1 ? b.shape.slice(-1) : []];
  return { shape: [...batch, ...kept.flat()], data };
}

export function transpose(x: Tensor, order: number[]): Tensor {
  return tensor(
    order.map((axis) => x.shape[axis]),
    (index) =>
      at(
        x,
        x.shape.map((_, axis) => index[order.indexOf(axis)]),
      ),
  );
}

export function concat(parts: Tensor[], axis: number): Tensor {
  const sources = parts.flatMap((part) => upTo(part.shape[axis]).map((place) => ({ part, place })));
  return tensor(parts[0].shape.with(axis, sources.length), (index) => {
    const { part, place } = sources[index[axis]];
    return at(part, index.with(axis, place));
  });
}

export function stack(parts: Tensor[], axis: number): Tensor {
  return concat(
    parts.map(({ shape, data }) => ({ shape: shape.toSpliced(axis, 0, 1), data })),
    axis,
  );
}

/** The positions that a slice takes, by Python's rule. */
export function taken({ from, to, by }: Exclude<Pick, number | 'new'>, length: number): number[] {
  const [least, most] = by > 0 ? [0, length] : [-1, length - 1];
  const clip = (end: number): number => Math.min(most, Math.max(least, end < 0 ? end + length : end));
  const start = from === null ? (by > 0 ? least : most) : clip(from);
  const stop = to === null ? (by > 0 ? most : least) : clip(to);
  return upTo(Math.max(0, Math.ceil((stop - start) / by))).map((count) => start + count * by);
}

export function pick(x: Tensor, picks: Pick[]): Tensor {
  const used = picks.filter((each) => each !== 'new');
  const positions = x.shape.map((length, axis) => {
    const each = used[axis] ?? { from: null, to: null, by: 1 };
    return typeof each === 'number' ? [(each + length) % length] : taken(each, length);
  });
  const lengths = positions.map(({ length }) => length);
  const { data } = tensor(lengths, (index) =>
    at(
      x,
      index.map((place, axis) => positions[axis][place]),
    ),
  );
  const waiting = [...lengths];
  const front = picks.flatMap((each) => {
    if (each === 'new') return 1;
    const length = waiting.shift()!;
    return typeof each === 'number' ? [] : length;
  });
  return { shape: [...front, ...waiting], data };
}

export function total(x: Tensor, axis: number | null, of: (values: number[]) => number): Tensor {
  if (axis === null) return { shape: [], data: [of(x.data)] };
  return tensor(x.shape.toSpliced(axis, 1), (index) =>
    of(upTo(x.shape[axis]).map((place) => at(x, index.toSpliced(axis, 0, place)))),
  );
}

export const meanOf = (values: number[]): number => sumOf(values) / values.length;

export function varianceOf(values: number[]): number {
  const mean = meanOf(values);
  return meanOf(values.map((value) => (value - mean) ** 2));
}

export function conv2d(x: Tensor, kernels: Tensor, stride: number, padding: number): Tensor {
  const [height, width] = x.shape.slice(-2);
  const [count, ...window] = kernels.shape;
  const side = (length: number, kernel: number): number =>
    Math.floor((length + 2 * padding - kernel) / stride) + 1;
  return tensor(
    [...x.shape.slice(0, -3), count, side(height, window[1]), side(width, window[2])],
    (index) => {
      const [kernel, top, left] = index.slice(-3);
      const terms = tensor(window, ([channel, down, across]) => {
        const [row, column] = [top * stride + down - padding, left * stride + across - padding];
        if (row < 0 || column < 0 || row >= height || column >= width) return 0;
        return (
          at(x, [...index.slice(0, -3), channel, row, column]) * at(kernels, [kernel, channel, down, across])
        );
      });
      return sumOf(terms.data);
    },
  );
}

export function averagePool(x: Tensor, size: number): Tensor {
  const sides = x.shape.slice(-2).map((length) => Math.floor(length / size));
  return tensor([...x.shape.slice(0, -2), ...sides], (index) => {
    const [top, left] = index.slice(-2);
    const window = tensor([size, size], ([down, across]) =>
      at(x, [...index.slice(0, -2), top * size + down, left * size + across]),
    );
    return meanOf(window.data);
  });
}
