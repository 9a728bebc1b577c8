// The operators that cannot run encrypted, and what to train with in their place.

interface Kind {
  operators: RegExp;
  refusal: string;
  /** An operator whose result has the same shape, so that the layers after it can still be listed. */
  shapedAs?: string;
}

const KINDS: readonly Kind[] = [
  {
    operators: /^(Max|Lp)Pool$/,
    refusal:
      'compares secret values, which takes many levels. Train with average pooling (nn.AvgPool2d) in its place',
    shapedAs: 'AveragePool',
  },
  {
    operators: /^Global(Max|Lp)Pool$/,
    refusal:
      'compares secret values, which takes many levels. Train with global average pooling in its place',
    shapedAs: 'GlobalAveragePool',
  },
  {
    operators: /^Reduce(Max|Min)$/,
    refusal:
      'compares secret values, which takes many levels. Train with a mean, or average pooling, in its place',
    shapedAs: 'ReduceMean',
  },
  {
    operators: /^TreeEnsemble/,
    refusal:
      'branches on secret values. Train a small network (MLPClassifier, MLPRegressor) or a linear model in its place',
  },
  {
    operators: /^SVM/,
    refusal: 'works with support vectors. Train LinearSVC, LinearSVR or a small network in its place',
  },
  {
    operators: /^(LSTM|GRU|RNN|Loop|Scan|If)$/,
    refusal:
      'repeats or branches, and each step takes levels. Train a 1-d convolution or dense layers in its place',
  },
  {
    operators: /^(Elu|Selu|Celu|PRelu|Clip|HardSigmoid|HardSwish|Mish|Softsign|ThresholdedRelu|Sign)$/,
    refusal:
      'is not among the activations that run. Train with a square (x * x), GELU, tanh or ReLU in its place',
    shapedAs: 'Identity',
  },
  {
    operators: /^(Layer|Instance|Group|RMS|Lp|MeanVariance)Normalization$|^LRN$/,
    refusal: 'divides by a secret spread. Train with batch normalization in its place, which costs nothing',
    shapedAs: 'Identity',
  },
  {
    // Before opset 17, a layer normalization is spelled out.
    operators: /^Sqrt$/,
    refusal:
      'takes the root of a secret value, as a layer normalization does. Train with batch normalization in its place, which costs nothing',
    shapedAs: 'Identity',
  },
  {
    operators: /Quantize|^QLinear|Integer$/,
    refusal: 'rounds to integers, which CKKS cannot do. Export the network without quantizing it',
  },
  {
    operators:
      /^(OneHotEncoder|LabelEncoder|CategoryMapper|Imputer|Binarizer|TfIdfVectorizer|DictVectorizer)$/,
    refusal:
      'prepares the data by comparing it. Do that step before encrypting, and export the rest of the pipeline',
  },
];

const OTHER =
  'cannot run on encrypted values. Train with dense layers, convolutions, average pooling and squares or ReLU';

export function whyUnsupported(operator: string): Omit<Kind, 'operators'> {
  return KINDS.find(({ operators }) => operators.test(operator)) ?? { refusal: OTHER };
}
