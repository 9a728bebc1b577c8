import { elementCount, type Shape } from '../../../graph/model.ts';
import { itemAt, type Node } from '../../../graph/nodes.ts';
import { broadcastShape, shownShape } from '../../../graph/shapes.ts';
import { add } from '../../builders/arithmetic.ts';
import {
  axisOf,
  broadcastTo,
  concat,
  positionsFrom,
  reshape,
  take,
  transpose,
} from '../../builders/moving.ts';
import { type Layer, nodeOf, stored, type Stretch, type Tensor, textOf } from '../layer.ts';
import { IN_TRAINING, type Operators } from './entry.ts';
import { lookedUp } from './labels.ts';
import { sizesOf } from './shapes.ts';

/** Exporters write a fixed batch's size into each new shape. This is a guess, which batch.ts tests. */
function stretched(sizes: number[], { from, to }: Stretch): number[] {
  const axis = sizes.indexOf(from);
  if (sizes[0] === -1 || sizes[0] === 0) return sizes;
  if (axis >= 0) return sizes.with(axis, to);
  return sizes.includes(-1) ? sizes : [((sizes[0] ?? 1) * to) / from, ...sizes.slice(1)];
}

function newShape(layer: Layer): number[] {
  const sizes = layer.integers('shape', 1);
  const [{ stretch, varying, measured }, [x = '', shape = '']] = [layer.circumstances, layer.node.inputs];
  return stretch && varying.has(x) && !measured.has(shape) ? stretched(sizes, stretch) : sizes;
}

function reshaped(layer: Layer, shape: Shape): Tensor {
  return elementCount(layer.tensor(0).shape) === 0
    ? stored(
        [],
        shape.map((size) => Math.max(size, 0)),
      )
    : reshape(layer, layer.input(0), shape);
}

function squeeze(layer: Layer): Tensor {
  const x = layer.input(0);
  const given = layer.list('axes', 1);
  const axes = given?.length ? given.map((axis) => axisOf(layer, x, axis)) : null;
  return reshape(
    layer,
    x,
    x.shape.filter((size, axis) => (axes ? !axes.includes(axis) : size !== 1)),
  );
}

function unsqueeze(layer: Layer): Tensor {
  const [given, { shape }] = [layer.integers('axes', 1), layer.tensor(0)];
  const result = { label: 'the result', shape: [...given.map(() => 1), ...shape] };
  const axes = given.map((axis) => axisOf(layer, result, axis)).toSorted((a, b) => a - b);
  return reshaped(
    layer,
    axes.reduce<Shape>((sizes, axis) => sizes.toSpliced(axis, 0, 1), shape),
  );
}

function slicePositions(size: number, start: number, end: number, step: number): number[] {
  const clamped = (at: number, low: number): number =>
    Math.max(low, Math.min(at < 0 ? at + size : at, step > 0 ? size : size - 1));
  const [first, stop] = [clamped(start, 0), clamped(end, step > 0 ? 0 : -1)];
  return positionsFrom(first, Math.max(0, Math.ceil((stop - first) / step)), step);
}

function slice(layer: Layer): Tensor {
  const [starts, ends, steps] = [
    layer.integers('starts', 1),
    layer.integers('ends', 2),
    layer.list('steps', 4),
  ];
  const x = layer.input(0);
  const cuts = (layer.list('axes', 3) ?? [...starts.keys()]).map((given, at) => {
    const [axis, start, end, step = 1] = [axisOf(layer, x, given), starts[at], ends[at], steps?.[at]];
    if (start === undefined || end === undefined || !step)
      throw layer.damaged('a slice lacks an end or a step');
    return { axis, positions: slicePositions(itemAt(x.shape, axis), start, end, step) };
  });
  const shape = cuts.reduce((sizes, { axis, positions }) => sizes.with(axis, positions.length), x.shape);
  if (elementCount(shape) === 0) return stored([], shape);
  return cuts.reduce((rest, { axis, positions }) => take(layer, rest, axis, positions), x);
}

function split(layer: Layer): (Tensor | undefined)[] {
  const [x, { outputs }] = [layer.input(0), layer.node];
  const axis = axisOf(layer, x, layer.number('axis', 0));
  const size = itemAt(x.shape, axis);
  const even = Math.ceil(size / outputs.length);
  const sizes = layer.list('split', 1) ?? outputs.map((_, at) => Math.min(even, size - at * even));
  const firstOf = (part: number): number => sizes.slice(0, part).reduce((sum, each) => sum + each, 0);
  if (firstOf(sizes.length) !== size || sizes.some((each) => each < 0) || sizes.length !== outputs.length)
    throw layer.damaged(`parts of ${shownShape(sizes)} do not make up ${size}`);
  return sizes.map((count, part) => {
    if (count === 0) return stored([], x.shape.with(axis, 0));
    return layer.wants(part) ? take(layer, x, axis, positionsFrom(firstOf(part), count)) : undefined;
  });
}

/** The positions in the second input, along one axis of the first. */
export function gathered(layer: Layer, axis: number, shape = layer.tensor(1).shape): Node {
  const x = layer.input(0);
  const size = itemAt(x.shape, axis);
  const positions = layer.numbers(1).map((at) => (at < 0 ? at + size : at));
  if (!positions.every((at) => Number.isInteger(at) && at >= 0 && at < size))
    throw layer.damaged(`it reads outside an axis of ${size}`);
  return take(layer, x, axis, positions, shape);
}

const wrapped = (at: number, period: number): number => ((at % period) + period) % period;

/** Which position one outside an axis copies, with -1 for none. */
const PADDINGS = new Map<string, (at: number, size: number) => number>([
  ['constant', () => -1],
  ['edge', (at, size) => (at < 0 ? 0 : size - 1)],
  ['wrap', wrapped],
  ['reflect', (at, size) => size - 1 - Math.abs(wrapped(at, 2 * size - 2 || 1) - size + 1)],
]);

function padded(layer: Layer, x: Node): Node {
  const [pads, axes = [...x.shape.keys()]] = [layer.integers('pads', 1), layer.list('axes', 3)];
  const outside = PADDINGS.get(layer.text('mode', 'constant')) ?? wrapped;
  if (pads.length !== 2 * axes.length) throw layer.damaged('it needs two pads for each axis');
  return axes.reduce((rest, given, at) => {
    const [axis, before = 0, after = 0] = [axisOf(layer, x, given), pads[at], pads[at + axes.length]];
    const size = itemAt(rest.shape, axis);
    // A negative pad cuts, and the other end copies only from what is left.
    const [first, kept] = [Math.max(0, -before), size + Math.min(0, before) + Math.min(0, after)];
    if (before + size + after < 1) throw layer.damaged('it cuts off a whole axis');
    layer.scope.refuseTooLarge([before + size + after], layer.span);
    const positions = positionsFrom(-Math.max(0, before), before + size + after).map((place) => {
      const from = place >= 0 && place < kept ? place : outside(place, kept);
      return from < 0 || kept < 1 ? -1 : first + from;
    });
    return take(layer, rest, axis, positions);
  }, x);
}

function pad(layer: Layer): Node {
  const [x, [value = 0] = []] = [layer.input(0), layer.list('value', 2)];
  if (value === 0) return padded(layer, x);
  const inside = padded(layer, broadcastTo(layer, layer.scalar(-value), x.shape));
  return add(layer, padded(layer, x), add(layer, inside, layer.scalar(value)));
}

export const moving: Operators = {
  Identity: { kind: 'light', lower: (layer) => layer.tensor(0) },
  Dropout: {
    kind: 'light',
    varying: 1,
    refusal: ({ wants }) => wants(1) && IN_TRAINING,
    lower(layer) {
      if (layer.has(2) && layer.numbers(2)[0]) throw layer.refused(IN_TRAINING);
      return layer.tensor(0);
    },
  },
  Reshape: {
    kind: 'light',
    varying: 1,
    lower(layer) {
      const [{ shape }, copies] = [layer.tensor(0), layer.number('allowzero', 0) === 0];
      const sizes = newShape(layer);
      return reshaped(
        layer,
        sizes.map((size, axis) => (size === 0 && copies ? (shape[axis] ?? 0) : size)),
      );
    },
  },
  Flatten: {
    kind: 'light',
    lower: (layer) =>
      reshaped(layer, [elementCount(layer.tensor(0).shape.slice(0, layer.number('axis', 1))), -1]),
  },
  Squeeze: { kind: 'light', varying: 1, lower: squeeze },
  Unsqueeze: { kind: 'light', varying: 1, lower: unsqueeze },
  Transpose: { kind: 'light', lower: (layer) => transpose(layer, layer.input(0), layer.list('perm')) },
  Expand: {
    kind: 'light',
    varying: 1,
    lower(layer) {
      const [x, sizes] = [layer.input(0), sizesOf(layer, 1)];
      return broadcastTo(layer, x, broadcastShape(x.shape, sizes) ?? sizes);
    },
  },
  Concat: {
    kind: 'light',
    lower(layer) {
      const parts = layer.tensors.flatMap((part) =>
        part && elementCount(part.shape) > 0 ? [nodeOf(layer, part)] : [],
      );
      return parts.length > 0 ? concat(layer, parts, layer.number('axis', 1)) : layer.tensor(0);
    },
  },
  Split: { kind: 'light', varying: 1, lower: split },
  Slice: { kind: 'light', varying: 1, lower: slice },
  Gather: {
    kind: 'light',
    refusal: ({ varies, onClient }) =>
      varies(1) &&
      (varies(0) || !onClient) &&
      'reads at a secret position, as an embedding does. Look the rows up before encrypting, or use one-hot inputs and a dense layer',
    lower: (layer) =>
      layer.known(1)
        ? gathered(layer, axisOf(layer, layer.input(0), layer.number('axis', 0)))
        : lookedUp(layer),
  },
  Pad: {
    kind: 'light',
    varying: 1,
    refusal: ({ node }) => !PADDINGS.has(textOf(node, 'mode', 'constant')) && 'has an unknown mode',
    lower: pad,
  },
};
