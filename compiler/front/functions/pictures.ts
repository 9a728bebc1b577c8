import { itemAt, type Node, pairOf } from '../../graph/nodes.ts';
import { shownShape } from '../../graph/shapes.ts';
import { asCount, asIntegers, asNode } from '../arguments.ts';
import { add } from '../builders/arithmetic.ts';
import { reshape } from '../builders/moving.ts';
import { averagePool, convolve, type Sweep } from '../builders/pictures.ts';
import type { Options } from '../options.ts';
import { problem } from '../problems.ts';
import type { Argument, Site } from '../scope.ts';
import { ALL, CKKS, type Family, x } from './entry.ts';

/** One number for height and width, or one for each. */
function asPair(argument: Argument, least: number): [number, number] {
  const sizes = asIntegers(argument, 'one whole number, or two');
  if (sizes.length <= 2 && sizes.every((size) => size >= least && size <= 2 ** 16)) return pairOf(sizes);
  throw problem(
    'value-out-of-range',
    argument.span,
    `Expected one whole number from ${least} up, or one each for height and width, and not ${shownShape(sizes)}.`,
  );
}

function sweepsOf(options: Options, usualStride: [number, number]): Sweep[] {
  const stride = options.stride ? asPair(options.stride, 1) : usualStride;
  const padding = options.padding ? asPair(options.padding, 0) : [0, 0];
  const dilation = options.dilation ? asPair(options.dilation, 1) : [1, 1];
  return [0, 1].map((axis) => ({
    stride: itemAt(stride, axis),
    dilation: itemAt(dilation, axis),
    padding: pairOf([itemAt(padding, axis)]),
  }));
}

/** With the leading axes that it lacks of [batch, channels, height, width]. */
function withFourAxes(site: Site, pictures: Node): Node {
  if (pictures.shape.length >= 2) return reshape(site, pictures, [1, 1, ...pictures.shape].slice(-4));
  throw problem(
    'length-mismatch',
    site.span,
    `${pictures.label} has the shape ${shownShape(pictures.shape)}, and a picture is [channels, height, width]. Give it that shape with reshape.`,
  );
}

export const pictures = {
  conv2d: {
    group: 'Pictures',
    operands: [x, { name: 'kernels', type: 'any' }],
    options: ['bias', 'stride', 'padding', 'dilation', 'groups'],
    schemes: ALL,
    help: 'A convolution of [channels, height, width], or of a batch of those, as in PyTorch.',
    apply(site, args, options) {
      const [given, kernels] = pairOf(args.map(asNode));
      const groups = options.groups ? asCount(options.groups, 'The number of groups', 1, 2 ** 16) : 1;
      const result = convolve(
        site,
        withFourAxes(site, given),
        withFourAxes(site, kernels),
        sweepsOf(options, [1, 1]),
        groups,
      );
      const biased = options.bias
        ? add(site, result, reshape(site, asNode(options.bias), [-1, 1, 1]))
        : result;
      return reshape(
        site,
        biased,
        biased.shape.slice(-Math.max(given.shape.length, kernels.shape.length > 2 ? 3 : 2)),
      );
    },
  },
  avg_pool2d: {
    group: 'Pictures',
    operands: [x, { name: 'size', type: 'integer' }],
    options: ['stride', 'padding'],
    schemes: CKKS,
    help: 'The average of each square of this size, as in PyTorch.',
    apply(site, args, options) {
      const [given, size] = [asNode(itemAt(args, 0)), asPair(itemAt(args, 1), 1)];
      const result = averagePool(
        site,
        withFourAxes(site, given),
        size,
        sweepsOf(options, size),
        () => size[0] * size[1],
      );
      return reshape(site, result, result.shape.slice(-given.shape.length));
    },
  },
} satisfies Family;
