// The ways in which a random array program goes on from a value.
import type { Dice } from './random-scripts.ts';
import * as np from './tensors.ts';
import type { Pick, Tensor } from './tensors.ts';

export type Names = ReadonlyMap<string, Tensor>;

export interface Term {
  text: string;
  /** Worked out anew for each call and round. */
  value: (names: Names) => Tensor;
  shape: number[];
  /** Worst cases, which keep a program within what parameters can hold. */
  depth: number;
  bound: number;
}

export interface Sources {
  dice: Dice;
  isReal: boolean;
  shapeOf: (value: Term['value']) => number[];
  data: (shape: number[]) => Term;
  /** An earlier value of that shape, or a new input. */
  secret: (shape: number[]) => Term;
}

/** Null where it does not apply to the value. */
export type Move = (x: Term, sources: Sources) => Term | null;

export const list = (items: readonly (number | string)[]): string => `[${items.join(', ')}]`;

export function derived(
  { shapeOf }: Sources,
  text: string,
  operands: Term[],
  of: (...values: Tensor[]) => Tensor,
  { levels = 0, bound = Math.max(...operands.map((each) => each.bound)) } = {},
): Term {
  const value = (names: Names): Tensor => of(...operands.map((each) => each.value(names)));
  return {
    text,
    value,
    shape: shapeOf(value),
    depth: levels + Math.max(...operands.map((each) => each.depth)),
    bound,
  };
}

export function either(sources: Sources, shape: number[]): Term {
  return sources.dice.chance(0.5) ? sources.secret(shape) : sources.data(shape);
}

function option(dice: Dice, name: string, value: number): string {
  return `${name}${dice.pick([': ', '='])}${value}`;
}

function axisOption(dice: Dice, axis: number, rank: number): string {
  return option(dice, 'axis', dice.chance(0.3) ? axis - rank : axis);
}

/** A shape that broadcasts with this one: shorter, with ones in it, or wider. */
export function partnerShape(dice: Dice, shape: number[]): number[] {
  if (dice.chance(0.35)) return shape;
  const kept = shape
    .slice(dice.between(0, shape.length))
    .map((length) => (length === 1 ? dice.between(1, 3) : dice.chance(0.3) ? 1 : length));
  return kept.length === shape.length && shape.length < 4 && dice.chance(0.2) ? [2, ...kept] : kept;
}

export function arithmetic(x: Term, y: Term, sources: Sources): Term {
  const [a, b] = sources.dice.chance(0.5) ? [x, y] : [y, x];
  const operator = sources.dice.pick(['+', '-', '*', '*']);
  const combine = (p: number, q: number): number =>
    operator === '*' ? p * q : operator === '+' ? p + q : p - q;
  const cost = operator === '*' ? { levels: 1, bound: a.bound * b.bound } : { bound: a.bound + b.bound };
  return derived(sources, `(${a.text} ${operator} ${b.text})`, [a, b], (p, q) => np.zip(p, q, combine), cost);
}

const broadcasting: Move = (x, sources) =>
  arithmetic(x, either(sources, partnerShape(sources.dice, x.shape)), sources);

const squared: Move = (x, sources) =>
  derived(sources, `(${x.text}${sources.dice.pick(['^', '**'])}2)`, [x], (p) => np.map(p, (v) => v * v), {
    levels: 1,
    bound: x.bound ** 2,
  });

const curved: Move = (x, sources) =>
  sources.isReal && x.bound <= 4
    ? derived(sources, `sigmoid(${x.text})`, [x], (p) => np.map(p, (v) => 1 / (1 + Math.exp(-v))), {
        levels: 4,
        bound: 1,
      })
    : null;

const product: Move = (x, sources) => {
  const { dice } = sources;
  if (x.shape.length === 0) return null;
  const onLeft = dice.chance(0.5);
  const count = x.shape.at(onLeft || x.shape.length === 1 ? -1 : -2)!;
  const other = dice.pick([1, 2, 3, 5, 8, Math.min(count, 12)]);
  const batch = x.shape.length > 2 && dice.chance(0.4) ? x.shape.slice(0, -2) : [];
  const y = either(
    sources,
    dice.chance(0.3) ? [count] : [...batch, ...(onLeft ? [count, other] : [other, count])],
  );
  const [a, b] = onLeft ? [x, y] : [y, x];
  const isMatvec = a.shape.length === 2 && b.shape.length === 1 && dice.chance(0.3);
  const text = isMatvec ? `matvec(${a.text}, ${b.text})` : `(${a.text} @ ${b.text})`;
  return derived(sources, text, [a, b], np.matmul, { levels: 2, bound: a.bound * b.bound * count });
};

const transposed: Move = (x, sources) => {
  if (x.shape.length < 2) return null;
  const axes = [...x.shape.keys()];
  const reverses = sources.dice.chance(0.5);
  const order = reverses
    ? axes.toReversed()
    : x.shape.map(() => axes.splice(sources.dice.between(0, axes.length - 1), 1)[0]);
  const text = reverses ? `${x.text}.T` : `transpose(${x.text}, ${list(order)})`;
  return derived(sources, text, [x], (p) => np.transpose(p, order));
};

const reshaped: Move = (x, sources) => {
  const { dice } = sources;
  const shape = [np.sizeOf(x.shape)];
  for (let cuts = dice.between(0, 3); cuts > 0; cuts -= 1) {
    const factor = dice.pick([1, 2, 3, 4, 5, 7, 8, 19, 31].filter((each) => shape[0] % each === 0));
    shape.splice(0, 1, shape[0] / factor, factor);
  }
  const written = dice.chance(0.5) ? shape.with(dice.between(0, shape.length - 1), -1) : shape;
  if (shape.join() === x.shape.join() && shape[0] > 512) return null;
  return derived(sources, `reshape(${x.text}, ${list(written)})`, [x], ({ data }) => ({ shape, data }));
};

const joined: Move = (x, sources) => {
  const { dice } = sources;
  const rank = x.shape.length;
  const stacks = rank === 0 || (rank < 4 && dice.chance(0.4));
  const axis = dice.between(0, stacks ? rank : rank - 1);
  const y = either(sources, stacks || dice.chance(0.4) ? x.shape : x.shape.with(axis, dice.between(1, 3)));
  const parts = dice.pick([
    [x, y],
    [y, x],
    [x, y, x],
  ]);
  const text = `${stacks ? 'stack' : 'concat'}(${list(parts.map((each) => each.text))}, ${axisOption(dice, axis, rank + Number(stacks))})`;
  return derived(sources, text, parts, (...values) => (stacks ? np.stack : np.concat)(values, axis));
};

function randomPick(dice: Dice, length: number): Pick {
  if (dice.chance(0.3)) return dice.between(-length, length - 1);
  const end = (): number | null => (dice.chance(0.5) ? null : dice.between(-length, length + 1));
  const slice = { from: end(), to: end(), by: dice.pick([1, 1, 1, 2, 3, -1]) };
  return np.taken(slice, length).length > 0 ? slice : { from: null, to: null, by: 1 };
}

function pickText(each: Pick): string {
  if (typeof each === 'number') return String(each);
  return each === 'new' ? 'None' : `${each.from ?? ''}:${each.to ?? ''}${each.by === 1 ? '' : `:${each.by}`}`;
}

const indexed: Move = (x, sources) => {
  const { dice } = sources;
  if (x.shape.length === 0) return null;
  const picks = x.shape.slice(0, dice.between(1, x.shape.length)).map((length) => randomPick(dice, length));
  if (x.shape.length < 4 && dice.chance(0.2)) picks.splice(dice.between(0, picks.length), 0, 'new');
  const part = derived(sources, `${x.text}${list(picks.map(pickText))}`, [x], (p) => np.pick(p, picks));
  // All of a list is the list itself, and one that is only encrypted and output must fit one ciphertext.
  return part.shape.join() === x.shape.join() && x.shape.length === 1 && x.shape[0] > 512 ? null : part;
};

const totalled: Move = (x, sources) => {
  const { dice } = sources;
  if (x.shape.length === 0) return null;
  const axis = dice.chance(0.2) ? null : dice.between(0, x.shape.length - 1);
  const count = axis === null ? np.sizeOf(x.shape) : x.shape[axis];
  const kinds = [
    { name: 'sum', of: np.sumOf, levels: 0, bound: x.bound * count },
    { name: 'mean', of: np.meanOf, levels: 1, bound: x.bound },
    { name: 'variance', of: np.varianceOf, levels: 2, bound: 4 * x.bound ** 2 },
  ];
  const kind = sources.isReal ? dice.pick(kinds) : kinds[0];
  const text = `${kind.name}(${x.text}${axis === null ? '' : `, ${axisOption(dice, axis, x.shape.length)}`})`;
  return derived(sources, text, [x], (p) => np.total(p, axis, kind.of), kind);
};

const convolved: Move = (x, sources) => {
  const { dice } = sources;
  if (x.shape.length < 3) return null;
  const [channels, ...sides] = x.shape.slice(-3);
  const [stride, padding] = [dice.between(1, 2), dice.between(0, 1)];
  const window = [channels, ...sides.map((side) => dice.between(1, Math.min(3, side + 2 * padding)))];
  const kernels = (dice.chance(0.1) ? sources.secret : sources.data)([dice.between(1, 3), ...window]);
  const text = `conv2d(${x.text}, ${kernels.text}, ${option(dice, 'stride', stride)}, ${option(dice, 'padding', padding)})`;
  return derived(sources, text, [x, kernels], (p, q) => np.conv2d(p, q, stride, padding), {
    levels: 1,
    bound: x.bound * kernels.bound * np.sizeOf(window),
  });
};

const pooled: Move = (x, sources) => {
  if (!sources.isReal || x.shape.length < 3) return null;
  const size = sources.dice.between(1, Math.min(3, ...x.shape.slice(-2)));
  return derived(sources, `avg_pool2d(${x.text}, ${size})`, [x], (p) => np.averagePool(p, size), {
    levels: 1,
  });
};

const ORDERS: Record<string, (a: number, b: number) => boolean> = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
};

const compared: Move = (x, sources) => {
  if (sources.isReal || x.bound > 9) return null;
  const y = either(sources, partnerShape(sources.dice, x.shape));
  if (y.bound > 9) return null;
  const [operator, holds] = sources.dice.pick(Object.entries(ORDERS));
  const of = (p: Tensor, q: Tensor): Tensor => np.zip(p, q, (a, b) => Number(holds(a, b)));
  return derived(sources, `(${x.text} ${operator} ${y.text})`, [x, y], of, { levels: 5, bound: 1 });
};

/** None of these needs its operand to be secret. */
export const MOVING: readonly Move[] = [transposed, reshaped, indexed, totalled];

export const MOVES: readonly Move[] = [
  ...MOVING,
  ...[broadcasting, product, indexed].flatMap((move) => [move, move]),
  squared,
  curved,
  joined,
  totalled,
  convolved,
  convolved,
  pooled,
  compared,
];
