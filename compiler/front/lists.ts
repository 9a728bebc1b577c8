import type { Scalar } from '../../formats/common/values.ts';
import { negate } from '../clear/scalar.ts';
import { type DataNode, itemAt, valuesOf } from '../graph/nodes.ts';
import { MOST_AXES, sameShape, shownShape } from '../graph/shapes.ts';
import type { Expression } from '../syntax/tree.ts';
import { constant } from './apply.ts';
import type { Evaluate } from './arguments.ts';
import { problem } from './problems.ts';
import type { Argument, Site, Value } from './scope.ts';

/** Long lists are mostly literals, which need none of the machinery of a node. */
function literal(item: Expression): Scalar | null {
  if (item.kind === 'number') return item.value;
  return item.kind === 'negate' && item.operand.kind === 'number' ? negate(item.operand.value) : null;
}

function isData(item: Argument): item is Argument & { value: DataNode } {
  return item.value.type === 'data';
}

/** Typed rows of different lengths are a slip, unless a function takes them one by one. */
export function refuseRagged({ value, expression }: Argument): void {
  if (value.type !== 'items' || expression.kind !== 'list' || !value.items.every(isData)) return;
  if (!expression.items.every((item) => item.kind === 'list' || literal(item) !== null)) return;
  const { shape } = itemAt(value.items, 0).value;
  const odd = value.items.find((item) => !sameShape(item.value.shape, shape));
  if (!odd) return;
  if (odd.value.shape.length !== shape.length)
    throw problem('wrong-type', expression.span, 'A list holds numbers only, or rows only.');
  const [own, first] = [odd.value.shape, shape].map((each) =>
    each.length === 1 ? `${each[0]} values` : `the shape ${shownShape(each)}`,
  );
  throw problem('length-mismatch', odd.span, `This row has ${own}, and the first has ${first}.`);
}

/** Data of one shape makes an array. Anything else stays a list of items, until one array is asked for. */
export function checkList(site: Site, expressions: readonly Expression[], evaluate: Evaluate): Value {
  const numbers = expressions.map(literal);
  if (numbers.every((each) => each !== null)) return constant(site, numbers, [numbers.length]);
  const items = expressions.map(evaluate);
  if (!items.every(isData)) return { type: 'items', items };
  const { shape } = itemAt(items, 0).value;
  if (
    shape.length === MOST_AXES ||
    items.some(({ value }) => !sameShape(value.shape, shape) || value.skipped?.rows.length)
  )
    return { type: 'items', items };
  return constant(
    site,
    items.flatMap(({ value }) => valuesOf(value.data)),
    [items.length, ...shape],
  );
}
