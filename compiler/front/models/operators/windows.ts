// Convolution and pooling.
import { elementCount, type Shape } from '../../../graph/model.ts';
import { itemAt, type Node } from '../../../graph/nodes.ts';
import { shownShape, stridesOf } from '../../../graph/shapes.ts';
import { add } from '../../builders/arithmetic.ts';
import { averagePool, convolve, type Sweep } from '../../builders/pictures.ts';
import { refuseTooMuchWork } from '../../builders/products.ts';
import { problem } from '../../problems.ts';
import type { Layer } from '../layer.ts';
import type { Operators } from './entry.ts';
import { byChannel } from './linear.ts';

const reachOf = (taps: number, dilation: number): number => dilation * (taps - 1) + 1;

function sweepsOf(layer: Layer, x: Node, kernel: Shape): Sweep[] {
  if (kernel.length === 0 || kernel.length !== x.shape.length - 2)
    throw problem(
      'length-mismatch',
      layer.span,
      `A window of ${shownShape(kernel)} needs a batch axis, channels and ${kernel.length} more axes, and ${x.label} has the shape ${shownShape(x.shape)}.`,
    );
  const mode = layer.text('auto_pad', 'NOTSET');
  const pads = mode === 'VALID' ? [] : (layer.list('pads') ?? []);
  return kernel.map((taps, axis): Sweep => {
    const [stride = 1, dilation = 1] = [layer.list('strides')?.[axis], layer.list('dilations')?.[axis]];
    const padding: Sweep['padding'] = [pads[axis] ?? 0, pads[axis + kernel.length] ?? 0];
    if (
      ![taps - 1, stride - 1, dilation - 1, ...padding].every((each) => Number.isInteger(each) && each >= 0)
    )
      throw layer.damaged('a window has a size, stride, dilation or padding that is too small');
    if (!mode.startsWith('SAME')) return { stride, dilation, padding };
    const size = itemAt(x.shape, axis + 2);
    const both = Math.max(0, (Math.ceil(size / stride) - 1) * stride + reachOf(taps, dilation) - size);
    const before = mode === 'SAME_UPPER' ? Math.floor(both / 2) : Math.ceil(both / 2);
    return { stride, dilation, padding: [before, both - before] };
  });
}

function convolution(layer: Layer): Node {
  const [x, kernels] = [layer.input(0), layer.input(1)];
  const result = convolve(
    layer,
    x,
    kernels,
    sweepsOf(layer, x, kernels.shape.slice(2)),
    layer.number('group', 1),
  );
  return layer.has(2) ? add(layer, result, byChannel(layer, layer.input(2), result)) : result;
}

/** For each window along one axis, how many of its taps lie on the picture or its padding. */
function tapsWithin(
  size: number,
  taps: number,
  { stride, dilation, padding }: Sweep,
  ceil: boolean,
): number[] {
  const padded = padding[0] + size + padding[1];
  const steps = (padded - reachOf(taps, dilation)) / stride;
  // Rounding up adds no window that would start past the picture.
  const isAdded = ceil && Math.ceil(steps) * stride < padding[0] + size;
  return Array.from({ length: (isAdded ? Math.ceil(steps) : Math.floor(steps)) + 1 }, (_, window) =>
    Math.min(taps, Math.ceil((padded - window * stride) / dilation)),
  );
}

function pooling(layer: Layer): Node {
  const [x, kernel] = [layer.input(0), layer.integers('kernel_shape')];
  const sweeps = sweepsOf(layer, x, kernel);
  const room = sweeps.map(({ padding }, axis) => padding[0] + itemAt(x.shape, axis + 2) + padding[1]);
  layer.scope.refuseTooLarge(room, layer.span);
  const ceil = layer.number('ceil_mode', 0) !== 0;
  const within = sweeps.map((sweep, axis) =>
    tapsWithin(itemAt(x.shape, axis + 2), itemAt(kernel, axis), sweep, ceil),
  );
  const counts = within.map(({ length }) => length);
  refuseTooMuchWork(layer, itemAt(x.shape, 1) * elementCount(counts) * elementCount(kernel));
  const longer = sweeps.map(({ stride, dilation, padding }, axis): Sweep => {
    const end = (itemAt(counts, axis) - 1) * stride + reachOf(itemAt(kernel, axis), dilation);
    return { stride, dilation, padding: [padding[0], padding[1] + Math.max(0, end - itemAt(room, axis))] };
  });
  const strides = stridesOf(counts);
  const withPadding = (_: number, window: number): number =>
    elementCount(
      within.map((taps, axis) => itemAt(taps, Math.floor(window / itemAt(strides, axis)) % taps.length)),
    );
  return averagePool(
    layer,
    x,
    kernel,
    longer,
    layer.number('count_include_pad', 0) ? withPadding : undefined,
  );
}

export const windows = {
  Conv: { kind: 'layer', lower: convolution },
  AveragePool: { kind: 'layer', lower: pooling },
  // As a linear map, it folds into the dense layer that usually follows.
  GlobalAveragePool: {
    kind: 'layer',
    lower(layer) {
      const x = layer.input(0);
      return averagePool(layer, x, x.shape.slice(2), sweepsOf(layer, x, x.shape.slice(2)));
    },
  },
} satisfies Operators;
