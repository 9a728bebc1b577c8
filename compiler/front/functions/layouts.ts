// Layouts written down, as `ringside expand` and requests have them.
import { slotCount } from '../../../formats/parameters/facts.ts';
import { MAX_DEGREE } from '../../../formats/parameters/tables.ts';
import { elementCount } from '../../graph/model.ts';
import { itemAt, type Node, valuesOf, wholeRangeOf } from '../../graph/nodes.ts';
import { uniform } from '../../graph/ranges.ts';
import { hull } from '../../interval.ts';
import { apply } from '../apply.ts';
import { asCount, asData, asInteger, asIntegers, asItems, asNode, wrongType } from '../arguments.ts';
import { gather } from '../builders/moving.ts';
import { withSamples } from '../encryption.ts';
import { asRanges } from '../options.ts';
import { problem } from '../problems.ts';
import type { Argument } from '../scope.ts';
import { ALL, type Family, x } from './entry.ts';

/** Gives each slot and its element. */
function eachPlace(
  argument: Argument,
  limits: { slots: number; elements: number },
  visit: (slot: number, element: number) => void,
): void {
  const runs = asData(argument, 'a list of runs');
  const numbers = valuesOf(runs.data).map(Number);
  if (runs.shape.at(-1) !== 5 || !numbers.every(Number.isInteger))
    throw wrongType(argument, 'rows of [slot, slot step, element, element step, count]');
  for (let first = 0; first < numbers.length; first += 5) {
    const [slot = 0, slotStep = 0, element = 0, elementStep = 0, count = 0] = numbers.slice(first, first + 5);
    const fits = (start: number, step: number, size: number): boolean =>
      [start, start + step * (count - 1)].every((end) => end >= 0 && end < size);
    if (
      count > limits.slots + limits.elements ||
      !fits(slot, slotStep, limits.slots) ||
      !fits(element, elementStep, limits.elements)
    )
      throw problem(
        'value-out-of-range',
        argument.span,
        `Run ${first / 5} leaves the ${limits.slots} slots or the ${limits.elements} elements.`,
      );
    for (let index = 0; index < count; index += 1)
      visit(slot + index * slotStep, element + index * elementStep);
  }
}

function ciphertextsOf(argument: Argument): Node[] {
  return asItems(argument).map((item) => {
    if (item.value.type !== 'call' || item.value.kind !== 'ciphertext')
      throw wrongType(item, 'the result of a call');
    return item.value;
  });
}

const runs = { name: 'runs', type: 'matrix' } as const;

export const layouts = {
  pack: {
    group: 'Arrays',
    operands: [x, runs],
    options: ['length'],
    schemes: ALL,
    help: 'A list with the elements of x in the slots that the runs give.',
    apply(site, args, { length }) {
      const operand = asNode(itemAt(args, 0));
      const slots = length ? asCount(length, 'A length', 1, 2 ** 23) : MAX_DEGREE;
      const index = new Int32Array(slots).fill(-1);
      eachPlace(
        itemAt(args, 1),
        { slots, elements: operand.length },
        (slot, element) => (index[slot] = element),
      );
      const end = length ? slots : index.findLastIndex((element) => element >= 0) + 1;
      return gather(site, operand, index.slice(0, end), [end]);
    },
  },
  unpack: {
    group: 'Arrays',
    operands: [{ name: 'ciphertexts', type: 'any' }, { name: 'shape', type: 'data' }, runs],
    options: ['range', 'padding', 'samples'],
    schemes: ALL,
    help: 'The array that lies in a list of ciphertexts, in the slots that the runs give.',
    apply(site, args, options) {
      const {
        scheme,
        surroundings: { degree },
      } = site.scope;
      if (!degree)
        throw problem(
          'invalid-parameters',
          site.span,
          'unpack counts slots, so the script must set its degree.',
        );
      const [tiles, shape] = [ciphertextsOf(itemAt(args, 0)), asIntegers(itemAt(args, 1), 'a shape')];
      if (shape.some((size) => size < 1)) throw wrongType(itemAt(args, 1), 'a shape');
      site.scope.refuseTooLarge(shape, site.span);
      const [slots, elements] = [slotCount({ scheme, degree }), elementCount(shape)];
      const held = new Int32Array(tiles.length * slots).fill(-1);
      const [index, owners] = [new Int32Array(elements).fill(-1), new Int32Array(elements).fill(-1)];
      // A slot that is named for several elements belongs to the first, and the others are read from that.
      eachPlace(itemAt(args, 2), { slots: held.length, elements }, (slot, element) => {
        if (held[slot] === -1) [held[slot], index[element]] = [element, slot];
        if (owners[element] !== element) owners[element] = held[slot] ?? -1;
      });
      const layout = tiles.map((_, tile) => held.subarray(tile * slots, (tile + 1) * slots));
      const ranges = options.range
        ? asRanges(options.range, shape)
        : uniform(tiles.map(wholeRangeOf).reduce(hull));
      const stored = { layout, padded: options.padding !== undefined && asInteger(options.padding) === 0n };
      const array = apply(site, { op: 'gather', index }, tiles, shape, { ranges, stored });
      const isWhole = owners.every((owner, element) => owner === element || (stored.padded && owner < 0));
      return withSamples(
        isWhole ? array : apply(site, { op: 'gather', index: owners }, [array], shape, { ranges }),
        options,
      );
    },
  },
} satisfies Family;
