import type { Span } from '../../formats/common/diagnostic.ts';
import { LIMITS } from '../../formats/common/limits.ts';
import { mod } from '../../formats/parameters/integers.ts';
import { type FunctionName, functions } from '../functions.ts';
import { type Curve, CURVES } from '../graph/curves.ts';
import { type CallOptions, type Formula, itemAt, type Node, pairOf, valuesOf } from '../graph/nodes.ts';
import type { CallExpression } from '../syntax/tree.ts';
import { asData, asInteger, asNode, checkArity, type Evaluate, readOptions, wrongType } from './arguments.ts';
import { dataMakers } from './data.ts';
import { checkFormula, knownData } from './formulas.ts';
import { type Argument, problem, type Scope } from './scope.ts';

type Rule = (scope: Scope, args: Argument[], span: Span, options: CallOptions) => Node;

function plain(formula: Formula): Rule {
  return (scope, args, span) => checkFormula(scope, formula, args.map(asNode), span);
}

function curve(shape: Curve): Rule {
  return plain({ op: 'curve', curve: shape });
}

const matvec: Rule = (scope, args, span) => {
  const [matrix, vector] = pairOf(args);
  if (matrix.value.type !== 'matrix') throw wrongType(matrix, 'a matrix, such as [[1, 2], [3, 4]]');
  const { rows } = matrix.value;
  const x = asNode(vector);
  const columns = itemAt(rows, 0).length;
  scope.count(rows.length * columns, span);
  if (x.length === columns || x.length === 1) return checkFormula(scope, { op: 'matvec', rows }, [x], span);
  const hint = rows.length === x.length ? ` It has ${rows.length} rows, so it may be transposed.` : '';
  throw problem(
    'length-mismatch',
    span,
    `The matrix has ${columns} columns, and ${x.label} has ${x.length} values.${hint}`,
  );
};

const rules: Readonly<Record<FunctionName, Rule>> = {
  ...dataMakers,
  sum: plain({ op: 'sum' }),
  dot: (scope, args, span) =>
    checkFormula(
      scope,
      { op: 'sum' },
      [checkFormula(scope, { op: 'multiply' }, args.map(asNode), span)],
      span,
    ),
  mean: plain({ op: 'mean' }),
  variance: plain({ op: 'variance' }),
  rotate: (scope, args, span) => {
    const x = asNode(itemAt(args, 0));
    return checkFormula(
      scope,
      { op: 'rotate', steps: Number(mod(asInteger(itemAt(args, 1)), BigInt(x.length))) },
      [x],
      span,
    );
  },
  matvec,
  polyval: (scope, args, span) => {
    const [list, x] = pairOf(args);
    const { data } = knownData(scope, asNode(list)) ?? asData(list, 'a list of cleartext coefficients');
    if (valuesOf(data).length > LIMITS.polyvalCoefficients)
      throw problem('limit', list.span, `polyval takes at most ${LIMITS.polyvalCoefficients} coefficients.`);
    return checkFormula(scope, { op: 'polyval', coefficients: valuesOf(data) }, [asNode(x)], span);
  },
  assume: (scope, args, span, { range, rangeSpan }) => {
    if (!range)
      throw problem(
        'wrong-type',
        span,
        'assume needs the range that it promises, as in assume(x, range: [0, 1]).',
      );
    return checkFormula(scope, { op: 'assume', range, rangeSpan }, args.map(asNode), span);
  },
  sigmoid: curve(CURVES.sigmoid),
  tanh: curve(CURVES.tanh),
  exp: curve(CURVES.exp),
  log: curve(CURVES.log),
  sqrt: curve(CURVES.sqrt),
  sin: curve(CURVES.sin),
  cos: curve(CURVES.cos),
  abs: plain({ op: 'abs' }),
  relu: plain({ op: 'relu' }),
  max: plain({ op: 'max' }),
  min: plain({ op: 'min' }),
  sign: plain({ op: 'sign' }),
};

export function checkFunction(
  scope: Scope,
  name: FunctionName,
  call: CallExpression,
  evaluate: Evaluate,
): Node {
  const { operands, options = [], schemes } = functions[name];
  checkArity(call, operands);
  const args = call.args.map(evaluate);
  // On data alone, every function is plain arithmetic, whatever the scheme.
  if (name === 'residue' || args.some(({ value }) => value.type === 'call' || value.type === 'formula')) {
    scope.requireScheme(
      name,
      schemes,
      call.nameSpan,
      name === 'residue' ? '' : 'It needs fractions, which only CKKS holds.',
    );
  }
  return rules[name](scope, args, call.span, readOptions(scope, call, options, evaluate));
}
