import type { TotalKind } from '../../graph/model.ts';
import { itemAt, type Node, pairOf } from '../../graph/nodes.ts';
import { sparseMatrix } from '../../graph/sparse.ts';
import { asInteger, asIntegers, asNode } from '../arguments.ts';
import { binary, curve, multiply } from '../builders/arithmetic.ts';
import { axisOf, reshape, transpose } from '../builders/moving.ts';
import { linear, matmul } from '../builders/products.ts';
import { type Axes, mean, product, softmax, total } from '../builders/totals.ts';
import type { Options } from '../options.ts';
import { problem } from '../problems.ts';
import type { Site } from '../scope.ts';
import { ALL, CKKS, type Family, type ScriptFunction, x, y } from './entry.ts';

function axesOf({ axis, keepdims }: Options): Axes {
  return {
    axes: axis && asIntegers(axis, 'an axis, counted from 0'),
    keep: keepdims && asInteger(keepdims) !== 0n,
  };
}

/** Its matrix grows with the square of this. */
const LONGEST_RUN = 2048;

type Reduce = (site: Site, x: Node, axes: Axes) => Node;

function reduction(
  schemes: ScriptFunction['schemes'],
  help: string,
  reduce: Reduce | TotalKind,
  aliases?: string[],
): ScriptFunction {
  const apply: ScriptFunction['apply'] = (site, args, options) => {
    const [operand, axes] = [asNode(itemAt(args, 0)), axesOf(options)];
    return typeof reduce === 'string' ? total(site, reduce, operand, axes) : reduce(site, operand, axes);
  };
  return { group: 'Totals', operands: [x], options: ['axis', 'keepdims'], schemes, help, aliases, apply };
}

function extreme(op: 'max' | 'min', help: string): ScriptFunction {
  const apply: ScriptFunction['apply'] = (site, args, options) => {
    if (args.length === 1) return total(site, op, asNode(itemAt(args, 0)), axesOf(options));
    if (options.axis)
      throw problem('wrong-type', site.span, `${op} takes a second array or an axis, and not both.`);
    return binary(site, op, ...pairOf(args.map(asNode)));
  };
  const operands = [x, { ...y, optional: true }];
  return {
    group: 'Comparisons',
    operands,
    options: ['axis', 'keepdims'],
    schemes: CKKS,
    aliases: [`${op}imum`],
    help,
    apply,
  };
}

export const totals = {
  sum: reduction(ALL, 'The total of the values.', 'sum'),
  dot: {
    group: 'Totals',
    operands: [x, y],
    schemes: ALL,
    help: 'The total of the products. Of matrices, `x @ y`.',
    apply(site, args) {
      const [a, b] = pairOf(args.map(asNode));
      if (Math.max(a.shape.length, b.shape.length) <= 1) return total(site, 'sum', multiply(site, a, b));
      return a.shape.length === 0 || b.shape.length === 0 ? multiply(site, a, b) : matmul(site, a, b);
    },
  },
  mean: reduction(CKKS, 'The average of the values.', mean, ['average']),
  variance: reduction(CKKS, 'The mean squared distance from the mean.', 'variance', ['var']),
  std: reduction(CKKS, 'The standard deviation: the root of the variance.', (site, operand, axes) =>
    curve(site, 'sqrt', total(site, 'variance', operand, axes)),
  ),
  prod: reduction(ALL, 'The product of the values.', product),
  cumsum: {
    group: 'Totals',
    operands: [x],
    options: ['axis'],
    schemes: ALL,
    help: 'The running total.',
    apply(site, args, { axis }) {
      const given = asNode(itemAt(args, 0));
      const operand = axis ? given : reshape(site, given, [-1]);
      const along = axisOf(site, operand, axis ? Number(asInteger(axis)) : 0);
      const order = [...operand.shape.keys()].with(along, operand.shape.length - 1).with(-1, along);
      const [turned, count] = [transpose(site, operand, order), itemAt(operand.shape, along)];
      if (count > LONGEST_RUN)
        throw problem(
          'limit',
          site.span,
          `A running total takes up to ${LONGEST_RUN} values, and this has ${count}.`,
        );
      const matrix = sparseMatrix(count, count, (row, put) => {
        for (let column = 0; column <= row; column += 1) put(column, 1n);
      });
      return transpose(site, linear(site, turned, matrix, turned.shape), order);
    },
  },
  max: extreme('max', 'The largest of up to 64 secret values, or the larger of two arrays, value by value.'),
  min: extreme(
    'min',
    'The smallest of up to 64 secret values, or the smaller of two arrays, value by value.',
  ),
  argmax: { ...reduction(CKKS, 'The position of the largest value.', 'argmax'), group: 'Comparisons' },
  argmin: { ...reduction(CKKS, 'The position of the smallest value.', 'argmin'), group: 'Comparisons' },
  softmax: {
    group: 'Client',
    operands: [x],
    options: ['axis'],
    schemes: CKKS,
    help: 'Scores as probabilities, along the last axis. Cheap only after `reveal`.',
    apply(site, args, options) {
      const operand = asNode(itemAt(args, 0));
      return softmax(site, operand, axesOf(options).axes ?? (operand.shape.length > 0 ? [-1] : undefined));
    },
  },
} satisfies Family;
