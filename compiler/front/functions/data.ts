// The functions that make data.
import { LIMITS } from '../../../formats/common/limits.ts';
import type { Scalar } from '../../../formats/common/values.ts';
import { add, divide, multiply, subtract } from '../../clear/scalar.ts';
import { elementCount, type Shape } from '../../graph/model.ts';
import { type DataNode, itemAt, pairOf } from '../../graph/nodes.ts';
import { MOST_AXES, shownShape } from '../../graph/shapes.ts';
import { constant, number } from '../apply.ts';
import { asCount, asData, asIntegers, asNode, asNumber, asText, wrongType } from '../arguments.ts';
import { problem } from '../problems.ts';
import type { Argument, Site } from '../scope.ts';
import { ALL, count, type Family, x } from './entry.ts';

function asShape(argument: Argument): Shape {
  const shape = asIntegers(argument, 'a shape, such as 8 or [3, 4]');
  if (shape.length > MOST_AXES || shape.some((size) => size < 1))
    throw problem(
      'value-out-of-range',
      argument.span,
      `A shape has up to ${MOST_AXES} sizes of at least 1, and ${shownShape(shape)} is none.`,
    );
  argument.scope.refuseTooLarge(shape, argument.span);
  return shape;
}

function filled({ scope, span }: Site, value: Scalar, shape: Shape): DataNode {
  const values = Array.from({ length: elementCount(shape) }, () => value);
  return scope.data({ kind: 'list', values, origin: { kind: 'fill' } }, span, { shape });
}

/** Python's `range`, from one to three arguments. */
export function progressionOf(args: readonly Argument[]): { count: number; at: (index: number) => Scalar } {
  const [from = 0n, to = 0n, step = 1n] = (args.length === 1 ? [0n as Scalar] : []).concat(
    args.map(asNumber),
  );
  if (Number(step) === 0)
    throw problem('value-out-of-range', itemAt(args, 2).span, 'A step of 0 never gets to the end.');
  const length = Math.max(0, Math.ceil(Number(divide(subtract(to, from), step))));
  return { count: length, at: (index) => add(from, multiply(step, BigInt(index))) };
}

const shape = { name: 'shape', type: 'data' } as const;

export const data = {
  linspace: {
    group: 'Data',
    operands: [{ name: 'from', type: 'number' }, { name: 'to', type: 'number' }, count],
    schemes: ALL,
    help: 'Evenly spaced numbers, both ends included.',
    apply({ scope, span }, args) {
      const [from, to] = pairOf(args.slice(0, 2).map(asNumber));
      const length = asCount(itemAt(args, 2), 'The number of values', 1, LIMITS.arrayLength);
      const [width, gaps] = [subtract(to, from), BigInt(Math.max(1, length - 1))];
      const exact = (index: number): Scalar => add(from, divide(multiply(width, BigInt(index)), gaps));
      const float = (index: number): number => Number(from) + (Number(width) * index) / Number(gaps);
      const values = Array.from({ length }, (_, index) =>
        scope.scheme === 'ckks' ? float(index) : exact(index),
      );
      if (length > 1) values[length - 1] = scope.scheme === 'ckks' ? Number(to) : to;
      return scope.data(
        { kind: 'list', values, origin: { kind: 'linspace', from: Number(from), to: Number(to) } },
        span,
      );
    },
  },
  fill: {
    group: 'Data',
    operands: [{ name: 'value', type: 'number' }, count],
    schemes: ALL,
    help: 'A list of one number, repeated.',
    apply: (site, args) => filled(site, asNumber(itemAt(args, 0)), asShape(itemAt(args, 1))),
  },
  zeros: {
    group: 'Data',
    operands: [shape],
    schemes: ALL,
    help: 'An array of zeros.',
    apply: (site, args) => filled(site, 0n, asShape(itemAt(args, 0))),
  },
  ones: {
    group: 'Data',
    operands: [shape],
    schemes: ALL,
    help: 'An array of ones.',
    apply: (site, args) => filled(site, 1n, asShape(itemAt(args, 0))),
  },
  eye: {
    group: 'Data',
    operands: [count],
    schemes: ALL,
    aliases: ['identity'],
    help: 'The identity matrix.',
    apply(site, args) {
      const size = asCount(itemAt(args, 0), 'The size', 1, Math.floor(Math.sqrt(LIMITS.arrayLength)));
      return constant(
        site,
        Array.from({ length: size * size }, (_, at) => BigInt(at % (size + 1) === 0)),
        [size, size],
      );
    },
  },
  arange: {
    group: 'Data',
    operands: [
      { name: 'end', type: 'number' },
      { name: 'stop', type: 'number', optional: true },
      { name: 'step', type: 'number', optional: true },
    ],
    schemes: ALL,
    aliases: ['range'],
    help: 'The numbers from 0 up to before the end, or as in `arange(2, 10, 3)`.',
    apply(site, args) {
      const { count: length, at } = progressionOf(args);
      site.scope.refuseTooLarge([length], site.span);
      return constant(
        site,
        Array.from({ length }, (_, index) => at(index)),
        [length],
      );
    },
  },
  len: {
    group: 'Data',
    operands: [x],
    schemes: ALL,
    help: 'The size of the first axis.',
    apply(site, args) {
      const list = itemAt(args, 0);
      const length = list.value.type === 'items' ? list.value.items.length : asNode(list).shape[0];
      if (length === undefined) throw wrongType(list, 'a list or an array');
      return number(site, BigInt(length));
    },
  },
  shape: {
    group: 'Data',
    operands: [x],
    schemes: ALL,
    help: 'The size of each axis. Also `x.shape`.',
    apply: (site, args) =>
      constant(site, asNode(itemAt(args, 0)).shape.map(BigInt), [asNode(itemAt(args, 0)).shape.length]),
  },
  size: {
    group: 'Data',
    operands: [x],
    schemes: ALL,
    help: 'The number of values. Also `x.size`.',
    apply: (site, args) => number(site, BigInt(asNode(itemAt(args, 0)).length)),
  },
  residue: {
    group: 'Data',
    operands: [{ name: 'data', type: 'data' }],
    schemes: ['bfv', 'bgv'],
    help: 'Data modulo the plain modulus: what is computed from it is meant to wrap.',
    apply({ scope, span }, args) {
      scope.requireScheme('residue', ['bfv', 'bgv'], span);
      const given = asData(itemAt(args, 0));
      return scope.data(given.data, span, { shape: given.shape, wraps: true });
    },
  },
  text: {
    group: 'Data',
    operands: [{ name: 'text', type: 'string' }],
    schemes: ALL,
    help: 'The Unicode number of each character.',
    apply({ scope, span }, args) {
      const text = asText(itemAt(args, 0)).normalize('NFC');
      const values = Array.from(text, (letter) => BigInt(letter.codePointAt(0) ?? 0));
      return scope.data({ kind: 'list', values, origin: { kind: 'text', text } }, span, {
        view: { kind: 'text' },
      });
    },
  },
} satisfies Family;
