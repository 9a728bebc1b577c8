import { writeNpy } from '../formats/numpy/write.ts';
import { type Layer, writeModel } from './onnx.ts';
import { dense, dot, mapped, noise, rowsOf, type Tensor } from './tensors.ts';

export interface Task {
  /** Its name in peers/tenseal_tasks.py. */
  name: string;
  title: string;
  precision: number;
  /** Without the setting for the precision. */
  script: string[];
  /** The script can read each as NAME.npy, and the peer gets them in this order. */
  arrays: Record<string, Tensor>;
  /** The script's model.onnx. */
  model?: Uint8Array;
  /** Of all outputs, one after the other. */
  expected: number[];
  /** The most that its own ratio may be. */
  goal?: number;
}

export function filesOf({ arrays, script, model }: Task): Map<string, Uint8Array> {
  const files = Object.entries(arrays).map(([name, array]) => [`${name}.npy`, writeNpy(array)] as const);
  const named = files.filter(([name]) => script.some((line) => line.includes(`"${name}"`)));
  return new Map(model ? [...named, ['model.onnx', model]] : named);
}

const list = JSON.stringify;

export function vectorTasks(): Task[] {
  const [x, y, vector, matrix] = [noise([4096], 1), noise([4096], 2), noise([64], 3), noise([64, 64], 4)];
  const precision = 1e-4;
  return [
    {
      name: 'cubic',
      title: 'Cubic, 4096 values',
      precision,
      script: [`x = encrypt(${list(x.values)})`, 'result = 3.14159*x^3 + 0.4*x + 1', 'output result'],
      arrays: { x },
      expected: x.values.map((value) => 3.14159 * value ** 3 + 0.4 * value + 1),
    },
    {
      name: 'dot',
      title: 'Dot product, 4096 values',
      precision,
      script: [
        `x = encrypt(${list(x.values)})`,
        `y = encrypt(${list(y.values)})`,
        'result = dot(x, y)',
        'output result',
      ],
      arrays: { x, y },
      expected: [dot(x.values, y.values)],
    },
    {
      name: 'matrix',
      title: '64×64 matrix product',
      precision,
      script: [
        `M = ${list(rowsOf(matrix))}`,
        `x = encrypt(${list(vector.values)})`,
        'result = matvec(M, x)',
        'output result',
      ],
      arrays: { matrix, vector },
      expected: dense(matrix, vector.values),
    },
  ];
}

const BY_ROWS = { transB: { integer: 1 } };
const MNIST_LAYERS: Layer[] = [
  {
    operator: 'Conv',
    inputs: ['x', 'kernels', 'b0'],
    outputs: ['a'],
    attributes: { strides: { integers: [3, 3] } },
  },
  { operator: 'Mul', inputs: ['a', 'a'], outputs: ['b'] },
  { operator: 'Flatten', inputs: ['b'], outputs: ['c'] },
  { operator: 'Gemm', inputs: ['c', 'w1', 'b1'], outputs: ['d'], attributes: BY_ROWS },
  { operator: 'Mul', inputs: ['d', 'd'], outputs: ['e'] },
  { operator: 'Gemm', inputs: ['e', 'w2', 'b2'], outputs: ['y'], attributes: BY_ROWS },
];

/** The network of the TenSEAL paper, with made-up weights that give scores of a trained one's size. */
export function mnist(): Task {
  const pictures = mapped(noise([200, 1, 28, 28], 5), (value) => Math.max(0, 2 * value - 1));
  const picture = { shape: [1, 1, 28, 28], values: pictures.values.slice(0, 784) };
  const [kernels, b0] = [noise([4, 1, 7, 7], 6, 0.35), noise([4], 7, 0.1)];
  const [w1, b1, w2, b2] = [
    noise([64, 256], 8, 0.15),
    noise([64], 9, 0.1),
    noise([10, 64], 10, 0.3),
    noise([10], 11, 0.1),
  ];
  const windowAt = (place: number): number[] =>
    Array.from({ length: 49 }, (_, tap) => {
      const [row, column] = [3 * (place >> 3) + Math.floor(tap / 7), 3 * (place & 7) + (tap % 7)];
      return picture.values[28 * row + column] ?? NaN;
    });
  const features = rowsOf(kernels).flatMap((kernel, channel) =>
    Array.from(
      { length: 64 },
      (_, place) => (dot(kernel, windowAt(place)) + (b0.values[channel] ?? NaN)) ** 2,
    ),
  );
  const hidden = dense(w1, features, b1).map((value) => value ** 2);
  return {
    name: 'mnist',
    title: 'MNIST network, one picture',
    precision: 0.05,
    script: [
      'x = encrypt(array("picture.npy"), range: [0, 1], samples: array("pictures.npy"))',
      'output scores = model("model.onnx", x)',
    ],
    model: writeModel({ x: [1, 28, 28], y: [10] }, MNIST_LAYERS, { kernels, b0, w1, b1, w2, b2 }),
    arrays: { picture, kernels, b0, w1, b1, w2, b2, pictures },
    expected: dense(w2, hidden, b2),
    goal: 0.2,
  };
}

/** As scikit-learn exports a scaler and a logistic regression. */
function pipeline(offset: Tensor, factor: Tensor, weights: Tensor, bias: Tensor): Layer[] {
  const forBoth = ({ values }: Tensor): { floats: number[] } => ({
    floats: [...values.map((value) => -value), ...values],
  });
  const scaler = { offset: { floats: offset.values }, scale: { floats: factor.values } };
  const classifier = {
    classlabels_ints: { integers: [0, 1] },
    coefficients: forBoth(weights),
    intercepts: forBoth(bias),
    post_transform: { text: 'LOGISTIC' },
  };
  return [
    { operator: 'ai.onnx.ml.Scaler', inputs: ['x'], outputs: ['a'], attributes: scaler },
    {
      operator: 'ai.onnx.ml.LinearClassifier',
      inputs: ['a'],
      outputs: ['label', 'y'],
      attributes: classifier,
    },
  ];
}

/** Standardized columns of very different sizes, as in a medical table. */
function logistic(): Task {
  const spread = (column: number): number => 10 ** ((column % 6) - 3);
  const rows = mapped(noise([569, 30], 12), (value, index) => (4 + 3 * value ** 3) * spread(index % 30));
  const [weights, bias] = [noise([30], 13), noise([1], 14)];
  const [offset, factor] = [
    mapped(weights, (_, column) => 4 * spread(column)),
    mapped(weights, (_, column) => 0.6 / spread(column)),
  ];
  const scores = rowsOf(rows).map((row) => {
    const standard = row.map(
      (value, column) => (value - (offset.values[column] ?? NaN)) * (factor.values[column] ?? NaN),
    );
    return dot(standard, weights.values) + (bias.values[0] ?? NaN);
  });
  return {
    name: 'logistic',
    title: 'Logistic regression, 569×30',
    precision: 0.002,
    script: [
      'X = encrypt(array("rows.npy"), samples: array("rows.npy"))',
      'output p = model("model.onnx", X)',
    ],
    model: writeModel({ x: [30], y: [2] }, pipeline(offset, factor, weights, bias)),
    arrays: { rows, offset, factor, weights, bias },
    expected: scores.flatMap((score) => [1 / (1 + Math.exp(score)), 1 / (1 + Math.exp(-score))]),
  };
}

export function momentsScript(count: number): string[] {
  return [
    `x = encrypt(linspace(0, 10, ${count}), range: [0, 10])`,
    'm = mean(x)',
    'v = variance(x)',
    'output m, v',
  ];
}

function moments(count: number): Task {
  const values = Array.from({ length: count }, (_, index) => (10 * index) / (count - 1));
  return {
    name: 'moments',
    title: 'Mean, variance, 100,000 values',
    precision: 1e-3,
    script: [...momentsScript(count), `output last = (2 * x)[${count - 2}:]`],
    arrays: { x: { shape: [count], values } },
    expected: [5, (100 / 12) * ((count + 1) / (count - 1)), ...values.slice(-2).map((value) => 2 * value)],
  };
}

function search(): Task {
  const [gallery, query] = [noise([1000, 128], 15), noise([128], 16)];
  return {
    name: 'search',
    title: 'Search, 1000×128',
    precision: 0.01,
    script: ['q = encrypt(array("query.npy"), range: [-1, 1])', 'output scores = array("gallery.npy") @ q'],
    arrays: { gallery, query },
    expected: dense(gallery, query.values),
  };
}

export function arrayTasks(): Task[] {
  return [mnist(), logistic(), moments(100_000), search()];
}
