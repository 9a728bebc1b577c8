// Adds an operation to the graph, or works it out where all its operands are data.
import type { Span } from '../../formats/common/diagnostic.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { counted, shownRange } from '../../formats/common/words.ts';
import * as clear from '../clear/calls.ts';
import { bounded } from '../clear/scalar.ts';
import { type Curve, curveOf, isDefinedOn } from '../graph/curves.ts';
import { type ArrayOperation, elementCount, type Ranges, type Shape } from '../graph/model.ts';
import {
  type DataNode,
  type FormulaNode,
  isClient,
  itemAt,
  type Node,
  rangeOf,
  valuesOf,
  viewFrom,
} from '../graph/nodes.ts';
import { isApproximated, isElementwise, meaningOf, rangesOf } from '../graph/operations/index.ts';
import { hullOfRanges, rangeAt } from '../graph/ranges.ts';
import { MOST_AXES, shownShape } from '../graph/shapes.ts';
import { isBounded, ZERO } from '../interval.ts';
import { operations } from '../operations.ts';
import { dataInScheme, encodeData } from './inputs.ts';
import { problem } from './problems.ts';
import { refuseRevealed } from './revealed.ts';
import type { DataTraits, Scope, Site } from './scope.ts';

const dataOfPlaintext = new WeakMap<Node, DataNode>();

/** A plaintext of known data is just that data: the compiler encodes it again where and how it is needed. */
export function knownData(scope: Scope, node: Node): DataNode | null {
  if (node.type !== 'call') return node.type === 'data' ? node : null;
  if (node.kind !== 'plaintext' || node.options.length !== undefined) return null;
  const {
    data,
    shape,
    wraps,
    view,
    skipped,
    operands: [operand],
  } = node;
  if (!data) return operand && operations[node.op].clear === clear.same ? knownData(scope, operand) : null;
  if (data.kind === 'polynomial') return null;
  const known = dataOfPlaintext.get(node) ?? scope.data(data, node.span, { shape, wraps, view, skipped });
  dataOfPlaintext.set(node, known);
  node.readAsData = true;
  return known;
}

/** Whether the evaluator holds it encrypted. */
export function isSecret(scope: Scope, node: Node): boolean {
  return !isClient(node) && !knownData(scope, node);
}

export function constant(
  { scope, span }: Site,
  values: Scalar[],
  shape: Shape,
  traits: DataTraits = {},
): DataNode {
  const data =
    shape.length === 0
      ? ({ kind: 'number', value: itemAt(values, 0) } as const)
      : ({ kind: 'list', values } as const);
  return scope.data(data, span, { ...traits, shape });
}

export function number(site: Site, value: Scalar): DataNode {
  return constant(site, [value], []);
}

/** Values of two columns belong together only if they are from the same rows. */
export function checkSameRows(operands: readonly Node[], span: Span): void {
  const [first, ...others] = operands.flatMap(({ skipped, label }) =>
    skipped ? [{ ...skipped, label }] : [],
  );
  const other = others.find(({ file, rows }) => file === first?.file && rows.join() !== first.rows.join());
  if (!first || !other) return;
  const message = `${first.label} and ${other.label} are from "${first.file}", and lost different rows to missing cells (${counted(first.rows.length, 'row')} and ${other.rows.length}), so their values do not pair up. Read both columns with one table("${first.file}", […], missing: "skip").`;
  throw problem('bad-data', span, message);
}

const DOMAINS: Readonly<Record<Curve['domain'], string>> = {
  all: '',
  positive: 'has no value at or below zero',
  'not-negative': 'has no value below zero',
  'not-zero': 'has a pole at zero',
};

const ADVICE =
  'Declare a range that suits, on the inputs as in encrypt(…, range: [1, 100]), or on a result with assume(…, range: [1, 100]).';

function checkCurve(curve: Curve, operand: Node, result: Ranges, span: Span): void {
  const outside = operand.ranges.low.findIndex(
    (_, element) => !isDefinedOn(curve, rangeAt(operand.ranges, element)),
  );
  if (outside >= 0) {
    const message = `${curve.name} ${DOMAINS[curve.domain]}, and ${operand.label} may lie anywhere in ${shownRange(rangeAt(operand.ranges, outside))}. ${ADVICE}`;
    throw problem('value-out-of-range', span, message);
  }
  if (!isBounded(hullOfRanges(result))) {
    const message = `${curve.name} grows too large to hold over ${shownRange(rangeOf(operand))}, the range of ${operand.label}. ${ADVICE}`;
    throw problem('value-out-of-range', span, message);
  }
}

function checkRanges(
  { scope, span }: Site,
  operation: ArrayOperation,
  operands: Node[],
  result: Ranges,
): void {
  // Without a range, == has Fermat's theorem to fall back on.
  if (!isApproximated(operation) || (operation.op === 'equal' && scope.scheme !== 'ckks')) return;
  const unbounded = operands.find((operand) => !isBounded(rangeOf(operand)));
  if (unbounded) {
    const message = `This is computed as a polynomial over a range, and the range of ${unbounded.label} is not known. ${ADVICE}`;
    throw problem('value-out-of-range', span, message);
  }
  if (operation.op === 'curve') checkCurve(curveOf(operation), itemAt(operands, 0), result, span);
}

function checkOperands({ scope, span }: Site, operands: readonly Node[], shape: Shape): void {
  const polynomial = operands.find((operand) => operand.encoding === 'coefficients');
  if (polynomial) {
    const message = `${polynomial.label} is a polynomial, and formulas work on slots. Use calls such as add and multiply on it.`;
    throw problem('wrong-type', span, message);
  }
  if (shape.length > MOST_AXES && !scope.libraryCall && scope.within.at(-1)?.kind !== 'layer')
    throw problem(
      'limit',
      span,
      `This would have the shape ${shownShape(shape)}, and an array has at most ${MOST_AXES} axes.`,
    );
  scope.reserve(shape, span);
}

function traitsOf(
  operation: ArrayOperation,
  operands: readonly Node[],
  length: number,
): Required<Omit<DataTraits, 'shape'>> {
  const keepsRows = isElementwise(operation) || (operation.op === 'gather' && length > 1);
  return {
    wraps: operands.some((operand) => operand.wraps),
    view: viewFrom(operands, length, isElementwise(operation)),
    skipped: (keepsRows && operands.find((operand) => operand.skipped)?.skipped) || null,
  };
}

/** It stays a plaintext if an operand was one. */
function folded(
  site: Site,
  operation: ArrayOperation,
  given: readonly Node[],
  data: DataNode[],
  shape: Shape,
): Node {
  const length = elementCount(shape);
  const values = meaningOf(operation, {
    operands: data.map((each) => valuesOf(each.data)),
    length,
    reduce: bounded,
  });
  const node = constant(site, values, shape, traitsOf(operation, given, length));
  return given.some(({ type }) => type === 'call') ? encodeData(site, 'encode', node, {}) : node;
}

function inScheme({ scope, span }: Site, operation: ArrayOperation): ArrayOperation {
  if (operation.op === 'polyval')
    return { ...operation, coefficients: scope.inScheme(operation.coefficients, span) };
  if (operation.op !== 'linear') return operation;
  const { matrix } = operation;
  const weights = scope.inScheme([...matrix.weights], span);
  return {
    ...operation,
    matrix: { ...matrix, weights: scope.scheme === 'ckks' ? new Float64Array(weights as number[]) : weights },
  };
}

/** `traits` are set on the new node before its samples are looked at. */
export function apply(
  site: Site,
  operation: ArrayOperation,
  given: readonly Node[],
  shape: Shape,
  traits: Partial<FormulaNode> = {},
): Node {
  const { scope, span } = site;
  checkOperands(site, given, shape);
  const data = given.map((operand) => knownData(scope, operand));
  if (data.every((operand) => operand !== null)) return folded(site, operation, given, data, shape);
  const revealed = given.find(isClient);
  const secret = given.find((operand, index) => !data[index] && !isClient(operand));
  if (revealed && secret) refuseRevealed(revealed, span, `${secret.label} is still encrypted`);
  const client = revealed !== undefined || operation.op === 'reveal';
  const operands = given.map((operand, index) => {
    const known = data[index];
    return known && !client
      ? { ...known, data: dataInScheme(scope, known, operand.span) }
      : (known ?? operand);
  });
  const formula = client ? operation : inScheme(site, operation);
  const ranges = traits.ranges ?? rangesOf(formula, operands, shape);
  if (!client) checkRanges(site, formula, operands, ranges);
  const length = elementCount(shape);
  const single = shape.length === 0;
  const node = scope.formula({
    ...traitsOf(operation, operands, length),
    ...traits,
    type: 'formula',
    formula,
    client,
    operands,
    span,
    shape,
    length,
    ranges,
    pad: single ? hullOfRanges(ranges) : ZERO,
    encoding: single && operands.every((operand) => operand.encoding === 'constant') ? 'constant' : 'slots',
  });
  scope.sampler.follow(node);
  return node;
}
