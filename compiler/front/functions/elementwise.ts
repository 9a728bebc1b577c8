import { LIMITS } from '../../../formats/common/limits.ts';
import type { CurveName, Elementwise } from '../../graph/model.ts';
import { itemAt, pairOf, valuesOf } from '../../graph/nodes.ts';
import { printExpression } from '../../syntax/print.ts';
import { knownData } from '../apply.ts';
import { asData, asNode } from '../arguments.ts';
import { curve as curveOf, add, assume, multiply, not, reveal, unary } from '../builders/arithmetic.ts';
import { asRanges } from '../options.ts';
import { problem } from '../problems.ts';
import { ALL, CKKS, type Family, type ScriptFunction, x, y } from './entry.ts';

function ofOne(group: ScriptFunction['group'], operation: Elementwise, help: string): ScriptFunction {
  return {
    group,
    operands: [x],
    schemes: CKKS,
    help,
    apply: (site, args) => unary(site, operation, asNode(itemAt(args, 0))),
  };
}

function curve(name: CurveName, help: string): ScriptFunction {
  return {
    group: 'Curves',
    operands: [x],
    schemes: CKKS,
    help,
    apply: (site, args) => curveOf(site, name, asNode(itemAt(args, 0))),
  };
}

export const elementwise = {
  polyval: {
    group: 'Vectors',
    operands: [{ name: 'coefficients', type: 'data' }, x],
    schemes: ALL,
    help: 'A polynomial at x, lowest coefficient first.',
    apply(site, args) {
      const [list, operand] = pairOf(args);
      const { data } =
        knownData(site.scope, asNode(list)) ?? asData(list, 'a list of cleartext coefficients');
      if (valuesOf(data).length > LIMITS.polyvalCoefficients)
        throw problem(
          'limit',
          list.span,
          `polyval takes at most ${LIMITS.polyvalCoefficients} coefficients.`,
        );
      return unary(site, { op: 'polyval', coefficients: valuesOf(data) }, asNode(operand));
    },
  },
  assume: {
    group: 'Vectors',
    operands: [x],
    options: ['range'],
    schemes: ALL,
    help: 'With `range: [0, 1]`, promise a narrower range for x. It is checked on the data.',
    apply(site, args, { range }) {
      if (!range)
        throw problem(
          'wrong-type',
          site.span,
          'assume needs the range that it promises, as in assume(x, range: [0, 1]).',
        );
      const operand = asNode(itemAt(args, 0));
      return assume(
        site,
        operand,
        asRanges(range, operand.shape),
        site.scope.libraryCall ? undefined : range.span,
      );
    },
  },
  where: {
    group: 'Comparisons',
    operands: [{ name: 'condition', type: 'any' }, x, y],
    schemes: ALL,
    help: 'x where the condition is 1, and y where it is 0.',
    apply(site, args) {
      const [[condition, a], b] = [pairOf(args.map(asNode)), asNode(itemAt(args, 2))];
      return add(site, multiply(site, condition, a), multiply(site, not(site, condition), b));
    },
  },
  reveal: {
    group: 'Client',
    operands: [x],
    schemes: ALL,
    help: 'x as the owner of the key reads it. What is computed from it runs on the client, in the clear.',
    apply(site, args) {
      const argument = itemAt(args, 0);
      const secret = asNode(argument);
      // All in a library function is named for its call, and the client should be told what it sees.
      if (site.scope.libraryCall && argument.expression.kind === 'call')
        secret.label = printExpression(argument.expression);
      return reveal(site, secret);
    },
  },
  sigmoid: curve('sigmoid', '1 / (1 + e^-x), as a polynomial over the range of x.'),
  tanh: curve('tanh', 'The hyperbolic tangent, as a polynomial over the range of x.'),
  exp: curve('exp', 'e^x, as a polynomial over the range of x.'),
  log: curve('log', 'The natural logarithm, as a polynomial over a range above zero.'),
  sqrt: curve('sqrt', 'The square root, as a polynomial over a range from zero up.'),
  sin: curve('sin', 'The sine, as a polynomial over the range of x.'),
  cos: curve('cos', 'The cosine, as a polynomial over the range of x.'),
  erf: curve('erf', 'The error function, as a polynomial over the range of x.'),
  gelu: curve('gelu', 'x times the normal distribution at x, as a polynomial over the range of x.'),
  softplus: curve('softplus', 'log(1 + e^x), as a polynomial over the range of x.'),
  abs: {
    ...ofOne('Comparisons', { op: 'abs' }, 'The magnitude, to the precision asked.'),
    aliases: ['absolute', 'fabs'],
  },
  relu: ofOne('Comparisons', { op: 'relu' }, 'x where it is positive, else zero.'),
  sign: ofOne('Comparisons', { op: 'sign' }, '-1 or 1. It blurs within the resolution of zero.'),
} satisfies Family;
