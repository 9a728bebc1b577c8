// NumPy's indexing: whole numbers, slices, new axes and one list of positions.
import { counted, shown } from '../../formats/common/words.ts';
import { itemAt, type Node } from '../graph/nodes.ts';
import { shownShape, stridedIndex, stridesOf } from '../graph/shapes.ts';
import { quote } from '../syntax/print.ts';
import type { Expression, Index } from '../syntax/tree.ts';
import { asInteger, asIntegers, asNode, type Evaluate, wrongType } from './arguments.ts';
import { gather, take } from './builders/moving.ts';
import { problem } from './problems.ts';
import type { Argument, Site, Value } from './scope.ts';

/** What an index keeps of an axis. */
interface Kept {
  first: number;
  step: number;
  /** Null where the axis goes. */
  count: number | null;
  positions?: number[];
}

function positionIn(size: number, index: bigint | number, { span }: Site, label: string): number {
  if (index >= -size && index < size) return (Number(index) + size) % size;
  throw problem(
    'value-out-of-range',
    span,
    `There is no index ${shown(index)}: the indices of ${label} run from 0 to ${size - 1}.`,
  );
}

function ofPosition(size: number, position: Argument, label: string): Kept {
  if (position.value.type === 'text')
    throw problem(
      'wrong-type',
      position.span,
      `A table's columns have positions, as in ${label}[:, 0]. To read one by its name, write column("file.csv", ${quote(position.value.text)}).`,
    );
  const node = asNode(position);
  const isMask = position.expression.kind === 'binary' && /[<>=]/.test(position.expression.operator);
  if (isMask && node.shape.length > 0)
    throw problem(
      'wrong-type',
      position.span,
      'An index cannot be a condition. Multiply by the condition, as in sum(x * (x > 0)).',
    );
  if (node.type !== 'data')
    throw wrongType(position, 'a cleartext index (for a secret one, write lookup(values, i))');
  if (node.shape.length === 0)
    return { first: positionIn(size, asInteger(position), position, label), step: 0, count: null };
  return {
    first: 0,
    step: 1,
    count: size,
    positions: asIntegers(position).map((each) => positionIn(size, each, position, label)),
  };
}

function ofSlice(
  size: number,
  { from, to, step: stride, span }: Index & { kind: 'slice' },
  evaluate: Evaluate,
): Kept {
  const read = (expression: Expression): number => Number(asInteger(evaluate(expression)));
  const step = stride ? read(stride) : 1;
  const [least, most] = step > 0 ? [0, size] : [-1, size - 1];
  const clamped = (end: number): number => Math.min(most, Math.max(least, end < 0 ? end + size : end));
  const [start, stop] = step > 0 ? [least, most] : [most, least];
  const first = from ? clamped(read(from)) : start;
  const count = Math.ceil(((to ? clamped(read(to)) : stop) - first) / step);
  if (step !== 0 && count > 0) return { first, step, count };
  throw problem(
    'value-out-of-range',
    span,
    `This slice holds none of the ${counted(size, 'value')}. A slice counts from 0 and leaves out its end, as in x[0:8].`,
  );
}

/** With a whole slice for each axis that the indices pass over. */
function spelledOut({ span }: Site, x: Node, indices: readonly Index[]): Index[] {
  const missing = x.shape.length - indices.filter(({ kind }) => kind === 'at' || kind === 'slice').length;
  if (missing < 0 || indices.filter(({ kind }) => kind === 'ellipsis').length > 1)
    throw problem(
      'length-mismatch',
      span,
      `${x.label} has the shape ${shownShape(x.shape)}, so it takes at most ${counted(x.shape.length, 'index')}.`.replace(
        'indexs',
        'indices',
      ),
    );
  const whole = Array.from({ length: missing }, (): Index => ({
    kind: 'slice',
    from: null,
    to: null,
    step: null,
    span,
  }));
  const place = indices.findIndex(({ kind }) => kind === 'ellipsis');
  return place < 0 ? [...indices, ...whole] : indices.toSpliced(place, 1, ...whole);
}

function indexed(site: Site, x: Node, indices: readonly Index[], evaluate: Evaluate): Node {
  const strides = stridesOf(x.shape);
  let axis = -1;
  const axes = spelledOut(site, x, indices).map((index) => {
    if (index.kind !== 'at' && index.kind !== 'slice') return { first: 0, step: 0, count: 1, stride: 0 };
    const size = itemAt(x.shape, (axis += 1));
    const kept =
      index.kind === 'at' ? ofPosition(size, evaluate(index.value), x.label) : ofSlice(size, index, evaluate);
    return { ...kept, stride: itemAt(strides, axis) };
  });
  const left: (Kept & { stride: number })[] = axes.filter(({ count }) => count !== null);
  const shape = left.map(({ count }) => count ?? 1);
  const offset = axes.reduce((sum, { first, stride }) => sum + first * stride, 0);
  const view = gather(
    site,
    x,
    stridedIndex(
      shape,
      left.map(({ step, stride }) => step * stride),
      offset,
    ),
    shape,
  );
  const [list, another] = left.filter(({ positions }) => positions);
  if (!list?.positions) return view;
  if (another || (left.length < axes.length && left.indexOf(list) > 0))
    throw problem(
      'wrong-type',
      site.span,
      'Beside a list of positions, index the other axes in a step of their own, as in x[[0, 2]][:, 1].',
    );
  return take(site, view, left.indexOf(list), list.positions);
}

export function checkIndex(
  site: Site,
  operand: Argument,
  indices: readonly Index[],
  evaluate: Evaluate,
): Value {
  const [only] = indices;
  const single = indices.length === 1 && only?.kind === 'at' ? only.value : null;
  if (single && operand.value.type === 'items') {
    const { items } = operand.value;
    const position = evaluate(single);
    return itemAt(
      items,
      positionIn(items.length, asInteger(position), position, site.scope.labelOf(operand.span)),
    ).value;
  }
  const x = asNode(operand);
  if (!single || x.shape.length > 0) return indexed(site, x, indices, evaluate);
  // A single number is also a list of one.
  ofPosition(1, evaluate(single), x.label);
  return x;
}
