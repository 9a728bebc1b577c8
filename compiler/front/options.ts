import { listed, nearest, shown } from '../../formats/common/words.ts';
import { MAX_DEGREE } from '../../formats/parameters/tables.ts';
import type { Ranges, Shape } from '../graph/model.ts';
import { type CallOptions, type DataNode, pairOf, valuesOf } from '../graph/nodes.ts';
import { shortened } from '../graph/ranges.ts';
import { broadcastIndex, broadcastShape, sameShape, shownShape } from '../graph/shapes.ts';
import type { OptionName } from '../operations.ts';
import type { CallExpression } from '../syntax/tree.ts';
import {
  asCount,
  asData,
  asInteger,
  asItems,
  asOneOf,
  asScale,
  type Evaluate,
  wrongType,
} from './arguments.ts';
import { problem, replacement } from './problems.ts';
import type { Argument } from './scope.ts';

/** The named arguments of a call. */
export type Options<Name extends string = OptionName> = Partial<Record<Name, Argument>>;

/** One that is `None` counts as left out. */
export function readOptions<Name extends string>(
  call: CallExpression,
  allowed: readonly Name[],
  evaluate: Evaluate,
): Options<Name> {
  const options: Options<Name> = {};
  for (const { name, value, span } of call.options) {
    const known = allowed.find((each) => each === name);
    if (known === undefined) {
      const guess = nearest(name, allowed);
      const fixes = guess
        ? [replacement(`Change to ${guess}`, { ...span, end: span.start + name.length }, guess)]
        : [];
      throw problem(
        'unknown-name',
        span,
        `${call.name} has no option "${name}". It takes ${listed(allowed) || 'none'}.`,
        fixes,
      );
    }
    if (known in options) throw problem('syntax', span, `The option ${name} is given twice.`);
    if (value.kind !== 'name' || value.name !== 'None') options[known] = evaluate(value);
  }
  return options;
}

function endOf(end: DataNode, shape: Shape, { span }: Argument): Float64Array {
  if (!sameShape(broadcastShape(end.shape, shape) ?? [-1], shape)) {
    const message = `This range has ends of shape ${shownShape(end.shape)}, and the values have the shape ${shownShape(shape)}. Each end is one number, or one for each column.`;
    throw problem('length-mismatch', span, message);
  }
  const values = valuesOf(end.data);
  return Float64Array.from(broadcastIndex(end.shape, shape), (at) => Number(values[at]));
}

/** `[low, high]`, whose ends broadcast to `shape`. */
export function asRanges(argument: Argument, shape: Shape): Ranges {
  const wanted = 'a range of two numbers, such as [0, 100]';
  const { value } = argument;
  if (value.type === 'items' ? value.items.length !== 2 : value.type !== 'data' || value.shape[0] !== 2)
    throw wrongType(argument, wanted);
  const ends = pairOf(asItems(argument).map((end) => asData(end, wanted)));
  const axes = Math.max(ends[0].shape.length, ends[1].shape.length);
  const trailing = axes > shape.length ? shape : shape.slice(shape.length - axes);
  const [low, high] = pairOf(ends.map((end) => endOf(end, trailing, argument)));
  const wrong = low.findIndex((end, index) => end > (high[index] ?? 0));
  if (wrong < 0) return shortened({ low, high }, trailing);
  const [from = 0, to = 0] = [low[wrong], high[wrong]];
  const fixes = axes === 0 ? [replacement('Swap the ends', argument.span, `[${to}, ${from}]`)] : [];
  throw problem(
    'value-out-of-range',
    argument.span,
    `A range runs from low to high, and ${shown(from)} is above ${shown(to)}.`,
    fixes,
  );
}

/** The options of a SEAL call. `shape` is what its range is for, or null to leave that out. */
export function callOptions(
  { scale, level, length, holds, range }: Options,
  shape: Shape | null,
): CallOptions {
  scale?.scope.requireScheme('The option scale', ['ckks'], scale.span);
  return {
    scale: scale && asScale(scale),
    level: level && Number(asInteger(level)),
    length: length && asCount(length, 'A length', 1, MAX_DEGREE),
    holds: holds && asOneOf(holds, ['list', 'number', 'polynomial']),
    ...(range && shape && { range: asRanges(range, shape), rangeSpan: range.span }),
  };
}
