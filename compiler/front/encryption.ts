// `encode` and `encrypt`: where a script's inputs, and their ranges, come from.
import type { Interval } from '../../formats/common/values.ts';
import type { Ranges } from '../graph/model.ts';
import { type CallNode, type CallOptions, isClient, type Node, rangeOf, valuesOf } from '../graph/nodes.ts';
import { hullOfRanges, rangesBy, uniform } from '../graph/ranges.ts';
import { readSampled } from '../graph/sampled.ts';
import { contains, hull, hullOf, roundedOutward } from '../interval.ts';
import type { OperationName } from '../operations.ts';
import type { Data } from '../program.ts';
import { asData, asFileName, asNode, kindOf, wrongType } from './arguments.ts';
import { checkDeclared, encodeData, shapeWith } from './inputs.ts';
import { callOptions, type Options } from './options.ts';
import { problem } from './problems.ts';
import { refuseRevealed } from './revealed.ts';
import type { Argument, Site } from './scope.ts';

/** `encode` of what `decode` gave: the numbers are only known in the run. */
function encodeDecoded({ scope, span }: Site, node: Node, options: CallOptions): CallNode {
  const { pad, encoding } = node;
  const length = options.length ?? node.length;
  const extent = {
    shape: shapeWith(node, length),
    length,
    pad,
    ranges: options.range ?? uniform(rangeOf(node)),
  };
  return scope.call({
    ...extent,
    type: 'call',
    op: 'encode',
    kind: 'plaintext',
    operands: [node],
    encoding,
    options,
    span,
  });
}

function encode(
  site: Site,
  op: OperationName,
  node: Node,
  argument: Argument,
  options: CallOptions,
): CallNode {
  if (op === 'encode' && kindOf(node) === 'cleartext') return encodeDecoded(site, node, options);
  if (node.type !== 'data') throw wrongType({ ...argument, value: node }, 'numbers');
  return encodeData(site, op, node, options, argument.span);
}

export function checkEncode(site: Site, op: OperationName, argument: Argument, given: Options): CallNode {
  const node = asNode(argument);
  return encode(site, op, node, argument, callOptions(given, node.shape));
}

/** Pixels and plain letters have a range of their own, which says nothing about the data. */
export function naturalRange(data: Data): Interval | null {
  const origin = data.kind === 'list' ? data.origin?.kind : undefined;
  if (origin === 'image') return [0, 255];
  return origin === 'text' && contains([0, 127], hullOf(valuesOf(data))) ? [0, 127] : null;
}

/** The data's own bounds, rounded outward: the compiler must not lean on its values. A table has them by column. */
function inferredRanges(data: Data, whole: boolean): Ranges {
  const natural = naturalRange(data);
  if (natural) return uniform(natural);
  const columns = data.kind === 'list' && data.origin?.kind === 'table' ? data.origin.columns.length : 1;
  const values = valuesOf(data);
  const column = (first: number): typeof values =>
    Array.from({ length: values.length / columns }, (_, row) => values[row * columns + first] ?? 0);
  return rangesBy(columns, (index) => roundedOutward(hullOf(columns === 1 ? values : column(index)), whole));
}

function plaintextFor(site: Site, node: Node, argument: Argument, options: CallOptions): CallNode {
  if (isClient(node)) refuseRevealed(node, argument.span, 'encrypt is a call of SEAL');
  if (node.type === 'formula' || kindOf(node) === 'ciphertext')
    throw wrongType({ ...argument, value: node }, 'numbers or a plaintext');
  // BFV and BGV plaintexts have no level: there it is the ciphertext that is switched down.
  if (node.type === 'data' || node.kind === 'cleartext')
    return encode(site, 'encode', node, argument, {
      ...options,
      level: site.scope.scheme === 'ckks' ? options.level : undefined,
    });
  if (options.scale !== undefined)
    throw problem(
      'wrong-type',
      argument.span,
      'A plaintext has its scale already. Give the scale to encode.',
    );
  if (node.data) checkDeclared(node.data, options, node, argument.span);
  return node;
}

/** `samples` are example inputs, or the name of a file with the ranges that they gave. */
export function withSamples<Input extends Node>(input: Input, { samples, range }: Options): Input {
  if (!samples) return input;
  const { scope, span, value } = samples;
  const name = value.type === 'text' ? asFileName(samples) : null;
  const given =
    name === null
      ? { ...asData(samples, 'example inputs, as cleartext'), span }
      : readSampled(scope.file(name, span), name);
  scope.sampler.start(input, given, range !== undefined);
  return input;
}

export function checkEncrypt(site: Site, op: OperationName, argument: Argument, given: Options): CallNode {
  const node = asNode(argument);
  const options = callOptions(given, node.shape);
  const plain = plaintextFor(site, node, argument, options);
  const { data, encoding } = plain;
  const ranges =
    options.range ??
    plain.options.range ??
    (data ? inferredRanges(data, site.scope.scheme !== 'ckks') : uniform(rangeOf(plain)));
  const length = options.length ?? plain.length;
  const used = hullOfRanges(ranges);
  const pad = encoding === 'constant' ? used : plain.pad;
  const asWritten = length === (data ? valuesOf(data).length : plain.length);
  const bounds = asWritten ? { ranges, pad } : { ranges: uniform(hull(used, pad)), pad: hull(used, pad) };
  const shape = shapeWith(plain, length);
  const input = site.scope.call({
    ...bounds,
    shape,
    length,
    type: 'call',
    op,
    kind: 'ciphertext',
    operands: [plain],
    encoding,
    options,
    span: site.span,
  });
  return withSamples(input, given);
}
