import type { CurveName } from '../../../graph/model.ts';
import type { Node } from '../../../graph/nodes.ts';
import {
  add,
  binary,
  curve,
  divide,
  multiply,
  not,
  raise,
  subtract,
  unary,
} from '../../builders/arithmetic.ts';
import type { Layer } from '../layer.ts';
import { ALWAYS, type Operator, type Operators } from './entry.ts';
import { mapped } from './shapes.ts';

type Combine = (layer: Layer, a: Node, b: Node) => Node;

function joining(kind: Operator['kind'], combine: Combine): Operator {
  return {
    kind,
    refusal: ({ node }) =>
      node.attributes.has('axis') && 'broadcasts as opsets before 7 did. Export with opset 11 or later',
    lower: (layer) =>
      layer.tensors
        .slice(1)
        .reduce<Node>((a, _, at) => combine(layer, a, layer.input(at + 1)), layer.input(0)),
  };
}

function ofOne(kind: Operator['kind'], lower: (layer: Layer, x: Node) => Node): Operator {
  return { kind, lower: (layer) => lower(layer, layer.input(0)) };
}

function ofCurve(kind: Operator['kind'], name: CurveName): Operator {
  return ofOne(kind, (layer, x) => curve(layer, name, x));
}

function comparison(compare: Combine): Operator {
  return { ...joining('clear', compare), whole: ALWAYS };
}

/** The last factor stands outside, where the next layer's weights absorb it. */
function leakyRelu(layer: Layer, x: Node): Node {
  const alpha = layer.number('alpha', Math.fround(0.01));
  if (alpha === 1) return x;
  const leak = multiply(layer, x, layer.scalar(alpha / (1 - alpha)));
  return multiply(layer, add(layer, unary(layer, { op: 'relu' }, x), leak), layer.scalar(1 - alpha));
}

function swish(layer: Layer, x: Node): Node {
  const alpha = layer.number('alpha', 1);
  return alpha === 1
    ? curve(layer, 'silu', x)
    : multiply(layer, x, curve(layer, 'sigmoid', multiply(layer, x, layer.scalar(alpha))));
}

function where(layer: Layer): Node {
  const condition = layer.input(0);
  const otherwise = multiply(layer, not(layer, condition), layer.input(2));
  return add(layer, multiply(layer, condition, layer.input(1)), otherwise);
}

export const elementwise: Operators = {
  Add: joining('light', add),
  Sum: joining('light', add),
  Sub: joining('light', subtract),
  Mul: joining('light', multiply),
  Div: {
    ...joining('light', divide),
    refusal: ({ varies, isWhole }) =>
      isWhole(0) && (varies(0) || varies(1)) && 'divides integers, which rounds. Compute with floats',
    lower(layer) {
      const quotient = divide(layer, layer.input(0), layer.input(1));
      return layer.isWhole(0) ? mapped(layer, quotient, Math.trunc) : quotient;
    },
  },
  Pow: {
    kind: 'light',
    lower(layer) {
      const [x, exponents] = [layer.input(0), layer.known(1)];
      const isSingle = exponents?.length === 1 && layer.tensor(1).shape.length <= x.shape.length;
      return raise(layer, x, isSingle ? layer.scalar(exponents[0] ?? 1) : layer.input(1));
    },
  },
  Neg: ofOne('light', (layer, x) => unary(layer, { op: 'negate' }, x)),

  Relu: ofOne('layer', (layer, x) => unary(layer, { op: 'relu' }, x)),
  LeakyRelu: ofOne('layer', leakyRelu),
  Gelu: ofOne('layer', (layer, x) =>
    curve(layer, layer.text('approximate', 'none') === 'tanh' ? 'gelu_tanh' : 'gelu', x),
  ),
  Swish: ofOne('layer', swish),
  Tanh: ofCurve('layer', 'tanh'),
  Erf: ofCurve('layer', 'erf'),
  Softplus: ofCurve('layer', 'softplus'),

  Abs: ofOne('clear', (layer, x) => unary(layer, { op: 'abs' }, x)),
  Sqrt: ofCurve('clear', 'sqrt'),
  Log: ofCurve('clear', 'log'),
  Reciprocal: ofOne('clear', (layer, x) => divide(layer, layer.scalar(1), x)),
  Max: joining('clear', (layer, a, b) => binary(layer, 'max', a, b)),
  Min: joining('clear', (layer, a, b) => binary(layer, 'min', a, b)),
  Equal: comparison((layer, a, b) => binary(layer, 'equal', a, b)),
  Less: comparison((layer, a, b) => binary(layer, 'less', a, b)),
  Greater: comparison((layer, a, b) => binary(layer, 'less', b, a)),
  Not: ofOne('clear', not),
  Where: { kind: 'clear', whole: ({ isWhole }) => isWhole(1), lower: where },
};
