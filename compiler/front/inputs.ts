import type { Span } from '../../formats/common/diagnostic.ts';
import type { Interval, Scalar } from '../../formats/common/values.ts';
import { shown, shownRange } from '../../formats/common/words.ts';
import {
  type CallNode,
  type CallOptions,
  type DataNode,
  itemAt,
  type Node,
  rangeOf,
  valuesOf,
} from '../graph/nodes.ts';
import { contains, hull, hullOf, roundedOutward, ZERO } from '../interval.ts';
import type { OperationName } from '../operations.ts';
import type { Data } from '../program.ts';
import { printList } from '../syntax/print.ts';
import { asNode, kindOf, wrongType } from './arguments.ts';
import { type Argument, problem, replacement, type Scope } from './scope.ts';

/** Says which value lies outside a range that was promised for it. A little slack forgives rounding. */
export function checkWithin(
  values: readonly Scalar[],
  { range, rangeSpan }: Pick<CallOptions, 'range' | 'rangeSpan'>,
  label: string,
  span: Span,
): void {
  if (!range) return;
  const slack = typeof values[0] === 'bigint' ? 0 : 1e-12 * Math.max(Math.abs(range[0]), Math.abs(range[1]));
  const index = values.findIndex(
    (value) => Number(value) < range[0] - slack || Number(value) > range[1] + slack,
  );
  if (index < 0) return;
  const wider = printList(hull(range, roundedOutward(hullOf(values), false)));
  const place = values.length > 1 ? ` at index ${index}` : '';
  const message = `${label} holds ${shown(itemAt(values, index))}${place}, outside its range ${shownRange(range)}. Parameters and approximations only serve that range: widen it to ${wider}, or mend the data.`;
  throw problem(
    'value-out-of-range',
    span,
    message,
    rangeSpan ? [replacement(`Widen the range to ${wider}`, rangeSpan, wider)] : [],
  );
}

export function dataInScheme(scope: Scope, { data }: DataNode, span: Span): DataNode['data'] {
  const values = scope.inScheme(valuesOf(data), span);
  return data.kind === 'number' ? { kind: 'number', value: itemAt(values, 0) } : { ...data, values };
}

/** `encode` of what `decode` gave: the numbers are only known in the run. */
function encodeDecoded(scope: Scope, node: Node, options: CallOptions, spans: [Span, Span]): CallNode {
  const { fills, pad, encoding } = node;
  const shape = {
    length: options.length ?? node.length,
    fills,
    pad,
    bounds: options.range ? [options.range] : [rangeOf(node)],
  };
  return scope.call({
    ...shape,
    type: 'call',
    op: 'encode',
    kind: 'plaintext',
    operands: [node],
    encoding,
    options,
    span: spans[0],
    operandSpans: [spans[1]],
  });
}

export function encodeData(
  scope: Scope,
  op: OperationName,
  node: DataNode,
  options: CallOptions,
  [span, dataSpan]: [Span, Span],
): CallNode {
  const numbers = dataInScheme(scope, node, dataSpan);
  const values = valuesOf(numbers);
  checkWithin(values, options, 'The data', dataSpan);
  const data: Data = op === 'polynomial' ? { kind: 'polynomial', values } : numbers;
  const length = options.length ?? node.length;
  const range = options.range ?? hullOf(values);
  const plain = data.kind === 'number' ? range : ZERO;
  const exact =
    options.range || length !== node.length
      ? [length > node.length ? hull(range, plain) : range]
      : node.bounds;
  const shape = {
    length,
    fills: data.kind === 'number' && length === 1,
    bounds: exact,
    pad: length < node.length ? hull(range, ZERO) : plain,
  };
  const encoding = op === 'polynomial' ? 'coefficients' : node.encoding;
  const { wraps, view } = node;
  return scope.call({
    ...shape,
    type: 'call',
    op,
    kind: 'plaintext',
    data,
    encoding,
    wraps,
    view,
    options,
    span,
    operands: [],
    operandSpans: [dataSpan],
  });
}

export function checkEncode(
  scope: Scope,
  op: OperationName,
  argument: Argument,
  options: CallOptions,
  span: Span,
): CallNode {
  const node = asNode(argument);
  if (op === 'encode' && kindOf(node) === 'cleartext')
    return encodeDecoded(scope, node, options, [span, argument.span]);
  if (node.type !== 'data') throw wrongType(argument, 'numbers');
  return encodeData(scope, op, node, options, [span, argument.span]);
}

/** Pixels and plain letters have a range of their own, which says nothing about the data. */
export function naturalRange(data: Data): Interval | null {
  const origin = data.kind === 'list' ? data.origin?.kind : undefined;
  if (origin === 'image') return [0, 255];
  return origin === 'text' && contains([0, 127], hullOf(valuesOf(data))) ? [0, 127] : null;
}

/** The plaintext that holds an input's data: the compiler must not lean on its values. */
function secretRange(scope: Scope, plain: CallNode, options: CallOptions): Interval | null {
  const declared = options.range ?? plain.options.range;
  if (declared || !plain.data) return declared ?? null;
  return naturalRange(plain.data) ?? roundedOutward(hullOf(valuesOf(plain.data)), scope.scheme !== 'ckks');
}

function plaintextFor(scope: Scope, argument: Argument, options: CallOptions, span: Span): CallNode {
  const node = asNode(argument);
  if (node.type === 'formula' || kindOf(node) === 'ciphertext')
    throw wrongType(argument, 'numbers or a plaintext');
  if (node.type === 'data' || node.kind === 'cleartext') {
    // BFV and BGV plaintexts have no level: there it is the ciphertext that is switched down.
    return checkEncode(
      scope,
      'encode',
      argument,
      { ...options, level: scope.scheme === 'ckks' ? options.level : undefined },
      span,
    );
  }
  if (options.scale !== undefined)
    throw problem(
      'wrong-type',
      argument.span,
      'A plaintext has its scale already. Give the scale to encode.',
    );
  if (node.data) checkWithin(valuesOf(node.data), options, node.label, argument.span);
  return node;
}

export function checkEncrypt(
  scope: Scope,
  op: OperationName,
  argument: Argument,
  options: CallOptions,
  span: Span,
): CallNode {
  const plain = plaintextFor(scope, argument, options, span);
  const range = secretRange(scope, plain, options);
  const length = options.length ?? plain.length;
  const asWritten = length === (plain.data ? valuesOf(plain.data).length : plain.length);
  const used = range ?? rangeOf(plain);
  const pad = plain.encoding === 'constant' ? used : plain.pad;
  const shape = {
    length,
    fills: plain.fills && length === 1,
    bounds: [asWritten ? used : hull(used, pad)],
    pad: asWritten ? pad : hull(used, pad),
  };
  return scope.call({
    ...shape,
    type: 'call',
    op,
    kind: 'ciphertext',
    operands: [plain],
    encoding: plain.encoding,
    options,
    span,
    operandSpans: [argument.span],
  });
}
