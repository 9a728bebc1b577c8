import { type Fix, Problem, type Span } from '../../formats/common/diagnostic.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { shown, shownRange } from '../../formats/common/words.ts';
import { hull, hullOf, roundedOutward } from '../interval.ts';
import { printList } from '../syntax/print.ts';
import { type Assumed, itemAt, type Node } from './nodes.ts';
import { firstOutside, rangeAt } from './ranges.ts';
import { shownIndex } from './shapes.ts';

/** Says which value lies outside a range that was promised for it, or that its samples gave. */
export function checkWithin(
  values: readonly Scalar[],
  assumed: Assumed,
  { label, shape }: Pick<Node, 'label' | 'shape'>,
  span: Span,
): void {
  const index = firstOutside(values, assumed.ranges);
  if (index < 0) return;
  const range = rangeAt(assumed.ranges, index);
  const place = values.length === 1 ? '' : ` at index ${shape.length > 1 ? shownIndex(index, shape) : index}`;
  const facts = `${label} holds ${shown(itemAt(values, index))}${place}, outside`;
  if (assumed.from === 'samples') {
    const message = `${facts} ${shownRange(range)}, the range that the samples give it with a margin. Parameters and approximations only serve that range: add inputs like this one to the samples, or mend the data.`;
    throw new Problem('value-out-of-range', message, { span });
  }
  const isOne = assumed.ranges.low.length === 1;
  const wider = printList(
    hull(range, roundedOutward(hullOf(isOne ? values : [itemAt(values, index)]), false)),
  );
  const message = `${facts} its range ${shownRange(range)}. Parameters and approximations only serve that range: widen it to ${wider}, or mend the data.`;
  const edits =
    assumed.span && isOne ? [{ start: assumed.span.start, end: assumed.span.end, text: wider }] : [];
  const fixes: Fix[] = edits.length > 0 ? [{ title: `Widen the range to ${wider}`, edits }] : [];
  throw new Problem('value-out-of-range', message, { span, fixes });
}
