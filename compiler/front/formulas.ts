import type { Span } from '../../formats/common/diagnostic.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { shownRange } from '../../formats/common/words.ts';
import * as clear from '../clear/calls.ts';
import { clearFormula } from '../clear/formulas.ts';
import { bounded } from '../clear/scalar.ts';
import { formulaBounds } from '../graph/call-bounds.ts';
import { type Curve, isDefinedOn } from '../graph/curves.ts';
import {
  type DataNode,
  type Formula,
  type FormulaOp,
  itemAt,
  type Node,
  pairOf,
  rangeOf,
  type Shape,
  valuesOf,
} from '../graph/nodes.ts';
import { isBounded, minus, ZERO } from '../interval.ts';
import { operations } from '../operations.ts';
import { checkWithin, dataInScheme, encodeData } from './inputs.ts';
import { problem, type Scope } from './scope.ts';

const TOTALS: ReadonlySet<FormulaOp> = new Set(['sum', 'mean', 'variance', 'index']);

/** The operators that CKKS can only come close to. */
export const APPROXIMATED: ReadonlySet<FormulaOp> = new Set([
  'curve',
  'abs',
  'relu',
  'max',
  'min',
  'sign',
  'less',
]);

/** A plaintext of known data is just that data: the compiler encodes it again where and how it is needed. */
export function knownData(scope: Scope, node: Node): DataNode | null {
  if (node.type !== 'call') return node.type === 'data' ? node : null;
  if (node.kind !== 'plaintext' || node.options.length !== undefined) return null;
  if (node.data)
    return node.data.kind === 'polynomial'
      ? null
      : scope.data(node.data, node.span, { wraps: node.wraps, view: node.view });
  const [operand] = node.operands;
  return operand && operations[node.op].clear === clear.same ? knownData(scope, operand) : null;
}

function lengthOf(formula: Formula, [a, b]: [Node, Node], span: Span): Pick<Shape, 'length' | 'fills'> {
  if (TOTALS.has(formula.op)) return { length: 1, fills: true };
  if (formula.op === 'matvec') return { length: formula.rows.length, fills: false };
  if (a.length === b.length || a.length === 1 || b.length === 1)
    return { length: Math.max(a.length, b.length), fills: a.fills && b.fills };
  const message = `${a.label} has ${a.length} values and ${b.label} has ${b.length}. A formula pairs values one by one, so the lengths must be equal, or one of them 1.`;
  throw problem(
    'length-mismatch',
    span,
    message.replace(/^this value(.*) this value/, 'The left side$1 the right side'),
  );
}

const DOMAINS: Readonly<Record<Curve['domain'], string>> = {
  all: '',
  positive: 'has no value at or below zero',
  'not-negative': 'has no value below zero',
  'not-zero': 'has a pole at zero',
};

function checkRanges(formula: Formula, operands: Node[], span: Span): void {
  const [a, b] = pairOf(operands);
  const advice =
    'Declare a range that suits, on the inputs as in encrypt(…, range: [1, 100]), or on a result with assume(…, range: [1, 100]).';
  const unbounded = operands.find((operand) => !isBounded(rangeOf(operand)));
  if (APPROXIMATED.has(formula.op) && (unbounded || !isBounded(minus(rangeOf(a), rangeOf(b))))) {
    throw problem(
      'value-out-of-range',
      span,
      `This is computed as a polynomial over a range, and the range of ${(unbounded ?? a).label} is not known. ${advice}`,
    );
  }
  if (formula.op !== 'curve') return;
  const { curve } = formula;
  if (!isDefinedOn(curve, rangeOf(a))) {
    throw problem(
      'value-out-of-range',
      span,
      `${curve.name} ${DOMAINS[curve.domain]}, and ${a.label} may lie anywhere in ${shownRange(rangeOf(a))}. ${advice}`,
    );
  }
  if (!isBounded(rangeOf({ bounds: formulaBounds(formula, operands) }))) {
    throw problem(
      'value-out-of-range',
      span,
      `${curve.name} grows too large to hold over ${shownRange(rangeOf(a))}, the range of ${a.label}. ${advice}`,
    );
  }
}

/** The result of a formula on cleartext alone. It stays a plaintext if an operand was one. */
export function folded(scope: Scope, values: Scalar[], fills: boolean, operands: Node[], span: Span): Node {
  const extras = {
    wraps: operands.some((operand) => operand.wraps),
    view: operands.find((operand) => operand.length === values.length)?.view,
  };
  const node = scope.data(
    fills ? { kind: 'number', value: itemAt(values, 0) } : { kind: 'list', values },
    span,
    { ...extras, view: extras.view ?? null },
  );
  return operands.some((operand) => operand.type === 'call')
    ? encodeData(scope, 'encode', node, {}, [span, span])
    : node;
}

function inScheme(scope: Scope, formula: Formula, span: Span): Formula {
  if (formula.op === 'matvec')
    return { ...formula, rows: formula.rows.map((row) => scope.inScheme(row, span)) };
  return formula.op === 'polyval'
    ? { ...formula, coefficients: scope.inScheme(formula.coefficients, span) }
    : formula;
}

export function checkFormula(scope: Scope, formula: Formula, given: Node[], span: Span): Node {
  const polynomial = given.find((operand) => operand.encoding === 'coefficients');
  if (polynomial)
    throw problem(
      'wrong-type',
      span,
      `${polynomial.label} is a polynomial, and formulas work on slots. Use calls such as add and multiply on it.`,
    );
  const { length, fills } = lengthOf(formula, pairOf(given), span);
  const data = given.map((operand) => knownData(scope, operand));
  if (data.every((operand) => operand !== null)) {
    const values = clearFormula(
      formula,
      data.map((operand) => valuesOf(operand.data)),
      bounded,
    );
    if (formula.op === 'assume') checkWithin(values, formula, itemAt(given, 0).label, span);
    return folded(scope, values, fills, given, span);
  }
  const operands = given.map((operand, index) => {
    const known = data[index];
    return known ? { ...known, data: dataInScheme(scope, known, operand.span) } : operand;
  });
  checkRanges(formula, operands, span);
  const bounds = formulaBounds(formula, operands);
  const shape = { length, fills, bounds, pad: fills ? rangeOf({ bounds }) : ZERO };
  const encoding =
    operands.every((operand) => operand.encoding === 'constant') && fills ? 'constant' : 'slots';
  return scope.formula({
    ...shape,
    type: 'formula',
    formula: inScheme(scope, formula, span),
    operands,
    encoding,
    span,
  });
}
