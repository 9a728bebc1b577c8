// The functions that move values, and products of arrays.
import { mod } from '../../../formats/parameters/integers.ts';
import { itemAt, pairOf } from '../../graph/nodes.ts';
import { asInteger, asIntegers, asItems, asNode, wrongType } from '../arguments.ts';
import { multiply } from '../builders/arithmetic.ts';
import { broadcastTo, concat, gather, reshape, stack, transpose } from '../builders/moving.ts';
import { matmul } from '../builders/products.ts';
import { problem } from '../problems.ts';
import { ALL, type Family, type ScriptFunction, x, y } from './entry.ts';

function joining(join: typeof concat, help: string, aliases?: string[]): ScriptFunction {
  const apply: ScriptFunction['apply'] = (site, args, { axis }) =>
    join(site, asItems(itemAt(args, 0)).map(asNode), axis ? Number(asInteger(axis)) : 0);
  return {
    group: 'Arrays',
    operands: [{ name: 'arrays', type: 'any' }],
    options: ['axis'],
    schemes: ALL,
    help,
    aliases,
    apply,
  };
}

export const arrays = {
  rotate: {
    group: 'Vectors',
    operands: [x, { name: 'steps', type: 'integer' }],
    schemes: ALL,
    help: 'Turn to the left, within the length of x.',
    apply(site, args) {
      const operand = asNode(itemAt(args, 0));
      const { length, shape } = operand;
      const steps = Number(mod(asInteger(itemAt(args, 1)), BigInt(length)));
      return gather(
        site,
        operand,
        new Int32Array(length).map((_, element) => (element + steps) % length),
        shape,
      );
    },
  },
  matvec: {
    group: 'Vectors',
    operands: [{ name: 'matrix', type: 'matrix' }, x],
    schemes: ALL,
    help: 'A matrix times a vector.',
    apply(site, args) {
      const [matrix, vector] = pairOf(args.map(asNode));
      const [rows, columns = 0] = matrix.shape;
      if (matrix.shape.length !== 2) throw wrongType(itemAt(args, 0), 'a matrix, such as [[1, 2], [3, 4]]');
      if (vector.length === 1)
        return matmul(site, matrix, broadcastTo(site, reshape(site, vector, [1]), [columns]));
      if (vector.shape.length > 1 || vector.length === columns) return matmul(site, matrix, vector);
      const hint = rows === vector.length ? ` It has ${rows} rows, so it may be transposed.` : '';
      throw problem(
        'length-mismatch',
        site.span,
        `The matrix has ${columns} columns, and ${vector.label} has ${vector.length} values.${hint}`,
      );
    },
  },
  matmul: {
    group: 'Arrays',
    operands: [x, y],
    schemes: ALL,
    help: 'The matrix product, `x @ y`. Either side or both may be secret.',
    apply: (site, args) => matmul(site, ...pairOf(args.map(asNode))),
  },
  outer: {
    group: 'Arrays',
    operands: [x, y],
    schemes: ALL,
    help: 'Each value of x times each value of y, as a matrix.',
    apply(site, args) {
      const [a, b] = pairOf(args.map(asNode));
      return multiply(site, reshape(site, a, [-1, 1]), reshape(site, b, [1, -1]));
    },
  },
  reshape: {
    group: 'Arrays',
    operands: [x, { name: 'shape', type: 'data' }],
    schemes: ALL,
    help: 'The same values in another shape. One size may be -1, for what is left.',
    apply: (site, args) =>
      reshape(site, asNode(itemAt(args, 0)), asIntegers(itemAt(args, 1), 'a shape, such as [3, 4]')),
  },
  flatten: {
    group: 'Arrays',
    operands: [x],
    schemes: ALL,
    aliases: ['ravel'],
    help: 'The values as one list, row by row.',
    apply: (site, args) => reshape(site, asNode(itemAt(args, 0)), [-1]),
  },
  transpose: {
    group: 'Arrays',
    operands: [x, { name: 'axes', type: 'data', optional: true }],
    schemes: ALL,
    aliases: ['permute'],
    help: 'The axes in reverse, as `x.T`, or in the order of a list.',
    apply: (site, args) =>
      transpose(site, asNode(itemAt(args, 0)), args[1] && asIntegers(args[1], 'a list of axes')),
  },
  concat: joining(concat, 'A list of arrays, joined along an axis.', ['concatenate', 'cat']),
  stack: joining(stack, 'A list of arrays, joined along a new axis.'),
} satisfies Family;
