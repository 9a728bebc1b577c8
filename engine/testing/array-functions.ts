// More ways for a random array program to go on: the functions beyond NumPy's basics, the library, and SEAL's calls.
import { derived, either, list, type Move, partnerShape } from './array-moves.ts';
import * as np from './tensors.ts';
import type { Tensor } from './tensors.ts';

const rotated: Move = (x, sources) => {
  if (x.shape.length !== 1) return null;
  const [length] = x.shape;
  const steps = sources.dice.pick([1, -1, 2, length - 1, sources.dice.between(-length, length)]);
  return derived(sources, `rotate(${x.text}, ${steps})`, [x], ({ shape, data }) =>
    np.tensor(shape, ([at]) => data[(at + steps + 2 * length) % length]),
  );
};

const polynomial: Move = (x, sources) => {
  const coefficients = [1, -2, 0, 1].slice(sources.dice.between(0, 1));
  const at = (v: number): number => coefficients.reduceRight((total, each) => total * v + each);
  return derived(sources, `polyval(${list(coefficients)}, ${x.text})`, [x], (p) => np.map(p, at), {
    levels: 3,
    bound: 4 * Math.max(1, x.bound) ** 3,
  });
};

const scaled: Move = (x, sources) => {
  const [text, of] = sources.isReal
    ? [`(${x.text} / 3 - 0.25)`, (v: number) => v / 3 - 0.25]
    : [`(1 - ${x.text})`, (v: number) => 1 - v];
  return derived(sources, text, [x], (p) => np.map(p, of), { levels: 1, bound: x.bound + 1 });
};

/** Encrypted in name only. */
const cancelled: Move = (x, sources) =>
  derived(sources, `(0 * ${x.text} + 2)`, [x], (p) => np.map(p, () => 2), { bound: 2 });

const outer: Move = (x, sources) => {
  if (x.shape.length !== 1) return null;
  const y = sources.dice.chance(0.3) ? x : either(sources, [sources.dice.between(1, 5)]);
  if (x.shape[0] * y.shape[0] > 4000) return null;
  const of = (p: Tensor, q: Tensor): Tensor => np.zip({ ...p, shape: [...p.shape, 1] }, q, (a, b) => a * b);
  return derived(sources, `outer(${x.text}, ${y.text})`, [x, y], of, { levels: 1, bound: x.bound * y.bound });
};

const multipliedUp: Move = (x, sources) => {
  const axis = x.shape.findLastIndex((length) => length <= 5);
  if (axis < 0) return null;
  const of = (p: Tensor): Tensor => np.total(p, axis, (values) => values.reduce((a, b) => a * b));
  return derived(sources, `prod(${x.text}, axis: ${axis})`, [x], of, {
    levels: 4,
    bound: Math.max(1, x.bound) ** x.shape[axis],
  });
};

const centred: Move = (x, sources) => {
  if (x.shape.length === 0) return null;
  const axis = sources.dice.between(0, x.shape.length - 1);
  const of = (p: Tensor): Tensor =>
    np.zip(p, { ...np.total(p, axis, np.sumOf), shape: p.shape.with(axis, 1) }, (a, b) => a - b);
  return derived(sources, `(${x.text} - sum(${x.text}, axis: ${axis}, keepdims: 1))`, [x], of, {
    levels: 1,
    bound: x.bound * (x.shape[axis] + 1),
  });
};

const chosen: Move = (x, sources) => {
  const [mask, y] = [sources.data(x.shape.slice(-1)), either(sources, partnerShape(sources.dice, x.shape))];
  const of = (m: Tensor, p: Tensor, q: Tensor): Tensor =>
    np.zip(
      np.zip(m, p, (is, v) => (is > 0 ? v : 0)),
      np.zip(m, q, (is, v) => (is > 0 ? 0 : v)),
      (a, b) => a + b,
    );
  return derived(sources, `where(${mask.text} > 0, ${x.text}, ${y.text})`, [mask, x, y], of, {
    levels: 1,
    bound: 2 * (x.bound + y.bound),
  });
};

const listed: Move = (x, sources) => {
  const { dice } = sources;
  if (x.shape.length === 0) return null;
  const rows = Array.from({ length: dice.between(1, 6) }, () => dice.between(-x.shape[0], x.shape[0] - 1));
  return derived(sources, `${x.text}[${list(rows)}]`, [x], (p) =>
    np.stack(
      rows.map((row) => np.pick(p, [row])),
      0,
    ),
  );
};

/** A call needs its operand in the leading slots of one ciphertext, wherever it lay. */
const called: Move = (x, sources) =>
  x.shape.length < 2 && np.sizeOf(x.shape) <= 512
    ? derived(sources, `negate(${x.text})`, [x], (p) => np.map(p, (v) => -v), { levels: 1 })
    : null;

const grouped: Move = (x, sources) => {
  if (sources.isReal || x.shape.length === 0 || x.shape.length > 2) return null;
  const group = sources.secret(x.shape.slice(0, 1));
  if (group.bound > 3) return null;
  const of = (p: Tensor, { data }: Tensor): Tensor =>
    np.matmul(
      np.tensor([3, data.length], ([row, at]) => Number(data[at] === row)),
      p,
    );
  return derived(sources, `group_sum(${x.text}, ${group.text}, 3)`, [x, group], of, {
    levels: 5,
    bound: x.bound * x.shape[0],
  });
};

const counted: Move = (x, sources) => {
  if (sources.isReal || x.bound > 9 || np.sizeOf(x.shape) > 1100) return null;
  const bins = [(v: number) => v >= -2 && v < 0, (v: number) => v === 0, (v: number) => v >= 1 && v <= 3];
  const of = ({ data }: Tensor): Tensor => np.tensor([3], ([bin]) => data.filter(bins[bin]).length);
  return derived(sources, `histogram(${x.text}, [-2, 0, 1, 3])`, [x], of, {
    levels: 5,
    bound: 2 * np.sizeOf(x.shape),
  });
};

const covaried: Move = (x, sources) => {
  if (!sources.isReal || x.shape.length !== 1) return null;
  const y = sources.secret(x.shape);
  const of = (p: Tensor, q: Tensor): Tensor => {
    const [a, b] = [np.meanOf(p.data), np.meanOf(q.data)];
    return np.total(
      np.zip(p, q, (v, w) => (v - a) * (w - b)),
      null,
      np.meanOf,
    );
  };
  return derived(sources, `covariance(${x.text}, ${y.text})`, [x, y], of, {
    levels: 3,
    bound: 2 * x.bound * y.bound,
  });
};

/** The products of a regression, which have layouts of their own. */
const fromBothSides: Move = (x, sources) => {
  if (x.shape.length !== 2) return null;
  const [rows, columns] = x.shape;
  const back = (p: Tensor, q: Tensor): Tensor => np.matmul(np.transpose(p, [1, 0]), q);
  if (columns <= 40 && sources.dice.chance(0.5))
    return derived(sources, `(${x.text}.T @ ${x.text})`, [x], (p) => back(p, p), {
      levels: 2,
      bound: rows * x.bound ** 2,
    });
  const w = either(sources, [columns]);
  return derived(
    sources,
    `(${x.text}.T @ (${x.text} @ ${w.text}))`,
    [x, w],
    (p, q) => back(p, np.matmul(p, q)),
    {
      levels: 4,
      bound: rows * columns * x.bound ** 2 * w.bound,
    },
  );
};

const rectified: Move = (x, sources) =>
  sources.isReal && x.bound <= 1 && x.depth <= 1
    ? derived(sources, `relu(${x.text})`, [x], (p) => np.map(p, (v) => Math.max(0, v)), { levels: 5 })
    : null;

/** Whole ciphertexts of it hold nothing secret. */
const besideData: Move = (x, sources) => {
  if (x.shape.length === 0 || x.shape.length > 3) return null;
  const parts = sources.dice.chance(0.5) ? [sources.data(x.shape), x] : [x, sources.data(x.shape)];
  const axis = sources.dice.pick([0, x.shape.length]);
  return derived(
    sources,
    `stack(${list(parts.map(({ text }) => text))}, axis: ${axis})`,
    parts,
    (...values) => np.stack(values, axis),
  );
};

export const FUNCTIONS: readonly Move[] = [
  besideData,
  fromBothSides,
  fromBothSides,
  rectified,
  rotated,
  polynomial,
  scaled,
  cancelled,
  outer,
  multipliedUp,
  centred,
  chosen,
  listed,
  called,
  grouped,
  counted,
  covaried,
];
