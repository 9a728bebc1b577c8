import { itemAt, type Node } from '../../../graph/nodes.ts';
import { add, multiply } from '../../builders/arithmetic.ts';
import { broadcastTo, reshape } from '../../builders/moving.ts';
import { lastTwoSwapped, matmul } from '../../builders/products.ts';
import { type Axes, mean, product, total } from '../../builders/totals.ts';
import { type Layer, numberOf } from '../layer.ts';
import { IN_TRAINING, type Operator, type Operators } from './entry.ts';

function scaled(layer: Layer, x: Node, factor: number): Node {
  return factor === 1 ? x : multiply(layer, x, layer.scalar(factor));
}

/** One value for each channel of `x`, spread over a row, so that it repeats down the batch. */
export function byChannel(layer: Layer, values: Node, { shape }: Node): Node {
  const row = shape.slice(1);
  return broadcastTo(
    layer,
    reshape(layer, values, [-1, ...row.slice(1).map(() => 1)]),
    row.length > 0 ? row : [1],
  );
}

function gemm(layer: Layer): Node {
  const side = (index: number, flag: string): Node =>
    layer.number(flag, 0) && layer.tensor(index).shape.length > 1
      ? lastTwoSwapped(layer, layer.input(index))
      : layer.input(index);
  const [a, b, beta] = [side(0, 'transA'), side(1, 'transB'), layer.number('beta', 1)];
  const result = scaled(layer, matmul(layer, a, b), layer.number('alpha', 1));
  return layer.has(2) && beta !== 0 ? add(layer, result, scaled(layer, layer.input(2), beta)) : result;
}

function batchNormalization(layer: Layer): Node {
  const [x, epsilon] = [layer.input(0), layer.number('epsilon', Math.fround(1e-5))];
  const [scales = [], biases = [], means = [], variances = []] = [1, 2, 3, 4].map((at) => layer.numbers(at));
  if ([biases, means, variances].some(({ length }) => length !== scales.length))
    throw layer.damaged('its statistics differ in length');
  const factors = scales.map((scale, at) => scale / Math.sqrt(itemAt(variances, at) + epsilon));
  const shifts = biases.map((bias, at) => bias - itemAt(means, at) * itemAt(factors, at));
  const spread = (values: number[]): Node => byChannel(layer, layer.array(values), x);
  return add(layer, multiply(layer, x, spread(factors)), spread(shifts));
}

function reduction(kind: Operator['kind'], reduce: (layer: Layer, x: Node, axes: Axes) => Node): Operator {
  return {
    kind,
    varying: 1,
    lower(layer) {
      const [x, axes = []] = [layer.input(0), layer.list('axes', 1)];
      if (axes.length === 0 && layer.number('noop_with_empty_axes', 0)) return x;
      return reduce(layer, x, {
        axes: axes.length > 0 ? axes : undefined,
        keep: layer.number('keepdims', 1) !== 0,
      });
    },
  };
}

export const linear: Operators = {
  Gemm: { kind: 'layer', lower: gemm },
  MatMul: { kind: 'layer', lower: (layer) => matmul(layer, layer.input(0), layer.input(1)) },
  BatchNormalization: {
    kind: 'layer',
    varying: 1,
    refusal: ({ node }) =>
      (numberOf(node, 'training_mode', 0) !== 0 || node.outputs.slice(1).some(Boolean)) && IN_TRAINING,
    lower: batchNormalization,
  },
  ReduceSum: reduction('light', (layer, x, axes) => total(layer, 'sum', x, axes)),
  ReduceMean: reduction('light', mean),
  ReduceProd: reduction('light', product),
  ReduceMax: reduction('clear', (layer, x, axes) => total(layer, 'max', x, axes)),
};
