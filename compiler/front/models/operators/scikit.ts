// The operators of ai.onnx.ml that skl2onnx writes for linear models.
import type { Node } from '../../../graph/nodes.ts';
import { isSecret } from '../../apply.ts';
import { add, binary, curve, divide, multiply, subtract, unary } from '../../builders/arithmetic.ts';
import { concat, reshape, transpose } from '../../builders/moving.ts';
import { matmul } from '../../builders/products.ts';
import { softmax, total } from '../../builders/totals.ts';
import { type Layer, textOf } from '../layer.ts';
import { type Facts, NEVER, type Operators } from './entry.ts';
import { labelsAt, lookedUp, TEXT_LABELS } from './labels.ts';
import { gathered, moving } from './moving.ts';

const TRANSFORMS = new Map([
  ['NONE', null],
  ['LOGISTIC', 'sigmoid'],
  ['SOFTMAX', 'softmax'],
]);

const transformOf = ({ node }: Pick<Facts, 'node'>): string => textOf(node, 'post_transform', 'NONE');

function scaler(layer: Layer): Node {
  const [offsets = [0], scales = [1]] = [layer.list('offset'), layer.list('scale')];
  return multiply(layer, subtract(layer, layer.input(0), layer.array(offsets)), layer.array(scales));
}

/** A column for each row of the coefficients. */
function scoresOf(layer: Layer): Node {
  const [x, intercepts = []] = [layer.input(0), layer.list('intercepts')];
  const [rows, weights] = [
    reshape(layer, x, [-1, x.shape.at(-1) ?? 1]),
    layer.array(layer.list('coefficients') ?? []),
  ];
  const shape = intercepts.length > 0 ? [intercepts.length, -1] : [-1, x.shape.at(-1) ?? 1];
  const scores = matmul(layer, rows, transpose(layer, reshape(layer, weights, shape)));
  return intercepts.length > 0 ? add(layer, scores, layer.array(intercepts)) : scores;
}

function classifier(layer: Layer): (Node | undefined)[] {
  const [given, transform] = [scoresOf(layer), TRANSFORMS.get(transformOf(layer))];
  const read = layer.closing((layer.wants(1) && transform) || 'argmax', given);
  // With two classes, one row may stand for both.
  const scores = read.shape[1] === 1 ? concat(layer, [unary(layer, { op: 'negate' }, read), read], 1) : read;
  const labels = (): Node =>
    labelsAt(layer, layer.integers('classlabels_ints'), total(layer, 'argmax', scores, { axes: [1] }));
  const results = (): Node => {
    if (!transform) return scores;
    return transform === 'sigmoid' ? curve(layer, 'sigmoid', scores) : softmax(layer, scores, [1]);
  };
  return [layer.wants(0) ? labels() : undefined, layer.wants(1) ? results() : undefined];
}

function normalizer(layer: Layer): Node {
  const [x, norm] = [layer.closing('normalizer', layer.input(0)), layer.text('norm', 'MAX')];
  const sizes = norm === 'L2' ? multiply(layer, x, x) : norm === 'L1' ? unary(layer, { op: 'abs' }, x) : x;
  const size = total(layer, norm === 'MAX' ? 'max' : 'sum', sizes, { axes: [-1], keep: true });
  // A row of zeros stays as it is. In secret, the divisor's range has to leave zero out.
  const divisor = isSecret(layer.scope, x)
    ? size
    : add(layer, size, binary(layer, 'equal', size, layer.scalar(0)));
  return norm === 'L2' ? multiply(layer, x, curve(layer, 'power', divisor, -0.5)) : divide(layer, x, divisor);
}

function extractor(layer: Layer): Node {
  const { shape } = layer.tensor(0);
  const result = layer.known(1)
    ? gathered(layer, shape.length - 1, [layer.numbers(1).length])
    : lookedUp(layer);
  return shape.length === 1 ? reshape(layer, result, [1, -1]) : result;
}

export const scikit: Operators = {
  Scaler: { kind: 'layer', whole: NEVER, lower: scaler },
  LinearRegressor: {
    kind: 'layer',
    whole: NEVER,
    refusal: (facts) => transformOf(facts) !== 'NONE' && 'has a post_transform. Export it without one',
    lower: scoresOf,
  },
  LinearClassifier: {
    kind: 'layer',
    closes: (facts) => facts.wants(0) || transformOf(facts) !== 'NONE',
    whole: (_, output) => output === 0,
    refusal(facts) {
      if (facts.wants(0) && facts.node.attributes.get('classlabels_strings')?.texts.length)
        return TEXT_LABELS;
      return !TRANSFORMS.has(transformOf(facts)) && 'has a post_transform other than LOGISTIC or SOFTMAX';
    },
    lower: classifier,
  },
  Normalizer: { kind: 'closing', whole: NEVER, lower: normalizer },
  ZipMap: { kind: 'light', lower: (layer) => layer.tensor(0) },
  ArrayFeatureExtractor: { kind: 'light', refusal: moving.Gather?.refusal, lower: extractor },
};
