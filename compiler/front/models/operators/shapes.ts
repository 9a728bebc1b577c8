// The arithmetic on shapes with which exporters keep a batch axis free, and changes of type.
import { isDiscrete, onnxType } from '../../../../formats/onnx/model.ts';
import { elementCount } from '../../../graph/model.ts';
import { type Node, valuesOf } from '../../../graph/nodes.ts';
import { knownData } from '../../apply.ts';
import { binary, not } from '../../builders/arithmetic.ts';
import { positionsFrom } from '../../builders/moving.ts';
import { type Layer, numberOf, stored, type Tensor } from '../layer.ts';
import { ALWAYS, type Facts, type Operators } from './entry.ts';

/** For a constant. */
export function mapped(layer: Layer, x: Node, change: (value: number) => number): Tensor {
  const known = knownData(layer.scope, x);
  return known ? stored(valuesOf(known.data).map(Number).map(change), x.shape) : x;
}

export function sizesOf(layer: Layer, index: number): number[] {
  const sizes = layer.integers('shape', index);
  if (sizes.some((size) => size < 0)) throw layer.damaged('a size is negative');
  layer.scope.reserve(sizes, layer.span);
  return sizes;
}

function cast(layer: Layer): Tensor {
  const { circumstances, node } = layer;
  if (elementCount(layer.tensor(0).shape) === 0) return layer.tensor(0);
  if (onnxType(layer.number('to', 0)) === 'bool')
    return not(layer, binary(layer, 'equal', layer.input(0), layer.scalar(0)));
  const rounds = circumstances.whole.has(node.outputs[0] ?? '') && !layer.isWhole(0);
  return rounds ? mapped(layer, layer.input(0), Math.trunc) : layer.tensor(0);
}

const ROUNDS = 'rounds to integers, which CKKS cannot do. Export the network without quantizing it';

function castRefusal({ node, varies, isWhole, onClient }: Facts): string | false {
  const type = onnxType(numberOf(node, 'to', 0));
  if (!varies(0)) return false;
  if (type === 'other' || type === 'string') return 'gives texts, or floats of under 16 bits. Keep to floats';
  return (type === 'bool' ? !onClient : isDiscrete(type) && !isWhole(0)) && ROUNDS;
}

export const shapes: Operators = {
  Shape: {
    kind: 'shape',
    whole: ALWAYS,
    lower: (layer) =>
      stored(layer.tensor(0).shape.slice(layer.number('start', 0), layer.number('end', Infinity))),
  },
  Size: { kind: 'shape', whole: ALWAYS, lower: (layer) => stored([elementCount(layer.tensor(0).shape)], []) },
  ConstantOfShape: {
    kind: 'constant',
    whole: ({ node }) => isDiscrete(node.attributes.get('value')?.tensor?.type ?? 'float32'),
    lower(layer) {
      const [shape, value] = [sizesOf(layer, 0), layer.node.attributes.get('value')?.tensor?.values[0]];
      return stored(new Float64Array(elementCount(shape)).fill(value ?? 0), shape);
    },
  },
  Range: {
    kind: 'constant',
    lower(layer) {
      const [start = 0, limit = 0, step = 1] = [0, 1, 2].map((index) => layer.numbers(index)[0]);
      const count = Math.max(0, Math.ceil((limit - start) / step));
      if (!Number.isFinite(count)) throw layer.damaged('its step is zero');
      layer.scope.reserve([count], layer.span);
      return stored(positionsFrom(start, count, step));
    },
  },
  Floor: { kind: 'constant', lower: (layer) => mapped(layer, layer.input(0), Math.floor) },
  Ceil: { kind: 'constant', lower: (layer) => mapped(layer, layer.input(0), Math.ceil) },
  Cast: {
    kind: 'light',
    whole: ({ node }) => isDiscrete(onnxType(numberOf(node, 'to', 0))),
    refusal: castRefusal,
    lower: cast,
  },
  CastLike: {
    kind: 'light',
    whole: ({ isWhole }) => isWhole(1),
    refusal: ({ varies, isWhole }) => varies(0) && isWhole(1) && !isWhole(0) && ROUNDS,
    lower: cast,
  },
};
