import type { Span } from '../../formats/common/diagnostic.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { shown } from '../../formats/common/words.ts';
import { absolute, bounded, divide, isWhole, power } from '../clear/scalar.ts';
import { exponentialCurve, powerCurve, RECIPROCAL } from '../graph/curves.ts';
import { type Node, valuesOf, zipped } from '../graph/nodes.ts';
import type { BinaryOperator } from '../syntax/tree.ts';
import { asInteger, asNode, wrongType } from './arguments.ts';
import { checkFormula, folded, knownData } from './formulas.ts';
import { type Argument, problem, type Scope, type Value } from './scope.ts';

type Rule = (scope: Scope, left: Argument, right: Argument, span: Span) => Node;

/** Works out an operator on two cleartexts. Null where one of them is not cleartext. */
function onData(
  scope: Scope,
  operands: [Node, Node],
  span: Span,
  combine: (a: Scalar, b: Scalar) => Scalar,
): Node | null {
  const [a, b] = operands.map((operand) => knownData(scope, operand));
  if (!a || !b) return null;
  const shape = checkFormula(scope, { op: 'add' }, [a, b], span);
  return folded(scope, zipped(valuesOf(a.data), valuesOf(b.data), combine), shape.fills, operands, span);
}

const quotient: Rule = (scope, left, right, span) => {
  const [a, b] = [asNode(left), asNode(right)];
  const divisor = knownData(scope, b);
  if (divisor && valuesOf(divisor.data).some((value) => Number(value) === 0))
    throw problem('value-out-of-range', right.span, 'This divides by zero.');
  const known = onData(scope, [a, b], span, divide);
  if (known) return known;
  scope.requireScheme('Division', ['ckks'], span, 'Divide after decrypting, or use CKKS.');
  const inverse = checkFormula(scope, { op: 'curve', curve: RECIPROCAL }, [divisor ?? b], span);
  return checkFormula(scope, { op: 'multiply' }, [a, inverse], span);
};

function raise(base: Scalar, exponent: Scalar): Scalar {
  if (!isWhole(exponent) || exponent < 0) return Number(base) ** Number(exponent);
  return power(base, BigInt(exponent), bounded);
}

function singleNumber(scope: Scope, node: Node): Scalar | null {
  const data = knownData(scope, node)?.data;
  return data?.kind === 'number' ? data.value : null;
}

const raised: Rule = (scope, left, right, span) => {
  const [a, b] = [asNode(left), asNode(right)];
  const known = onData(scope, [a, b], span, raise);
  if (known) return known;
  const [base, exponent] = [singleNumber(scope, a), singleNumber(scope, b)];
  if (exponent !== null && isWhole(exponent) && exponent >= 0)
    return checkFormula(scope, { op: 'power', exponent: BigInt(exponent) }, [a], span);
  if (exponent === null && !(base !== null && base > 0))
    throw wrongType(right, 'one cleartext number as the exponent');
  scope.requireScheme(
    exponent === null ? 'An encrypted exponent' : `The power ${shown(exponent)}`,
    ['ckks'],
    span,
  );
  const curve = exponent === null ? exponentialCurve(Number(base)) : powerCurve(Number(exponent));
  return checkFormula(scope, { op: 'curve', curve }, [exponent === null ? b : a], span);
};

function simple(op: 'add' | 'subtract' | 'multiply'): Rule {
  return (scope, left, right, span) => checkFormula(scope, { op }, [asNode(left), asNode(right)], span);
}

function comparison(op: 'less' | 'equal'): Rule {
  return (scope, left, right, span) => {
    const operands = [asNode(left), asNode(right)];
    if (operands.some((operand) => !knownData(scope, operand))) {
      if (op === 'less') scope.requireScheme('Comparing by size', ['ckks'], span, 'BFV and BGV can test ==.');
      else
        scope.requireScheme(
          '==',
          ['bfv', 'bgv'],
          span,
          'CKKS values are never exactly equal: compare with < or >.',
        );
    }
    return checkFormula(scope, { op }, operands, span);
  };
}

const missing: Rule = (_, __, ___, span) => {
  throw problem('syntax', span, 'There is no such operator.');
};

export const operatorRules: Readonly<Record<BinaryOperator, Rule>> = {
  '@': missing,
  '<=': missing,
  '>=': missing,
  '!=': missing,
  '+': simple('add'),
  '-': simple('subtract'),
  '*': simple('multiply'),
  '/': quotient,
  '^': raised,
  '<': comparison('less'),
  '>': (scope, left, right, span) => comparison('less')(scope, right, left, span),
  '==': comparison('equal'),
};

export function checkIndex(scope: Scope, operand: Argument, position: Argument, span: Span): Value {
  const index = asInteger(position);
  const { value } = operand;
  const length = value.type === 'matrix' ? value.rows.length : asNode(operand).length;
  if (index < 0 || index >= length) {
    const hint =
      index < 0 && absolute(index) <= length ? ` For that place, write ${BigInt(length) + index}.` : '';
    throw problem(
      'value-out-of-range',
      position.span,
      `There is no index ${shown(index)}: the indices of ${scope.labelOf(operand.span)} run from 0 to ${length - 1}.${hint}`,
    );
  }
  if (value.type === 'matrix')
    return scope.data({ kind: 'list', values: value.rows[Number(index)] ?? [] }, span);
  return checkFormula(scope, { op: 'index', index: Number(index) }, [asNode(operand)], span);
}
