// From the position of a class to its label.
import type { Node } from '../../../graph/nodes.ts';
import { add, binary, multiply } from '../../builders/arithmetic.ts';
import { positionsFrom, reshape } from '../../builders/moving.ts';
import { total } from '../../builders/totals.ts';
import { isStored, type Layer } from '../layer.ts';

export const TEXT_LABELS =
  'gives texts as labels, and an array holds numbers. Leave out `output`, and take argmax(…, axis: 1): the position of the class';

export function labelsAt(layer: Layer, labels: number[], positions: Node): Node {
  const [first = 0, second = first + 1] = labels;
  const step = second - first;
  if (labels.every((label, at) => label === at)) return positions;
  if (labels.every((label, at) => label === first + at * step))
    return add(layer, multiply(layer, positions, layer.scalar(step)), layer.scalar(first));
  const column = reshape(layer, positions, [...positions.shape, 1]);
  const hits = binary(layer, 'equal', column, layer.array(positionsFrom(0, labels.length)));
  return total(layer, 'sum', multiply(layer, hits, layer.array(labels)), { axes: [-1] });
}

/** The first input, a list of labels, at the positions in the second. */
export function lookedUp(layer: Layer): Node {
  const labels = layer.tensor(0);
  if (isStored(labels) && labels.type === 'string') throw layer.refused(TEXT_LABELS);
  if (labels.shape.length !== 1) throw layer.refused('looks up whole rows, and only labels can be looked up');
  return labelsAt(layer, layer.numbers(0), layer.input(1));
}
