// The functions that a model ends in, which the client can do at no depth.
import { itemAt, type Node } from '../../../graph/nodes.ts';
import { curve, subtract } from '../../builders/arithmetic.ts';
import { axisOf, positionsFrom, take } from '../../builders/moving.ts';
import { logSoftmax, softmax, total } from '../../builders/totals.ts';
import type { Layer } from '../layer.ts';
import { ALWAYS, type Operator, type Operators } from './entry.ts';

/** Before opset 13, all axes from the given one on count as one. */
function softmaxAxes(layer: Layer, x: Node): number[] {
  if (layer.circumstances.opset >= 13) return [layer.number('axis', -1)];
  return [...x.shape.keys()].slice(axisOf(layer, x, layer.number('axis', 1)));
}

function closer(name: string, lower: (layer: Layer, x: Node) => Node): Operator {
  return { kind: 'closing', lower: (layer) => lower(layer, layer.closing(name, layer.input(0))) };
}

function position(of: 'argmax' | 'argmin'): Operator {
  const lower = (layer: Layer, x: Node): Node => {
    const axis = axisOf(layer, x, layer.number('axis', 0));
    const [axes, last] = [
      { axes: [axis], keep: layer.number('keepdims', 1) !== 0 },
      itemAt(x.shape, axis) - 1,
    ];
    if (!layer.number('select_last_index', 0)) return total(layer, of, x, axes);
    const reversed = take(layer, x, axis, positionsFrom(last, last + 1, -1));
    return subtract(layer, layer.scalar(last), total(layer, of, reversed, axes));
  };
  return { ...closer(of, lower), whole: ALWAYS };
}

export const closing: Operators = {
  Sigmoid: closer('sigmoid', (layer, x) => curve(layer, 'sigmoid', x)),
  // skl2onnx spells some sigmoids out, as 1 / (1 + e^-x).
  Exp: closer('exponential', (layer, x) => curve(layer, 'exp', x)),
  Softmax: closer('softmax', (layer, x) => softmax(layer, x, softmaxAxes(layer, x))),
  LogSoftmax: closer('log-softmax', (layer, x) => logSoftmax(layer, x, softmaxAxes(layer, x))),
  ArgMax: position('argmax'),
  ArgMin: position('argmin'),
};
