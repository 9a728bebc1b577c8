// Convolutions and pooling, on [batch, channels, …] with any number of further axes. With cleartext weights, each is one linear map.
import { elementCount, type Shape, type SparseMatrix } from '../../graph/model.ts';
import { itemAt, type Node, valuesOf } from '../../graph/nodes.ts';
import { shownShape } from '../../graph/shapes.ts';
import { sparseMatrix } from '../../graph/sparse.ts';
import { knownData } from '../apply.ts';
import { problem } from '../problems.ts';
import type { Site } from '../scope.ts';
import { reshape, take } from './moving.ts';
import { linear, matmul, refuseTooMuchWork } from './products.ts';

/** How a window moves along one axis. */
export interface Sweep {
  stride: number;
  dilation: number;
  /** Zeros before the first value, and after the last. */
  padding: [number, number];
}

interface Windows {
  /** How many there are along each axis. */
  shape: number[];
  /** For each window, the place in one channel under each tap, or -1 on the padding. */
  taps: number[][];
}

function windowsOf({ span }: Site, x: Node, kernel: Shape, sweeps: readonly Sweep[]): Windows {
  const sizes = x.shape.slice(2);
  const shape = sweeps.map(({ stride, dilation, padding }, axis) => {
    const room = itemAt(sizes, axis) + padding[0] + padding[1] - dilation * (itemAt(kernel, axis) - 1);
    return Math.ceil(room / stride);
  });
  if (shape.some((count) => count < 1))
    throw problem(
      'length-mismatch',
      span,
      `A window of ${shownShape(kernel)} does not fit into ${x.label}, whose pictures have the shape ${shownShape(sizes)}.`,
    );
  let taps = [[0]];
  for (const [axis, { stride, dilation, padding }] of sweeps.entries()) {
    const size = itemAt(sizes, axis);
    const along = Array.from({ length: itemAt(shape, axis) }, (_, window) =>
      Array.from(
        { length: itemAt(kernel, axis) },
        (__, tap) => window * stride + tap * dilation - padding[0],
      ),
    );
    const place = (outer: number, at: number): number =>
      outer < 0 || at < 0 || at >= size ? -1 : outer * size + at;
    taps = taps.flatMap((before) =>
      along.map((own) => before.flatMap((outer) => own.map((at) => place(outer, at)))),
    );
  }
  return { shape, taps };
}

function anchored(
  matrix: SparseMatrix,
  taps: Windows['taps'],
  area: number,
  channelOf: (output: number) => number,
): SparseMatrix {
  const middles = taps.map(
    (own) => [itemAt(own, (own.length - 1) >> 1), ...own].find((place) => place >= 0) ?? 0,
  );
  const anchorOf = (_: number, row: number): number =>
    channelOf(Math.floor(row / taps.length)) * area + itemAt(middles, row % taps.length);
  return { ...matrix, anchors: new Int32Array(matrix.rows).map(anchorOf) };
}

/** `kernels` has the shape [outputs, channels / groups, …]. */
export function convolve(site: Site, x: Node, kernels: Node, sweeps: readonly Sweep[], groups = 1): Node {
  const [[batch = 1, channels = 1], [outputs = 1, depth = 1, ...kernel]] = [x.shape, kernels.shape];
  if (kernels.shape.length !== x.shape.length || depth * groups !== channels || outputs % groups !== 0) {
    const message = `${x.label} has the shape ${shownShape(x.shape)} and the kernels have ${shownShape(kernels.shape)}. Kernels are [outputs, channels, height, width], with the channels of the picture.`;
    throw problem('length-mismatch', site.span, message);
  }
  const padded = sweeps.map(
    ({ padding, stride }, axis) => (itemAt(x.shape, axis + 2) + padding[0] + padding[1]) / stride,
  );
  refuseTooMuchWork(site, Math.round(batch * kernels.length * elementCount(padded)));
  const { shape, taps } = windowsOf(site, x, kernel, sweeps);
  const [area, reach, result] = [
    x.length / batch / channels,
    elementCount(kernel),
    [batch, outputs, ...shape],
  ];
  const under = (channel: number, window: number, tap: number): number => {
    const place = itemAt(itemAt(taps, window), tap);
    return place < 0 ? -1 : channel * area + place;
  };
  const known = knownData(site.scope, kernels);
  if (!known) {
    const places = Array.from({ length: channels * reach }, (_, row) =>
      taps.map((__, window) => under(Math.floor(row / reach), window, row % reach)),
    );
    const unfolded = take(site, reshape(site, x, [batch, -1]), 1, places.flat(), [
      groups,
      depth * reach,
      taps.length,
    ]);
    return reshape(site, matmul(site, reshape(site, kernels, [groups, -1, depth * reach]), unfolded), result);
  }
  const weights = valuesOf(known.data);
  const matrix = sparseMatrix(outputs * taps.length, channels * area, (row, put) => {
    const output = Math.floor(row / taps.length);
    const first = Math.floor((output * groups) / outputs) * depth;
    for (let tap = 0; tap < depth * reach; tap += 1) {
      const column = under(first + Math.floor(tap / reach), row % taps.length, tap % reach);
      if (column >= 0) put(column, weights[output * depth * reach + tap] ?? 0);
    }
  });
  const channelOf = (output: number): number =>
    Math.floor((output * groups) / outputs) * depth + (output % depth);
  return linear(site, x, anchored(matrix, taps, area, channelOf), result);
}

/** `divisorOf` says what a window's total is divided by, from how many of its taps lie on the picture. */
export function averagePool(
  site: Site,
  x: Node,
  kernel: Shape,
  sweeps: readonly Sweep[],
  divisorOf = (inside: number, _window: number): number => inside,
): Node {
  const [batch = 1, channels = 1] = x.shape;
  const { shape, taps } = windowsOf(site, x, kernel, sweeps);
  const area = x.length / batch / channels;
  const matrix = sparseMatrix(channels * taps.length, channels * area, (row, put) => {
    const inside = itemAt(taps, row % taps.length).filter((place) => place >= 0);
    const weight = 1 / divisorOf(inside.length, row % taps.length);
    for (const place of inside) put(Math.floor(row / taps.length) * area + place, weight);
  });
  return linear(
    site,
    x,
    anchored(matrix, taps, area, (channel) => channel),
    [batch, channels, ...shape],
  );
}
